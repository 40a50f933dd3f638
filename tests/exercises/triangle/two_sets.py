"""Two sets of squares, with check_move made from moves, and a random choice."""

import random
from dataclasses import dataclass, field


@dataclass
class Row:
    size: int
    at: dict = field(default_factory=lambda: {"▲": set(), "■": set()})

    def __len__(self):
        return self.size

    def __iter__(self):
        for index in range(self.size):
            yield next((side for side, held in self.at.items() if index in held), " ")


create_board = Row


def place_piece(board, p):
    home = {"▲": 0, "■": board.size - 1}.get(p)
    if home is None or list(board)[home] != " ":
        return False
    board.at[p].add(home)
    return True


def moves(board, player):
    enemy, way, home = ("■", 1, 0) if player == "▲" else ("▲", -1, board.size - 1)
    free = set(range(board.size)) - board.at["▲"] - board.at["■"]
    found = {(None, home)} | {(at, at + way) for at in board.at[player]}
    found |= {(at, at + 2 * way) for at in board.at[player] if at + way in board.at[enemy]}
    return {move for move in found if move[1] in free}


def check_move(board, start, end):
    return any((start, end) in moves(board, player) for player in "▲■")


def move_piece(board, start, end):
    if not check_move(board, start, end):
        raise ValueError("illegal")
    mover = list(board)[start]
    for held in board.at.values():
        held -= set(range(min(start, end), max(start, end) + 1))
    board.at[mover].add(end)


def choose_move(board, player):
    options = list(moves(board, player))
    return random.choice(options) if options else None
