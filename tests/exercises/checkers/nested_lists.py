"""Eight lists that are changed in place, each side spelt out, and no check of bounds."""


def new_game():
    board = [["."] * 8 for _ in range(8)]
    for row in range(8):
        for column in range(8):
            if (row + column) % 2 == 1 and row < 3:
                board[row][column] = "d"
            if (row + column) % 2 == 1 and row > 4:
                board[row][column] = "l"
    return board


def pieces(board, light):
    count = 0
    for row in range(8):
        for column in range(8):
            if board[row][column] == ("l" if light else "d"):
                count += 1
    return count


def move(board, origin, destination):
    row, column = origin
    to_row, to_column = destination
    man = board[row][column]
    if man == "." or board[to_row][to_column] != ".":
        return "Err", board
    if man == "d":
        way, enemy = 1, "l"
    else:
        way, enemy = -1, "d"
    if to_row == row + way and (to_column == column - 1 or to_column == column + 1):
        board[to_row][to_column] = man
        board[row][column] = "."
        return "OK", board
    if to_row == row + 2 * way and abs(to_column - column) == 2:
        middle = (column + to_column) // 2
        if board[row + way][middle] == enemy:
            board[to_row][to_column] = man
            board[row][column] = "."
            board[row + way][middle] = "."
            if pieces(board, enemy == "l") == 0:
                return "Win", board
            return "Cap", board
    return "Err", board
