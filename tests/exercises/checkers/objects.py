"""An object for each man, a deep copy for each move, and helpers with Triangle's names."""

import copy
from enum import Enum


class Colour(Enum):
    DARK = 1
    LIGHT = -1


class Man:
    def __init__(self, colour):
        self.colour = colour


def create_board():
    return [[None] * 8 for _ in range(8)]


def new_game():
    board = create_board()
    for row in (0, 1, 2, 5, 6, 7):
        for column in range((row + 1) % 2, 8, 2):
            board[row][column] = Man(Colour.DARK if row < 3 else Colour.LIGHT)
    return board


def pieces(board, light):
    wanted = Colour.LIGHT if light else Colour.DARK
    return len([man for row in board for man in row if man and man.colour is wanted])


def check_move(board, origin, destination):
    (a, b), (c, d) = origin, destination
    man, between = board[a][b], board[(a + c) // 2][(b + d) // 2]
    if not man or board[c][d] or (c - a) * man.colour.value != abs(d - b):
        return False
    return abs(d - b) == 1 or (abs(d - b) == 2 and between and between.colour is not man.colour)


def move(board, origin, destination):
    if not check_move(board, origin, destination):
        return ["Err", board]
    board = copy.deepcopy(board)
    (a, b), (c, d) = origin, destination
    board[c][d], board[a][b] = board[a][b], None
    if abs(c - a) == 1:
        return ["OK", board]
    board[(a + c) // 2][(b + d) // 2] = None
    return ["Cap" if pieces(board, True) and pieces(board, False) else "Win", board]
