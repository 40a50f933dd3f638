"""A string of 64 letters, and a choose_move that is given the legal moves."""


def new_game():
    return " d d d dd d d d  d d d d" + " " * 16 + "l l l l  l l l ll l l l "


def pieces(board, light):
    return board.count("l" if light else "d")


def move(board, origin, destination):
    start, end = (8 * row + column for row, column in (origin, destination))
    rows, columns = destination[0] - origin[0], abs(destination[1] - origin[1])
    stride = (end - start) // columns if abs(rows) == columns > 0 else 64
    path = board[start::stride][: columns + 1]
    if path not in (("d ", "dl ") if rows > 0 else ("l ", "ld ")):
        return "Err", board
    squares = list(board)
    for index in range(start, end, stride):
        squares[index] = " "
    squares[end] = path[0]
    board = "".join(squares)
    return "OK" if columns == 1 else "Cap" if path[1] in board else "Win", board


def choose_move(board, light, legal):
    return max(legal, key=len, default=None)
