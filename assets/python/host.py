"""Runs a player's Python file for Overleap, and calls its functions on request.

A request is one JSON object a line, and so is its answer. Boards may be of any type, so they stay
here, in named slots. Whatever the file prints goes to standard error, which is its log.
"""

import sys

# The current folder may hold a json.py or a random.py of the author's.
sys.path[:] = [folder for folder in sys.path if folder]

import copy  # noqa: E402
import inspect  # noqa: E402
import itertools  # noqa: E402
import json  # noqa: E402
import operator  # noqa: E402
import os  # noqa: E402
import random  # noqa: E402
import re  # noqa: E402
import traceback  # noqa: E402
import types  # noqa: E402
from typing import Any, Callable, Dict, List  # noqa: E402

LONGEST_TEXT = 300
MOST_ITEMS = 200
DEEPEST = 3
MOST_FRAMES = 8
OUR_FILES = ("<string>", "<frozen importlib._bootstrap>", "<frozen importlib._bootstrap_external>")
NAMES_FOR_LEGAL_MOVES = "legal|valid|possible|available|options|choices|^moves$"

Message = Dict[str, Any]


def letters(board: Any) -> str:
    squares = itertools.islice(board, MOST_ITEMS)
    return "".join(square if square in ("▲", "■", " ") else "?" for square in squares)


HELPERS: Dict[str, Callable[..., Any]] = {
    ":same": lambda value: value,
    ":copy": copy.deepcopy,
    ":is_list": lambda value: type(value) is list,
    ":len": len,
    ":letters": letters,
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


def failure(error: BaseException) -> Message:
    """The error as Python would print it, less the frames that are ours."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename not in OUR_FILES]
    lines = traceback.format_list(frames[-MOST_FRAMES:])
    lines += traceback.format_exception_only(type(error), error)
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
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec", dont_inherit=True), module.__dict__)
        self.functions = {key: item for key, item in vars(module).items() if callable(item)}
        chooser = self.functions.get("choose_move")
        return {
            "functions": [key for key in self.functions if len(key) < 40][:2000],
            "wants_legal_moves": chooser is not None and wants_legal_moves(chooser),
        }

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
        if isinstance(result, types.GeneratorType):
            result = list(itertools.islice(result, MOST_ITEMS))
        if keep == "result":
            self.slots[slot] = result
            result = None
        elif keep == "if_board" and type(result) is type(self.slots[slot]):
            self.slots[slot] = result
        elif keep == "second" and isinstance(result, (tuple, list)) and len(result) == 2:
            self.slots[slot] = result[1]
            return {"value": [plain(result[0])], "shown": f"({shown(result[0])}, board)"}
        return {"value": plain(result), "shown": shown(result)}

    def answer(self, request: Message) -> Message:
        try:
            return self.load(request["load"]) if "load" in request else self.call(**request)
        except BaseException as error:
            return failure(error)


def main() -> None:
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    print("ready", file=answers, flush=True)
    host = Host()
    for line in requests:
        answer = host.answer(json.loads(line))
        print(json.dumps(answer, ensure_ascii=False), file=answers, flush=True)


main()
