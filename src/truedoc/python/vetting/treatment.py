"""What a callee does with a value that its annotation leaves out. Annotations are often narrower than the code."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.python.admission import expectations
from truedoc.python.classes import flavour, is_fully_readable, transform_of
from truedoc.python.definition_text import definition_text
from truedoc.python.inference import value_of
from truedoc.python.symbols import External, Instance, PyClass, Symbol
from truedoc.python.vetting.bodies import Body, body_of, receiver_of, symbol_in
from truedoc.python.vetting.coercion import converts
from truedoc.python.vetting.effects import is_plain_attribute
from truedoc.python.vetting.landing import (
    AFTER_INIT,
    InField,
    InParameter,
    Key,
    keyed_arguments,
    landing,
    methods_of,
    setter_of,
    validators_of,
)
from truedoc.python.vetting.misfits import Misfit, literal_class, misfit_in
from truedoc.python.vetting.reads import (
    call_around,
    collects,
    fills_local,
    is_beyond,
    is_guarded,
    is_in_raise,
    is_kept,
    logs,
)
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import Parents, dotted_name, parents_in, parse_expression
from truedoc.text import Location

_DEEPEST_CALL = 3
_MOST_BODIES = 80
_TYPE_TESTS = frozenset({"isinstance", "type", "hasattr", "getattr", "callable", "issubclass"})
_ONLY_LOOKS = frozenset({"len", "print", "repr", "range", "sum", "min", "max", "round", "abs", "any", "all"})
_ITERATES = frozenset({"list", "tuple", "set", "frozenset", "sorted", "enumerate", "zip", "reversed"})
_SLEEPS = ("time.sleep", "asyncio.sleep")
_NUMBERS: dict[str, type] = {"int": int, "float": float}


class Treatment(NamedTuple):
    kind: Literal["provided-for", "fails", "handed-on", "plain"]
    """From the most telling to the least.

    - `provided-for`: the code tests its type, converts it, or compares it with its like.
    - `fails`: the code does something with it that its class can't do.
    - `handed-on`: code that we can't read gets it.
    - `plain`: all that is done with it is in sight, and nothing provides for it.
    """
    place: Location | None = None


_ORDER = ("provided-for", "fails", "handed-on", "plain")
PROVIDED_FOR = Treatment("provided-for")
HANDED_ON = Treatment("handed-on")
PLAIN = Treatment("plain")


def treatment(
    project: Project, landed: InParameter | InField, key: Key, argument: ast.expr, misfit: Misfit
) -> Treatment:
    """What becomes of the misfit, which is the argument or an element of it."""
    is_gathered = isinstance(landed, InParameter) and landed.parameter.kind == "var-positional"
    whole = ast.Tuple([argument]) if is_gathered else argument
    found = _most_telling(_Search(project, whole, misfit).landed(landed, key, 0))
    # Text and bytes share their methods, so only a failure tells that the other won't do.
    is_text = misfit.cls in (str, bytes) and any(each.cls in (str, bytes) for each in misfit.expected)
    return HANDED_ON if is_text and found == PLAIN else found


def _most_telling(found: Iterator[Treatment]) -> Treatment:
    best = PLAIN
    for each in found:
        best = min(best, each, key=lambda one: _ORDER.index(one.kind))
        if best.kind == "provided-for":
            break
    return best


class _Search:
    """Follows one misfit through bodies, fields and attributes, and yields its treatment wherever it is read."""

    def __init__(self, project: Project, argument: ast.expr, misfit: Misfit) -> None:
        self._project = project
        self._argument = argument
        self._misfit = misfit
        self._is_element = misfit.node is not argument
        self._seen: set[tuple[Location, str]] = set()

    def landed(self, landed: InParameter | InField, key: Key, depth: int) -> Iterator[Treatment]:
        if isinstance(landed, InParameter):
            if depth and landed.parameter.kind == "var-positional":
                yield HANDED_ON
                return
            is_keyword = landed.parameter.kind == "var-keyword"
            yield from self._body(landed.body, landed.parameter.name, depth, key if is_keyword else None)
            return
        cls, field = landed
        is_processed = transform_of(self._project, cls) or validators_of(self._project, landed)
        if is_processed or "converter" in field.options or "InitVar" in (field.annotation or ""):
            yield PROVIDED_FOR
        yield from self._attribute(cls, field.name, depth)

    def _body(self, body: Body, name: str, depth: int, keyword: Key | None = None) -> Iterator[Treatment]:
        """The treatment at each read of a name. With a `keyword`, the name is the catch-all that holds the value."""
        if (body.place, name) in self._seen:
            return
        self._seen.add((body.place, name))
        if depth > _DEEPEST_CALL or len(self._seen) > _MOST_BODIES:
            yield HANDED_ON
            return
        parents = parents_in(body.node)
        for node, parent in parents.items():
            if isinstance(node, ast.Call) and dotted_name(node.func) in ("locals", "vars"):
                yield HANDED_ON
            if not isinstance(node, (ast.Name, ast.Attribute)) or dotted_name(node) != name:
                continue
            if keyword is not None:
                call = call_around(node, parents) if isinstance(parent, ast.keyword) and not parent.arg else None
                yield from self._passed(body, call, keyword, depth) if call else [HANDED_ON]
            elif isinstance(node.ctx, ast.Load):
                yield from self._read(body, node, parents, depth)

    def _read(self, body: Body, node: ast.expr, parents: Parents, depth: int) -> Iterator[Treatment]:
        if is_guarded(node, parents):
            yield PROVIDED_FOR
        elif not is_in_raise(node, parents):
            yield from self._used(body, node, parents, depth)

    def _used(self, body: Body, node: ast.expr, parents: Parents, depth: int) -> Iterator[Treatment]:
        parent = parents[node]
        match parent:
            case ast.BoolOp() | ast.NamedExpr() | ast.Await():
                yield from self._read(body, parent, parents, depth)
            case ast.IfExp(test) if test is not node:
                yield from self._read(body, parent, parents, depth)
            case ast.Assign() | ast.AnnAssign():
                for target in parent.targets if isinstance(parent, ast.Assign) else [parent.target]:
                    yield from self._stored(body, target, depth)
            case ast.keyword(None):
                yield PROVIDED_FOR if self._misfit.cls is dict or self._is_element else self._failure(body, node)
            case ast.keyword() | ast.Call() if isinstance(call := call_around(node, parents), ast.Call):
                yield from self._called(body, call, node, depth)
            case ast.Match() | ast.Compare() if self._is_compared_with_its_like(parent):
                yield PROVIDED_FOR
            case ast.For(target, source) | ast.comprehension(target, source) if source is node and self._is_element:
                yield from self._stored(body, target, depth)
            case ast.Attribute() | ast.Subscript() | ast.Starred() if self._is_element:
                yield from self._element(body, parent, parents, depth)
            case ast.FormattedValue() if self._is_text_expected():
                yield PROVIDED_FOR
            case ast.Return() if depth:
                yield HANDED_ON
            case ast.Dict() | ast.List() | ast.Tuple():
                yield PLAIN if is_kept(body, parent, parents) else HANDED_ON
            case _ if not self._is_element and is_beyond(self._misfit.cls, node, parent):
                yield self._failure(body, node)

    def _element(self, body: Body, node: ast.expr, parents: Parents, depth: int) -> Iterator[Treatment]:
        """Follows `items[0]` or `items.values()` as if it were the collection itself."""
        parent = parents[node]
        if isinstance(parent, ast.Call) and parent.func is node:
            node = parent
        yield from self._read(body, node, parents, depth)

    def _stored(self, body: Body, target: ast.expr, depth: int) -> Iterator[Treatment]:
        receiver = receiver_of(self._project, body.function)
        match target:
            case ast.Name(name):
                yield from self._body(body, name, depth)
            case ast.Tuple(items):
                for each in items:
                    yield from self._stored(body, each, depth)
            case ast.Attribute(ast.Name(body.this), name) if isinstance(receiver, Instance):
                yield from self._attribute(receiver.cls, name, depth)
            case ast.Attribute():
                yield HANDED_ON

    def _attribute(self, cls: PyClass, name: str, depth: int) -> Iterator[Treatment]:
        """The treatment of what an instance keeps, in all the methods that read it."""
        project = self._project
        if setter := setter_of(project, cls, name):
            yield from self._body(setter.body, setter.parameter.name, depth + 1)
        elif not is_plain_attribute(project, cls, name):
            yield PROVIDED_FOR
        is_known = flavour(project, cls) in ("pydantic", "namedtuple", "typeddict")
        if not is_known and not is_fully_readable(project, cls):
            yield HANDED_ON
        for method in methods_of(project, cls):
            body = body_of(project, method) if f".{name}" in definition_text(project, method.location) else None
            if body and body.this:
                yield from self._body(body, f"{body.this}.{name}", depth)
            if method.facts.name in AFTER_INIT and "setattr" in definition_text(project, method.location):
                yield PROVIDED_FOR

    def _called(self, body: Body, call: ast.Call, node: ast.expr, depth: int) -> Iterator[Treatment]:
        callee = value_of(self._project, symbol_in(self._project, body, call.func))
        builtin = callee.name.removeprefix("builtins.") if isinstance(callee, External) else None
        key = next((key for key, each in keyed_arguments(call) if each is node), None)
        if call.func is node:
            yield PLAIN if self._is_element else self._failure(body, node)
        elif builtin in _TYPE_TESTS or self._is_conversion(callee, builtin):
            yield PROVIDED_FOR
        elif builtin in _NUMBERS or (builtin in _SLEEPS and self._misfit.cls not in (int, float)):
            yield PLAIN if self._is_element else self._failure(body, node)
        elif builtin in _ITERATES:
            yield HANDED_ON if self._is_element else PLAIN
        elif builtin in _ONLY_LOOKS or builtin == "str" or logs(call):
            yield PLAIN
        elif collects(call) and not builtin and not landing(self._project, callee, 0):
            yield HANDED_ON if fills_local(body, call) else PLAIN
        else:
            yield from self._passed(body, call, key, depth)

    def _is_conversion(self, callee: Symbol, builtin: str | None) -> bool:
        """Whether calling this makes the expected type of the value, as `int("3")` or `Size("large")` does."""
        expected = [each.cls for each in self._misfit.expected]
        if builtin in _NUMBERS:
            written = self._misfit.node
            if isinstance(written, ast.Constant):
                return converts(_NUMBERS[builtin], written.value)
            return not isinstance(written, (ast.List, ast.Dict))
        if builtin == "str":
            return self._is_text_expected()
        owner = getattr(callee, "receiver", None) or callee
        name = (builtin or "").rpartition(".")[2]
        is_named = any(isinstance(each, type) and each.__name__ == name for each in expected)
        # `list("tea")` makes a list, but not the one that was meant.
        return owner in expected or (is_named and not (self._misfit.cls is str and builtin in _ITERATES))

    def _passed(self, body: Body, call: ast.Call, key: Key | None, depth: int) -> Iterator[Treatment]:
        project = self._project
        landed = None if key is None else landing(project, symbol_in(project, body, call.func), key)
        if landed is None or key is None:
            yield HANDED_ON
            return
        if isinstance(landed, InParameter):
            module, annotation = landed.body.function.module, landed.parameter.annotation
        else:
            module, annotation = landed.field.module or landed.cls.module, landed.field.annotation
        wider = expectations(project, module, None, parse_expression(annotation)) if annotation else ()
        if any(each.cls is not object for each in wider) and misfit_in(project, wider, self._argument) is None:
            yield PROVIDED_FOR
        yield from self.landed(landed, key, depth + 1)

    def _is_compared_with_its_like(self, node: ast.Match | ast.Compare) -> bool:
        """Whether the value is compared with a literal of its own class, matched, or looked up as a key."""
        if isinstance(node, ast.Match):
            return True
        operands = [node.left, *node.comparators]
        items = [item for each in operands for item in getattr(each, "elts", [each])]
        is_looked_up = isinstance(node.ops[0], (ast.In, ast.NotIn)) and dotted_name(node.comparators[0]) is not None
        is_key = is_looked_up and self._misfit.cls is str and not self._is_builtin_expected()
        return is_key or self._misfit.cls in map(literal_class, items)

    def _is_builtin_expected(self) -> bool:
        return all(
            isinstance(each.cls, type) and each.cls in (int, float, list, dict) for each in self._misfit.expected
        )

    def _is_text_expected(self) -> bool:
        """Whether the value reads as the expected type would, once it is formatted: `7` and `"7"`."""
        node, expected = self._misfit.node, [each.cls for each in self._misfit.expected]
        if self._misfit.cls in (int, float):
            return str in expected
        is_numeral = isinstance(node, ast.Constant) and converts(float, node.value)
        return is_numeral and (int in expected or float in expected)

    def _failure(self, body: Body, node: ast.expr) -> Treatment:
        return Treatment("fails", body.line_of(node))
