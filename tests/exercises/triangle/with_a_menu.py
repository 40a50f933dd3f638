"""A subclass of list, and a game at the top level that asks until it gets a number."""

from plain_list import check_move, move_piece, moves, place_piece  # noqa: F401


class Board(list):
    def __str__(self):
        return "|".join(self)


def create_board(n):
    return Board(" " * n)


def ask_width():
    while True:
        try:
            return int(input("How wide? "))
        except:  # noqa: E722
            print("A number, please.")


board = create_board(ask_width())
while " " in board:
    print(board)


def choose_move(board, player):
    return min(moves(board, player), key=repr, default=None)
