"""Evaluates the Python expressions that settings files are made of. Anything else is `COMPUTED`."""

from __future__ import annotations

import ast
import operator
import posixpath
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any

from truedoc.queries.project import Project
from truedoc.syntax.python.trees import node_location
from truedoc.syntax.values import COMPUTED, ROOT, Written, plain, repository_path
from truedoc.text import Location, Source

_MAX_STEPS = 200_000
_ITEMS_PER_STEP = 100
_MAX_LENGTH = 1_000_000

_STRING_METHODS = frozenset(
    {
        "endswith",
        "join",
        "lower",
        "lstrip",
        "partition",
        "removeprefix",
        "removesuffix",
        "replace",
        "rpartition",
        "rsplit",
        "rstrip",
        "split",
        "splitlines",
        "startswith",
        "strip",
        "title",
        "upper",
    }
)
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "os.path.join": posixpath.join,
    "os.path.dirname": posixpath.dirname,
    "os.path.basename": posixpath.basename,
    "os.path.normpath": posixpath.normpath,
    "os.fspath": str,
    "pathlib.Path": PurePosixPath,
    "pathlib.PurePath": PurePosixPath,
    "str": str,
    "len": len,
    "bool": bool,
    "sorted": sorted,
}
_CONSTANTS = {"os.pardir": "..", "os.path.pardir": "..", "os.curdir": ".", "os.sep": "/", "os.path.sep": "/"}
_COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.eq,
    ast.IsNot: operator.ne,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}


class _External:
    def __init__(self, name: str) -> None:
        self.name = name


class _OpenFile:
    def __init__(self, text: str) -> None:
        self.text = text


def external(name: str) -> object:
    """The value of an imported module or name."""
    return _CONSTANTS.get(name) or _External(name)


def is_known(value: Any) -> bool:
    return plain(value)[1]


