"""A list, each side spelt out, and no check of bounds that the exercise does not need."""


def create_board(n):
    return [" "] * n


def place_piece(board, p):
    if p == "▲" and board[0] == " ":
        board[0] = "▲"
        return True
    if p == "■" and board[-1] == " ":
        board[-1] = "■"
        return True
    return False


def check_move(board, start, end):
    if board[end] != " ":
        return False
    if board[start] == "▲":
        return end == start + 1 or (end == start + 2 and board[start + 1] == "■")
    if board[start] == "■":
        return end == start - 1 or (end == start - 2 and board[start - 1] == "▲")
    return False


def move_piece(board, start, end):
    board[end] = board[start]
    board[start] = " "
    if abs(end - start) == 2:
        board[(start + end) // 2] = " "


def moves(board, player):
    found = set()
    if player == "▲" and board[0] == " ":
        found.add((None, 0))
    if player == "■" and board[len(board) - 1] == " ":
        found.add((None, len(board) - 1))
    for start in range(len(board)):
        for end in range(max(0, start - 2), min(len(board), start + 3)):
            if board[start] == player and check_move(board, start, end):
                found.add((start, end))
    return found


def choose_move(board, player):
    options = sorted(moves(board, player), key=str)
    if len(options) == 0:
        return None
    return options[0]
