"""Checks Overleap against pydraughts 0.6.7: it replays our PDN, and drives us over Hub.

python tests/peers/pydraughts_check.py target/release/overleap
"""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import draughts
from draughts.engine import HubEngine, Limit
from draughts.PDN import PDNReader

# Besides the usual start: two routes between the same squares, a circular capture, and Light first.
STARTS = [None] * 9 + [
    "B:W14,15,22,23,29,32:B1,10",
    "B:W14,15,22,23,32:B1,K10",
    "W:WK17,21,28,30:B1,2,K4,12",
]


def overleap(program: str, *args: str, text: str = "", home: str = "") -> str:
    environment = {**os.environ, "XDG_DATA_HOME": home} if home else None
    command = [program, *args]
    return subprocess.run(
        command, input=text, env=environment, capture_output=True, text=True, check=True
    ).stdout


def squares(fen: str) -> tuple[str, set[str]]:
    side, *lists = fen.split(":")
    return side, {part[0] + square for part in lists for square in part[1:].split(",") if square}


def last_position(program: str, pdn: str) -> str:
    return json.loads(overleap(program, "check", "-", "--json", text=pdn))["position"]


def replay(program: str, pdn: str) -> None:
    # Given a FEN with Dark to move, pydraughts' reader repeats the first move and drops the second,
    # in any file. So such a FEN goes straight to its board.
    dark_start = re.search(r'\[FEN "(B.*)"\]\n', pdn)
    (game,) = PDNReader(pdn_text=pdn.replace(dark_start[0], "") if dark_start else pdn).games
    start = dark_start[1] if dark_start else game.tags.get("FEN", "startpos")
    board = draughts.Board(game.variant, start)
    for move in game.moves:
        board.push(draughts.Move(board, pdn_move=move))
    assert game.variant == "english", pdn
    assert squares(board.fen) == squares(last_position(program, pdn)), pdn


def check_pdn(program: str) -> None:
    for seed, start in enumerate(STARTS):
        with tempfile.TemporaryDirectory() as home:
            args = f"play american --first beginner --second novice --seed {seed} --plain --save"
            overleap(program, *args.split(), *(["--position", start] if start else []), home=home)
            (saved,) = Path(home).glob("overleap/games/*.pdn")
            replay(program, saved.read_text())
            replay(program, overleap(program, "review", str(saved), "--time", "2"))
    print(f"pydraughts replays {len(STARTS)} saved games, and their annotated reviews")


def check_hub(program: str) -> None:
    engine = HubEngine([program, "hub"])
    try:
        engine.init()
        limits = [Limit(movetime=0.01), Limit(depth=6), Limit(nodes=5000), Limit(time=1, inc=0)]
        for seed, limit in enumerate(limits):
            board, chance = draughts.Board("english"), random.Random(seed)
            own_side = [draughts.BLACK, draughts.WHITE][seed % 2]
            while not board.is_over():
                if board.turn == own_side:
                    board.push(engine.play(board, limit, ponder=False).move)
                else:
                    board.push(chance.choice(board.legal_moves()))
            assert board.winner() == own_side, board.fen
        won = engine.play(draughts.Board("english", "B:W18:B14"), limits[1], ponder=False)
        assert won.info["score"] == {"win": 1}, won.info
        engine.quit()
    finally:
        engine.kill_process()
    print(f"pydraughts drives {len(limits)} whole games over Hub, and its random mover loses them")


if __name__ == "__main__":
    check_pdn(sys.argv[1])
    check_hub(sys.argv[1])