class Expressions:
    """Evaluates in one file's namespace, with the file's folder as the working directory."""

    def __init__(self, project: Project, source: Source) -> None:
        self.project = project
        self.source = source
        self.folder = posixpath.dirname(source.path)
        self.names: dict[str, Any] = {"__file__": f"{ROOT}/{source.path}", "__name__": "__main__"}
        self.steps = 0

    def location(self, node: ast.expr) -> Location:
        return node_location(self.source, node)

    def value(self, node: ast.expr) -> Any:
        self.steps += 1
        if self.steps > _MAX_STEPS:
            return COMPUTED
        try:
            value = self._value(node)
        except (TypeError, ValueError, LookupError, AttributeError, RecursionError):
            return COMPUTED
        size = len(value) if isinstance(value, (str, list, tuple)) else 0
        self.steps += size // _ITEMS_PER_STEP
        return COMPUTED if size > _MAX_LENGTH else value

    def truth(self, node: ast.expr) -> bool | None:
        value = self.value(node)
        return bool(value) if is_known(value) else None

    def items(self, value: Any) -> list[Any]:
        """What iterating over a value gives."""
        if isinstance(value, _OpenFile):
            return list(value.text.splitlines(keepends=True))
        return list(value) if isinstance(value, (list, tuple, dict)) else [COMPUTED]

    def bind(self, target: ast.expr, value: Any) -> None:
        if isinstance(target, ast.Name):
            self.names[target.id] = value
        elif isinstance(target, (ast.Tuple, ast.List)):
            fits = isinstance(value, (list, tuple)) and len(value) == len(target.elts)
            for index, part in enumerate(target.elts):
                self.bind(part, value[index] if fits else COMPUTED)

    def keywords(self, call: ast.Call) -> dict[Any, Any]:
        return self._dictionary([(keyword.arg, keyword.value) for keyword in call.keywords])

    def call_local(self, function: ast.FunctionDef, arguments: list[Any], keywords: dict[Any, Any]) -> Any:
        """What a function of this file returns."""
        return COMPUTED

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=str(text)):
                return Written.at(text, self.location(node))
            case ast.Constant():
                return node.value
            case ast.Name(id=name):
                return self.names[name] if name in self.names else _External(name)
            case ast.List() | ast.Set():
                return self._sequence(node.elts)
            case ast.Tuple():
                return tuple(self._sequence(node.elts))
            case ast.Dict():
                return self._dictionary(
                    [(key and self.value(key), item) for key, item in zip(node.keys, node.values, strict=True)]
                )
            case ast.JoinedStr():
                return "".join([self.value(part) for part in node.values])
            case ast.FormattedValue(conversion=-1, format_spec=None):
                value = self.value(node.value)
                return str(value) if isinstance(value, (str, int, PurePosixPath)) else COMPUTED
            case ast.BinOp():
                return self.combine(self.value(node.left), node.op, self.value(node.right))
            case ast.Attribute():
                return self._attribute(self.value(node.value), node.attr)
            case ast.Subscript():
                return self._subscript(self.value(node.value), node.slice)
            case ast.Call():
                return self._call(node)
            case ast.ListComp() | ast.GeneratorExp() | ast.SetComp():
                return list(self._comprehension(node.elt, node.generators))
        return self._logic(node)

    def _logic(self, node: ast.expr) -> Any:
        match node:
            case ast.UnaryOp(op=ast.Not()):
                truth = self.truth(node.operand)
                return COMPUTED if truth is None else not truth
            case ast.Compare(ops=[comparison], comparators=[other]):
                left, right = self.value(node.left), self.value(other)
                return _COMPARISONS[type(comparison)](left, right) if is_known([left, right]) else COMPUTED
            case ast.BoolOp():
                for part in node.values[:-1]:
                    if not is_known(value := self.value(part)):
                        return COMPUTED
                    if bool(value) == isinstance(node.op, ast.Or):
                        return value
                return self.value(node.values[-1])
            case ast.IfExp():
                if (truth := self.truth(node.test)) is not None:
                    return self.value(node.body if truth else node.orelse)
                either = [self.value(node.body), self.value(node.orelse)]
                if all(isinstance(value, list) for value in either):
                    return [*either[0], *either[1], COMPUTED]
        return COMPUTED

    def combine(self, left: Any, operation: ast.operator, right: Any) -> Any:
        if isinstance(operation, ast.Add):
            if isinstance(left, str) and isinstance(right, str):
                return left + right if len(left) + len(right) < _MAX_LENGTH else COMPUTED
            if isinstance(left, (list, tuple)) or isinstance(right, (list, tuple)):
                return (self.items(left) + self.items(right))[:_MAX_LENGTH]
        if isinstance(operation, ast.Div) and isinstance(left, PurePosixPath):
            return left / right if isinstance(right, (str, PurePosixPath)) else COMPUTED
        if isinstance(operation, ast.BitOr) and isinstance(left, dict):
            return left | (right if isinstance(right, dict) else {COMPUTED: COMPUTED})
        if isinstance(operation, ast.Mod) and isinstance(left, str):
            return _fill(left, "%s", "%", list(right) if isinstance(right, tuple) else [right])
        return COMPUTED

    def _sequence(self, nodes: list[ast.expr]) -> list[Any]:
        values: list[Any] = []
        for node in nodes:
            values += self.items(self.value(node.value)) if isinstance(node, ast.Starred) else [self.value(node)]
        return values

    def _dictionary(self, pairs: list[tuple[Any, ast.expr]]) -> dict[Any, Any]:
        values: dict[Any, Any] = {}
        for key, node in pairs:
            value = self.value(node)
            if key is None:
                values |= value if isinstance(value, dict) else {COMPUTED: COMPUTED}
            else:
                values[key if isinstance(key, (str, int)) else COMPUTED] = value
        return values

    def _comprehension(self, element: ast.expr, loops: list[ast.comprehension]) -> Iterator[Any]:
        if not loops:
            yield self.value(element)
            return
        outer = dict(self.names)
        for item in self.items(self.value(loops[0].iter)):
            self.bind(loops[0].target, item)
            truths = [self.truth(condition) for condition in loops[0].ifs]
            if False not in truths:
                yield from self._comprehension(element, loops[1:])
                if None in truths or item is COMPUTED:
                    yield COMPUTED
        self.names = outer

    def _attribute(self, owner: Any, name: str) -> Any:
        if isinstance(owner, _External):
            return external(f"{owner.name}.{name}")
        if isinstance(owner, PurePosixPath) and name in {"parent", "name", "stem", "parents"}:
            return list(owner.parents) if name == "parents" else getattr(owner, name)
        return COMPUTED

    def _subscript(self, owner: Any, index: ast.expr) -> Any:
        if isinstance(owner, (list, tuple)) and COMPUTED in owner:
            return COMPUTED
        if isinstance(index, ast.Slice):
            return owner[slice(*(part and self.value(part) for part in (index.lower, index.upper, index.step)))]
        return owner[self.value(index)]

    def _call(self, node: ast.Call) -> Any:
        arguments, keywords = self._sequence(node.args), self.keywords(node)
        if isinstance(node.func, ast.Attribute):
            owner = self.value(node.func.value)
            if not isinstance(owner, _External):
                return self._method(owner, node.func.attr, arguments)
        function = self.value(node.func)
        if isinstance(function, ast.FunctionDef):
            return self.call_local(function, arguments, keywords)
        match function.name:
            case "dict" | "collections.OrderedDict":
                return dict(*arguments) | keywords
            case "list" | "tuple" | "set" | "frozenset":
                return self.items(arguments[0]) if arguments else []
            case "os.path.abspath" | "os.path.realpath":
                return self._absolute(arguments[0])
            case "os.getcwd":
                return self._absolute("")
            case "pathlib.Path.cwd":
                return PurePosixPath(self._absolute(""))
            case "open" | "io.open" | "codecs.open":
                return self._open(arguments[0])
        return _FUNCTIONS[function.name](*arguments) if is_known(arguments) and not keywords else COMPUTED

    def _method(self, owner: Any, name: str, arguments: list[Any]) -> Any:
        if isinstance(owner, str) and is_known(arguments):
            if name == "format":
                return _fill(owner, "{}", "{", arguments)
            if name in _STRING_METHODS and (name not in {"join", "replace"} or _stays_small(owner, arguments)):
                return getattr(owner, name)(*arguments)
        elif isinstance(owner, PurePosixPath):
            if name in {"resolve", "absolute"}:
                return PurePosixPath(self._absolute(owner))
            if name in {"read_text", "open"}:
                return self._open(owner) if name == "open" else self._open(owner).text
            if name in {"joinpath", "with_name", "as_posix"}:
                return getattr(owner, name)(*arguments)
        elif isinstance(owner, _OpenFile) and name in {"read", "readlines"}:
            return owner.text if name == "read" else self.items(owner)
        elif isinstance(owner, dict) and name in {"keys", "values", "items"}:
            return list(getattr(owner, name)())
        elif isinstance(owner, (dict, list)) and name == "copy":
            return owner.copy()
        elif isinstance(owner, dict) and name == "get" and COMPUTED not in owner and is_known(arguments[0]):
            return owner.get(*arguments)
        return COMPUTED

    def _absolute(self, path: Any) -> str:
        return posixpath.normpath(posixpath.join(ROOT, self.folder, path))

    def _open(self, path: Any) -> Any:
        inside = repository_path(self.folder, self._absolute(path))
        source = self.project.source(inside) if inside else None
        return _OpenFile(source.text) if source else COMPUTED


def _stays_small(text: str, arguments: list[Any]) -> bool:
    return len(text) * len(arguments[-1]) < _MAX_LENGTH


def _fill(template: str, slot: str, special: str, values: list[Any]) -> Any:
    """A template filled in, where it has only plain slots."""
    parts = template.split(slot)
    if any(special in part for part in parts) or not all(isinstance(v, (str, int, PurePosixPath)) for v in values):
        return COMPUTED
    return "".join(part + str(value) for part, value in zip(parts, [*values, ""], strict=False))
