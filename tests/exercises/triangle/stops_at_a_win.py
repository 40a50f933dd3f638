"""Allows no move once a piece has arrived, returns a frozenset, and prints as it goes."""

import plain_list as rules
from plain_list import create_board, place_piece  # noqa: F401


def is_over(board):
    return board[-1] == "▲" or board[0] == "■"


def check_move(board, start, end):
    print("checking", start, end)
    return not is_over(board) and rules.check_move(board, start, end)


def move_piece(board, start, end):
    assert check_move(board, start, end)
    rules.move_piece(board, start, end)
    return True


def moves(board, player):
    return frozenset() if is_over(board) else frozenset(rules.moves(board, player))


def choose_move(board, player):
    for move in moves(board, player):
        board.clear()
        return list(move)
