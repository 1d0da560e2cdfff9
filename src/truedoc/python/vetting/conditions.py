"""Works out the tests of a body for one known value."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from truedoc.python.admission import may_be_instance
from truedoc.python.stdlib import stdlib_class
from truedoc.python.symbols import External, Symbol
from truedoc.python.vetting.bodies import Body, symbol_in
from truedoc.python.vetting.registrations import local_table
from truedoc.python.vetting.tables import UNSURE, Table, constant_of, table_of
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import dotted_name

_STRING_METHODS = frozenset({"lower", "upper", "casefold", "strip", "replace", "startswith", "endswith"})
_LONGEST_STRING = 1000
"""Each `replace` may multiply its length."""
_ORDERINGS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class Criterion(NamedTuple):
    """A comparison or type test that the value was put to."""

    lacking: Table | None = None
    """What it was looked for in, in vain."""


class Known(NamedTuple):
    """A value that follows from the argument alone."""

    value: object
    criteria: tuple[Criterion, ...] = ()
    """What made it so, as for the `None` that `TABLE.get(name)` gives."""


Held = dict[str, Known]
"""The names that hold the argument or something that follows from it, such as `mode` and `self.mode`."""


class Reading:
    """Evaluates expressions as far as they follow from the held names. Anything else is `UNSURE`, or None for a test.

    `criteria` collects the comparisons that decided the result.
    """

    def __init__(self, project: Project, body: Body, held: Held) -> None:
        self._project = project
        self._body = body
        self._held = held
        self.criteria: list[Criterion] = []

    def truth(self, node: ast.expr) -> bool | None:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                inner = self.truth(operand)
                return None if inner is None else not inner
            case ast.BoolOp(op, operands):
                return self._either([*operands], self.truth, decisive=isinstance(op, ast.Or))
            case ast.Compare(left, ops, rights):
                pairs = list(zip([left, *rights], ops, rights, strict=False))
                return self._either(pairs, lambda pair: self._compare(*pair), decisive=False)
            case ast.Call(ast.Name("isinstance"), [subject, classes]):
                return self._is_instance(self.value(subject), classes)
        value = self.value(node)
        return None if value is UNSURE else bool(value)

    def value(self, node: ast.expr) -> object:
        if known := self._held.get(dotted_name(node) or ""):
            self.criteria += known.criteria
            return known.value
        match node:
            case ast.NamedExpr(_, inner):
                return self.value(inner)
            case ast.BoolOp(ast.Or(), [first, *_]):
                return self.value(first) or UNSURE
            case ast.IfExp(test, either, other) if (truth := self._aside().truth(test)) is not None:
                return self.value(either if truth else other)
            case ast.Call(ast.Name("str"), [inner], []) if isinstance(text := self.value(inner), str):
                return text
            case ast.Call(ast.Attribute(table, "get"), [key] | [key, ast.Constant(None)], []):
                return None if self.is_in(key, table) is False else UNSURE
            case ast.Call(ast.Attribute(inner, method), arguments, []) if method in _STRING_METHODS:
                return self._string_method(self.value(inner), method, arguments)
        return UNSURE

    def is_in(self, key: ast.expr, collection: ast.expr) -> bool | None:
        """Whether `key in collection` holds. None where either isn't known."""
        value = self.value(key)
        if not isinstance(value, (str, int, float)):
            return None
        written = local_table(self._body.node, collection.id) if isinstance(collection, ast.Name) else None
        return self.is_among(value, table_of(self._project, self.resolve, written or collection))

    def is_among(self, value: object, table: Table | None) -> bool | None:
        """Whether the table has the value, which is recorded as a criterion. None where either isn't known."""
        if table is None or value is UNSURE:
            return None
        self.criteria.append(Criterion(None if value in table.members else table))
        return value in table.members

    def matches(self, value: object, pattern: ast.pattern) -> bool | None:
        match pattern:
            case ast.MatchValue(expected):
                return self._equals(value, expected)
            case ast.MatchSingleton(expected):
                return value is expected
            case ast.MatchOr(patterns):
                return self._either([*patterns], lambda each: self.matches(value, each), decisive=True)
            case ast.MatchAs(inner):
                return inner is None or self.matches(value, inner)
            case ast.MatchClass(cls, positional, named):
                is_instance = self._is_instance(value, cls)
                return None if is_instance and (positional or named) else is_instance
        return None

    def resolve(self, node: ast.expr) -> Symbol:
        return symbol_in(self._project, self._body, node)

    def _aside(self) -> Reading:
        """A fresh reading, for a test whose criteria shouldn't count."""
        return Reading(self._project, self._body, self._held)

    def _either(self, parts: list[Any], judge: Callable[[Any], bool | None], *, decisive: bool) -> bool | None:
        """The `or` of the parts if `decisive` is true, and else their `and`. None where that isn't known.

        Where one part decides, only its criteria are kept.
        """
        start, is_sure = len(self.criteria), True
        for part in parts:
            before = len(self.criteria)
            truth = judge(part)
            if truth is decisive:
                del self.criteria[start:before]
                return decisive
            is_sure = is_sure and truth is not None
        return not decisive if is_sure else None

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> bool | None:
        if isinstance(op, (ast.In, ast.NotIn)):
            found = self.is_in(left, right)
            return None if found is None else found == isinstance(op, ast.In)
        value, other, is_flipped = self.value(left), right, False
        if value is UNSURE:
            value, other, is_flipped = self.value(right), left, True
        if value is UNSURE:
            return None
        if isinstance(op, (ast.Is, ast.IsNot)):
            is_singleton = isinstance(other, ast.Constant) and (other.value is None or isinstance(other.value, bool))
            return (value is ast.literal_eval(other)) == isinstance(op, ast.Is) if is_singleton else None
        if isinstance(op, (ast.Eq, ast.NotEq)):
            is_equal = self._equals(value, other)
            return None if is_equal is None else is_equal == isinstance(op, ast.Eq)
        bound = constant_of(self._project, self.resolve, other)
        if not isinstance(value, (int, float)) or not isinstance(bound, (int, float)):
            return None
        self.criteria.append(Criterion())
        return _ORDERINGS[type(op)](*((bound, value) if is_flipped else (value, bound)))

    def _equals(self, value: object, node: ast.expr) -> bool | None:
        expected = constant_of(self._project, self.resolve, node)
        return None if expected is UNSURE else self.is_among(value, Table((expected,)))

    def _is_instance(self, value: object, classes: ast.expr) -> bool | None:
        match classes:
            case _ if value is UNSURE:
                return None
            case ast.Tuple(parts):
                return self._either([*parts], lambda each: self._is_instance(value, each), decisive=True)
            case ast.BinOp(left, ast.BitOr(), right):
                return self._either([left, right], lambda each: self._is_instance(value, each), decisive=True)
        symbol = self.resolve(classes)
        known = stdlib_class(symbol.name) if isinstance(symbol, External) else None
        if known and not getattr(known, "_is_protocol", False):
            self.criteria += [] if isinstance(value, known) else [Criterion()]
            return isinstance(value, known)
        if may_be_instance(self._project, type(value), symbol):
            return None
        self.criteria.append(Criterion())
        return False

    def _string_method(self, text: object, method: str, arguments: list[ast.expr]) -> object:
        given = [each.value for each in arguments if isinstance(each, ast.Constant)]
        if not isinstance(text, str) or len(text) > _LONGEST_STRING or len(given) < len(arguments):
            return UNSURE
        try:
            return getattr(text, method)(*given)
        except (TypeError, OverflowError):
            return UNSURE
