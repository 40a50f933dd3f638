"""Runs a player's Python file for Overleap, and calls its functions on request.

A request is one JSON object a line, and so is its answer. Boards may be of any type, so they stay
here, in named slots. Whatever the file prints goes to standard error, which is its log.
"""

import sys

# This file is all ASCII, so that an older Python can read as far as this in any locale.
if sys.version_info < (3, 7):
    print("too old:", sys.version.split()[0])
    sys.exit()

# The current folder may hold a json.py or a random.py of the author's.
sys.path[:] = [folder for folder in sys.path if folder]

import ast  # noqa: E402
import builtins  # noqa: E402
import contextlib  # noqa: E402
import copy  # noqa: E402
import functools  # noqa: E402
import inspect  # noqa: E402
import itertools  # noqa: E402
import json  # noqa: E402
import operator  # noqa: E402
import os  # noqa: E402
import random  # noqa: E402
import re  # noqa: E402
import traceback  # noqa: E402
import types  # noqa: E402
from typing import Any, Callable, Dict, List, Optional, Set, Tuple  # noqa: E402

LONGEST_TEXT = 300
MOST_ITEMS = 200
DEEPEST = 3
MOST_FRAMES = 8
OUR_FILES = ("<string>", "<frozen importlib._bootstrap>", "<frozen importlib._bootstrap_external>")
NAMES_FOR_LEGAL_MOVES = "legal|valid|possible|available|options|choices|^moves$"

SQUARES = ("\u25b2", "\u25a0", " ")
# These could go on for ever, or start a game.
RISKY_STATEMENTS = (ast.While, ast.Expr, ast.If, ast.Try, ast.With)

Message = Dict[str, Any]


def look_at(board: Any) -> Message:
    """What iterating gives: as a string of squares if it can be, and otherwise as it prints."""
    try:
        squares = list(itertools.islice(board, MOST_ITEMS))
        if all(square in SQUARES for square in squares):
            return {"row": "".join(squares)}
        return {"odd_row": shown(squares)}
    except Exception:
        return {}


HELPERS: Dict[str, Callable[..., Any]] = {
    ":same": lambda value: value,
    ":copy": copy.deepcopy,
    ":is_list": lambda value: type(value) is list,
    ":len": len,
    ":seed": random.seed,
}


