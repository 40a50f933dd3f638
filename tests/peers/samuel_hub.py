"""Lets samuel 0.1.9 play over Hub, with its tables and without its book.

overleap lab match american master 'hub:python tests/peers/samuel_hub.py'
"""

import ctypes
import os
import re
import shlex
import sys
from collections.abc import Iterator

from samuel import engine

# Square number to "b" or "w", in capitals for a king. "b" is Dark.
Board = dict[int, str]


def coordinates(square: int) -> tuple[int, int]:
    row = (square - 1) // 4
    return row, (square - 1) % 4 * 2 + 1 - row % 2


def read_hub_position(text: str) -> tuple[Board, str]:
    """Hub's board is turned half a circle, with the colours swapped."""
    swap = str.maketrans("wWbB", "bBwW")
    squares = enumerate(text[1:].translate(swap), start=1)
    return {33 - q: piece for q, piece in squares if piece != "e"}, text[0].translate(swap).lower()


def play(board: Board, move: str) -> None:
    origin, destination, *captured = map(int, re.split("[-x]", move))
    piece = board.pop(origin)
    is_crowned = coordinates(destination)[0] == (7 if piece.lower() == "b" else 0)
    board[destination] = piece.upper() if is_crowned else piece
    for square in captured:
        del board[square]


def write_fen(board: Board, side: str) -> str:
    def listed(colour: str) -> str:
        own = [
            (square, piece) for square, piece in sorted(board.items()) if piece.lower() == colour
        ]
        return ",".join(f"{'K' * piece.isupper()}{square}" for square, piece in own)

    return f"{side.upper()}:W{listed('w')}:B{listed('b')}."


def read_fen(fen: str) -> Iterator[tuple[int, str]]:
    for colour, field in zip("wb", fen.split(":")[1:], strict=True):
        for king, square in re.findall(r"(K?)(\d+)", field):
            yield int(square), colour.upper() if king else colour


def think(board: Board, side: str, seconds: float) -> str:
    """samuel only shows the position after its move, so the move is the difference."""
    engine.setlevel(3, 52, 1)
    ctypes.c_float.in_dll(ctypes.CDLL(engine.__file__), "fMaxSeconds").value = seconds
    colour = 1 if side == "b" else 2
    engine.setposfromFEN(write_fen(board, side))
    engine.setcomputercolour(colour)
    engine.cmove(str(colour))
    after = dict(read_fen(engine.getFEN()))
    gone = [square for square in board if square not in after]
    origins = [square for square in gone if board[square].lower() == side]
    destinations = [square for square in after if square not in board]
    if len(origins) != 1 or len(destinations) != 1:
        # No move leaves the game out of the match, as an unfinished circular capture does.
        return "done"
    captured = [square for square in gone if square not in origins]
    return "done move=" + ("x" if captured else "-").join(
        map(str, origins + destinations + captured)
    )


def main() -> None:
    # The library prints to standard output as it loads, so Hub gets a copy of its own.
    hub = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    tables = [f"{sys.prefix}/share/samuel/data/{pieces}pc.cdb" for pieces in (2, 3, 4)]
    engine.init("", *tables)
    if not ctypes.c_int.in_dll(ctypes.CDLL(engine.__file__), "g_bDatabases").value:
        sys.exit("samuel's endgame tables did not load")

    board: Board = {}
    side, seconds = "b", 1.0
    answers = {"hub": "id name=samuel version=0.1.9\nwait", "init": "ready", "ping": "pong"}
    for line in sys.stdin:
        command, *words = shlex.split(line) or [""]
        values = dict(word.split("=", 1) for word in words if "=" in word)
        if command in answers:
            print(answers[command], file=hub)
        elif command == "pos":
            board, side = read_hub_position(values["pos"])
            for move in values.get("moves", "").split():
                play(board, move)
                side = "w" if side == "b" else "b"
        elif command == "level":
            seconds = float(values.get("move-time", seconds))
        elif command == "go":
            print(think(board, side, seconds), file=hub)
        elif command == "quit":
            return


if __name__ == "__main__":
    main()
