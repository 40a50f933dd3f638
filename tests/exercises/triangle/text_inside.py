"""A string in an object that is iterated by index, patterns for rules, and named tuples."""

from collections import namedtuple

Move = namedtuple("Move", "start end")
LEAPS = {1: ("▲ ",), 2: ("▲■ ",), -1: (" ■",), -2: (" ▲■",)}


class Board:
    def __init__(self, text):
        self.text = text

    def __len__(self):
        return len(self.text)

    def __getitem__(self, index):
        return self.text[index]


def create_board(n):
    return Board(" " * n)


def place_piece(board, p):
    before = board.text
    if p == "▲" and before.startswith(" "):
        board.text = p + before[1:]
    elif p == "■" and before.endswith(" "):
        board.text = before[:-1] + p
    return board.text != before


def check_move(board, start, end):
    return board.text[min(start, end) : max(start, end) + 1] in LEAPS.get(end - start, ())


def move_piece(board, start, end):
    low, high = sorted((start, end))
    gap = " " * (high - low)
    middle = gap + "▲" if start < end else "■" + gap
    board.text = board.text[:low] + middle + board.text[high + 1 :]


def moves(board, player):
    squares = range(len(board))
    pairs = (Move(a, b) for a in squares for b in squares if board[a] == player)
    home = 0 if player == "▲" else len(board) - 1
    placements = [Move(None, home)] if board[home] == " " else []
    return {move for move in pairs if check_move(board, *move)}.union(placements)


def choose_move(board, player, legal):
    return legal[-1] if legal else None