def plain(value: Any, depth: int = 0) -> Any:
    """As JSON has it. What it has no form for becomes an empty object."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value[:LONGEST_TEXT]
    if isinstance(value, (list, tuple, set, frozenset)) and depth < DEEPEST:
        return [plain(item, depth + 1) for item in itertools.islice(value, MOST_ITEMS)]
    try:
        return max(-(2**31), min(operator.index(value), 2**31))
    except TypeError:
        return {}


def shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= LONGEST_TEXT else text[:LONGEST_TEXT] + "..."


@functools.lru_cache(maxsize=1000)
def frame_lines(places: Tuple[Tuple[str, int, str], ...]) -> List[str]:
    """Cached, since a faulty function may raise in the same place thousands of times."""
    return traceback.format_list([traceback.FrameSummary(*place) for place in places])


def places_of(error: BaseException) -> Tuple[Tuple[str, int, str], ...]:
    """The file, line and function of each frame that is not ours, the outermost first."""
    frames = ((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
    places = ((code.co_filename, line, code.co_name) for code, line in frames)
    return tuple(place for place in places if place[0] not in OUR_FILES)


def failure(error: BaseException) -> Message:
    """The error as Python would print it, less the frames that are ours."""
    lines = frame_lines(places_of(error)[-MOST_FRAMES:])
    lines = lines + traceback.format_exception_only(type(error), error)
    return {
        "error": type(error).__name__,
        "traceback": [line[:LONGEST_TEXT] for line in "".join(lines).splitlines()[:MOST_ITEMS]],
    }


def takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def wants_legal_moves(function: Callable[..., Any]) -> bool:
    """A third parameter with a default, such as depth=4, is not for them unless it says so."""
    if not takes(function, 3):
        return False
    if not takes(function, 2):
        return True
    third = list(inspect.signature(function).parameters.values())[2:3]
    return any(re.search(NAMES_FOR_LEGAL_MOVES, parameter.name.lower()) for parameter in third)


def names_used(item: Any, scope: Dict[str, Any], found: Set[str]) -> Set[str]:
    """Adds the names that a function mentions, itself or through others in the file."""
    code = getattr(item, "__code__", item)
    if isinstance(code, types.CodeType):
        for constant in code.co_consts:
            names_used(constant, scope, found)
        for name in set(code.co_names) - found:
            found.add(name)
            names_used(scope.get(name), scope, found)
    return found


class AskedForInput(BaseException):
    pass


CUTTING_CALLS = {AskedForInput: "input()", EOFError: "input()", SystemExit: "exit()"}


def refuse_input(*_: Any) -> str:
    """Raises here and again at the caller's next line, to get out of a loop with a bare except."""

    def raise_again(frame: types.FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            raise AskedForInput
        return raise_again

    frame: Optional[types.FrameType] = sys._getframe(1)
    while frame and frame.f_code.co_filename not in OUR_FILES:
        frame.f_trace = raise_again
        frame = frame.f_back
    sys.settrace(lambda *_: None)
    raise AskedForInput


def run_the_rest(tree: ast.Module, line: int, path: str, scope: Dict[str, Any]) -> None:
    """Runs the definitions that come after `line`, but replaces no function."""
    for statement in list(tree.body):
        tree.body = [statement]
        is_new = getattr(statement, "name", None) not in scope
        if statement.lineno > line and is_new and not isinstance(statement, RISKY_STATEMENTS):
            with contextlib.suppress(BaseException):
                exec(compile(tree, path, "exec"), scope)


def run_top_level(path: str, scope: Dict[str, Any]) -> Optional[Tuple[str, int]]:
    """Returns the call or the exception that cut it short, if one did, and the line."""
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    usual_input, builtins.input = builtins.input, refuse_input
    try:
        exec(code, scope)
        return None
    except BaseException as error:
        tree, line = ast.parse(source), places_of(error)[0][1]
        cause = CUTTING_CALLS.get(type(error), type(error).__name__)
        starts = [part.lineno for part in tree.body if isinstance(part, ast.FunctionDef)]
        # An error after the last function is in the author's own trial of them.
        if type(error) not in CUTTING_CALLS and line < max(starts, default=line + 1):
            raise
        run_the_rest(tree, line, path, scope)
        return cause, line
    finally:
        sys.settrace(None)
        builtins.input = usual_input


class Host:
    def __init__(self) -> None:
        self.functions: Dict[str, Callable[..., Any]] = {}
        self.slots: Dict[str, Any] = {}

    def load(self, path: str) -> Message:
        sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
        sys.argv = [path]
        name = os.path.splitext(os.path.basename(path))[0]
        module = types.ModuleType("player" if name in sys.modules else name)
        module.__file__ = path
        sys.modules[module.__name__] = module
        scope = vars(module)
        cut_short = run_top_level(path, scope)
        self.functions = {key: item for key, item in scope.items() if callable(item)}
        names = [key for key in self.functions if len(key) < 40][:2000]
        chooser = self.functions.get("choose_move")
        return {
            "functions": names,
            "cut_short": cut_short,
            "wants_legal_moves": chooser is not None and wants_legal_moves(chooser),
        }

    def uses(self, name: str) -> List[str]:
        scope = getattr(self.functions[name], "__globals__", {})
        return sorted(names_used(self.functions[name], scope, set()))[:2000]

    def argument(self, given: Any) -> Any:
        if isinstance(given, list):
            return [self.argument(item) for item in given]
        if not isinstance(given, dict):
            return given
        if "slot" in given:
            return self.slots[given["slot"]]
        return tuple(self.argument(item) for item in given["tuple"])

    def call(self, name: str, arguments: List[Any], keep: str, slot: str) -> Message:
        function = HELPERS.get(name) or self.functions[name]
        result = function(*self.argument(arguments))
        is_set = isinstance(result, (set, frozenset))
        if isinstance(result, types.GeneratorType) and keep == "":
            items = list(itertools.islice(result, MOST_ITEMS))
            return {"value": plain(items), "shown": "a generator of " + shown(items)}
        if keep == "result":
            self.slots[slot] = result
            return {"value": result is not None, "shown": "None" if result is None else "a board"}
        if keep == "if_board" and type(result) is type(self.slots[slot]):
            self.slots[slot] = result
            return {"shown": "the board"}
        if keep == "second" and isinstance(result, (tuple, list)) and len(result) == 2:
            is_like = type(result[1]) is type(self.slots[slot])
            if is_like or not isinstance(result[1], (type(None), int, str)):
                self.slots[slot] = result[1]
                return {"value": [plain(result[0])], "shown": f"({shown(result[0])}, board)"}
        return {"value": plain(result), "shown": shown(result), "is_set": is_set}

    def answer(self, request: Message) -> Message:
        try:
            if "load" in request:
                return self.load(request["load"])
            if "uses" in request:
                return {"functions": self.uses(request["uses"])}
            for call in request["setup"]:
                self.call(*call)
            answer = self.call(*request["call"])
            if request["looks"]:
                answer.update(look_at(self.slots["board"]))
            return answer
        except BaseException as error:
            return failure(error)


def main() -> None:
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    print("ready", file=answers, flush=True)
    host = Host()
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for line in requests:
        answers.write(encode(host.answer(json.loads(line))) + "\n")
        answers.flush()


main()
