"""A deque, and unit tests at the top level, which end by exiting."""

import unittest
from collections import deque

from plain_list import check_move, choose_move, move_piece, moves, place_piece  # noqa: F401


def create_board(n):
    return deque(" " * n)


class Rules(unittest.TestCase):
    def test_placing(self):
        self.assertTrue(place_piece(create_board(5), "▲"))


unittest.main(__name__)
