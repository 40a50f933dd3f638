"""Looks ahead on copies, which takes time, and refuses a board with no room for a jump."""

from plain_list import check_move, move_piece, moves, place_piece  # noqa: F401


def create_board(n):
    if n < 3:
        raise ValueError("too narrow")
    return list(" " * n)


def value(board, player, move, depth):
    board = board[:]
    place_piece(board, player) if move[0] is None else move_piece(board, *move)
    if board[-1] == "▲" or board[0] == "■":
        return 1
    enemy = "■" if player == "▲" else "▲"
    replies = (value(board, enemy, reply, depth - 1) for reply in moves(board, enemy))
    return -max(replies, default=-1) if depth else 0


def choose_move(board, player, depth=7):
    return max(moves(board, player), key=lambda m: value(board, player, m, depth), default=None)
