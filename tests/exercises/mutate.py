"""Makes small changes to right solutions, and sorts them by whether they change what is returned.

    python mutate.py FOLDER COUNT

writes up to COUNT mutants of each solution into FOLDER/changed and FOLDER/same. They are sorted by
random play beside a right solution, which shares nothing with `overleap verify`.
"""

import ast
import copy
import functools
import pathlib
import random
import sys

HERE = pathlib.Path(__file__).parent
SWAPS = {
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
NAMESAKES = [
    ["▲", "■", " "],
    ["d", "l", "."],
    ["OK", "Cap", "Win", "Err"],
    ["start", "end"],
    ["row", "to_row"],
    ["column", "to_column"],
    ["origin", "destination"],
    ["min", "max"],
]


def others(word):
    return [other for group in NAMESAKES if word in group for other in group if other != word]


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def replacements(node):
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        return [ast.Constant(not node.value), ast.Constant(None)]
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return [ast.Constant(node.value + step) for step in (-1, 1)]
    if isinstance(node, ast.Constant):
        return [ast.Constant(other) for other in others(node.value)]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        return [changed(node, id=other) for other in others(node.id)]
    if isinstance(node, ast.Compare):
        swaps = SWAPS.get(type(node.ops[0]), [])
        return [changed(node, ops=[swap(), *node.ops[1:]]) for swap in swaps]
    if isinstance(node, ast.BinOp | ast.BoolOp):
        parts = node.values if isinstance(node, ast.BoolOp) else [node.left]
        return [changed(node, op=swap()) for swap in SWAPS.get(type(node.op), [])] + parts
    if isinstance(node, ast.UnaryOp):
        return [node.operand]
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "abs":
        return node.args
    if isinstance(node, ast.If | ast.Assign | ast.AugAssign | ast.Return | ast.Delete):
        return [ast.Pass()]
    return []


class Replacer(ast.NodeTransformer):
    def __init__(self, place, new):
        self.place, self.new = place, new

    def visit(self, node):
        return self.new if getattr(node, "place", None) == self.place else self.generic_visit(node)


def mutants(source):
    tree = ast.parse(source)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    nodes = [node for function in functions for node in ast.walk(function) if replacements(node)]
    for place, node in enumerate(nodes):
        node.place = place
    changes = [(node.place, new) for node in nodes for new in replacements(node)]
    random.Random(1).shuffle(changes)
    for place, new in changes:
        yield ast.unparse(Replacer(place, new).visit(copy.deepcopy(tree)))


def load(source):
    scope = {"__name__": "solution"}
    exec(source, scope)
    return type("Solution", (), {name: staticmethod(item) for name, item in scope.items()})


def play_triangle(right, tried, rng):
    for width in [9, *range(1, 15)] * 4:
        ours, theirs = right.create_board(width), tried.create_board(width)
        for _ in range(4 * width):
            assert list(theirs) == ours and len(theirs) == width
            if ours[-1] == "▲" or ours[0] == "■":
                assert tried.place_piece(theirs, "■" if ours[-1] == "▲" else "▲") is False
                assert list(theirs) == ours
                break
            for pair in [(start, end) for start in range(width) for end in range(width)]:
                assert tried.check_move(theirs, *pair) is right.check_move(ours, *pair)
            player = rng.choice("▲■")
            legal = right.moves(ours, player)
            assert tried.moves(theirs, player) == legal
            assert tried.choose_move(copy.deepcopy(theirs), player) in (legal or {None})
            assert tried.place_piece(theirs, rng.choice("x ")) is False
            start, end = rng.choice([(None, 0), *sorted(legal, key=str)])
            if start is None:
                assert tried.place_piece(theirs, player) is right.place_piece(ours, player)
            else:
                right.move_piece(ours, start, end)
                tried.move_piece(theirs, start, end)


SQUARES = [(row, column) for row in range(8) for column in range(8)]


def diagonals(board):
    reaches = [(rows, columns) for rows in (-2, -1, 1, 2) for columns in (-rows, rows)]
    paths = [((r, c), (r + down, c + along)) for r, c in board for down, along in reaches]
    return [path for path in paths if path[1] in SQUARES]


def hops(right, board):
    return [path for path in diagonals(board) if right.move(board, *path)[0] != "Err"]


def random_game(right, rng, hunter):
    """The sides take no turns. A hunter takes whenever it can, and is never taken."""
    board, played = right.new_game(), []
    while (legal := hops(right, board)) and len(set(board.values())) == 2:
        steps = [path for path in legal if abs(path[0][0] - path[1][0]) == 1]
        hunts = [path for path in legal if path not in steps and board[path[0]] == hunter]
        bait = [path for path in steps if board[path[0]] != hunter and rng.random() < 0.5]
        played.append(rng.choice(legal if hunter is None else hunts or bait or steps or legal))
        board = right.move(board, *played[-1])[1]
    return played, set(board.values())


@functools.cache
def games(right):
    rng = random.Random(3)
    chosen = [random_game(right, rng, None)[0] for _ in range(8)]
    for hunter in (False, True):
        tries = iter(lambda hunter=hunter: random_game(right, rng, hunter), None)
        chosen.append(next(played for played, left in tries if left == {hunter}))
    return chosen


def play_checkers(right, tried, rng):
    for played in games(right):
        ours, theirs = right.new_game(), tried.new_game()
        for hop in played:
            man = rng.choice(sorted(ours))
            paths = [(man, end) for end in SQUARES] + [(start, man) for start in SQUARES[::7]]
            paths += [((r, c), (7 - r, c - 1)) for r, c in SQUARES if r in (3, 4) and c]
            for path in paths + diagonals(ours):
                if right.move(ours, *path)[0] == "Err":
                    code, theirs = tried.move(theirs, *path)
                    assert code == "Err"
            (wanted, ours), (code, theirs) = right.move(ours, *hop), tried.move(theirs, *hop)
            assert code == wanted
            for light in (False, True):
                assert tried.pieces(theirs, light) == right.pieces(ours, light)
                if hasattr(tried, "choose_move"):
                    own = [list(path) for path in hops(right, ours) if ours[path[0]] == light]
                    assert tried.choose_move(dict(theirs), light) in (own or [None])


def main(folder, count):
    exercises = [
        ("triangle", "game.py", play_triangle, ["plain_list", "own_class"]),
        ("checkers", "checkers.py", play_checkers, ["dictionary", "nested_lists"]),
    ]
    for exercise, file_name, play, styles in exercises:
        sources = [(HERE / exercise / f"{style}.py").read_text("utf-8") for style in styles]
        right = load(sources[0])
        for style, source in zip(styles, sources, strict=True):
            for number, mutant in zip(range(count), mutants(source), strict=False):
                try:
                    play(right, load(mutant), random.Random(2))
                    sort = "same"
                except Exception:
                    sort = "changed"
                path = folder / sort / f"{style}-{number}" / file_name
                path.parent.mkdir(parents=True)
                path.write_text(mutant, "utf-8")


if __name__ == "__main__":
    main(pathlib.Path(sys.argv[1]), int(sys.argv[2]))
