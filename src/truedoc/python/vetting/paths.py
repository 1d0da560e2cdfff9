"""Follows one known value through a body, for as long as the path is certain."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Literal, NamedTuple

from truedoc.python.facts.exits import always_raises, may_leave
from truedoc.python.symbols import Instance, PyClass, Symbol
from truedoc.python.vetting.bodies import Body, receiver_of
from truedoc.python.vetting.conditions import Criterion, Held, Known, Reading
from truedoc.python.vetting.effects import (
    always_evaluated,
    is_plain_attribute,
    may_change,
    negated,
    outline_of,
)
from truedoc.python.vetting.landing import InParameter, Key, keyed_arguments, plain_body, setter_of
from truedoc.python.vetting.tables import UNSURE, Table, enum_table
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import dotted_name, unparsed
from truedoc.text import Location

_MOST_ITEMS = 20
_MOST_STATEMENTS = 100
"""Each `elif` counts, and takes a few frames of the stack."""


class Rejection(NamedTuple):
    place: Location
    """Of the statement that raises."""
    tables: tuple[Table, ...] = ()
    """What the value was looked for in. There are none for a test of its range or type."""
    test: str | None = None
    """The last condition on the way there, as it must hold for a value to fail."""
    item: int | None = None
    """The index of the element that is rejected, where the value is a list."""


class Steps(NamedTuple):
    """How a path goes on into other bodies."""

    call: Callable[[Symbol, Key, object], Rejection | None]
    enter: Callable[[Body, Held], Rejection | None]


_End = Rejection | Literal["unsure", "passed"]
"""`passed` says that the next statement is reached, unless something else raises."""


class _Reasons(NamedTuple):
    """The tests that would have led elsewhere with another value."""

    criteria: tuple[Criterion, ...] = ()
    test: str | None = None

    @property
    def rest_on_registry(self) -> bool:
        return any(each.lacking and each.lacking.additions.is_changed for each in self.criteria)


def rejection_in(project: Project, body: Body, held: Held, steps: Steps) -> Rejection | None:
    """The check that raises for the held value, on every path through the body."""
    end = _Path(project, body, dict(held), steps).block(body.node.body)
    return end if isinstance(end, Rejection) else None


class _Path:
    """One walk through a body. It forgets each held name as soon as code that isn't followed may change it."""

    def __init__(self, project: Project, body: Body, held: Held, steps: Steps) -> None:
        self._project = project
        self._body = body
        self._held = held
        self._steps = steps
        self._reasons = _Reasons()
        self._followed = 0
        receiver = receiver_of(project, body.function)
        self._cls = receiver.cls if isinstance(receiver, Instance) else None

    def block(self, statements: list[ast.stmt]) -> _End:
        for statement in statements:
            self._followed += 1
            if self._followed > _MOST_STATEMENTS or not (self._held or self._reasons.criteria):
                return "unsure"
            end = self._statement(statement)
            if end != "passed":
                return end
        return "passed"

    def _reading(self) -> Reading:
        return Reading(self._project, self._body, self._held)

    def _rejected(self, node: ast.stmt | ast.expr, reasons: _Reasons) -> _End:
        """The rejection at a node that raises. It is `unsure` if no test of the value led there."""
        tables = tuple(each.lacking for each in reasons.criteria if each.lacking)
        return Rejection(self._body.line_of(node), tables, reasons.test) if reasons.criteria else "unsure"

    def _statement(self, node: ast.stmt) -> _End:
        match node:
            case ast.Raise():
                return self._rejected(node, self._reasons)
            case ast.Assert(test):
                return self._if(ast.If(test, [], [ast.copy_location(ast.Raise(), node)]))
            case ast.If():
                return self._if(node)
            case ast.Match():
                return self._match(node)
            case ast.Try(body, handlers, _, final) if _lets_errors_out(node):
                end = self.block(body)
                return self._skip(*handlers, *node.orelse, *final) if end == "passed" else end
            case ast.With(items, body) if not any("suppress" in unparsed(each) for each in items):
                self._skip(*items)
                return self.block(body)
            case ast.For(ast.Name(name), source, body) if isinstance(elements := self._reading().value(source), list):
                return self._each(name, elements, body) or self._skip(node)
            case ast.Return(value) | ast.Expr(value) | ast.Assign(_, value) | ast.AnnAssign(_, _, value) if value:
                return self._expression(value) or self._assign(node, value)
        return self._skip(node)

    def _if(self, node: ast.If) -> _End:
        if found := self._expression(node.test):
            return found
        reading = self._reading()
        truth = reading.truth(node.test)
        if truth is None:
            return self._skip(node)
        self._skip(node.test)
        taken, other = (node.body, node.orelse) if truth else (node.orelse, node.body)
        test = node.test if truth else negated(node.test)
        return self._branch(taken, [other], _Reasons(tuple(reading.criteria), unparsed(test)))

    def _match(self, node: ast.Match) -> _End:
        reading = self._reading()
        value = reading.value(node.subject)
        for index, case in enumerate(node.cases):
            truth = None if value is UNSURE else reading.matches(value, case.pattern)
            if truth is None or (truth and case.guard):
                return self._skip(node)
            if truth:
                self._skip(case.pattern)
                others = [each.body for each in node.cases[:index]]
                return self._branch(case.body, others or [[]], _Reasons(tuple(reading.criteria)))
        return self._branch([], [each.body for each in node.cases], _Reasons(tuple(reading.criteria)))

    def _branch(self, taken: list[ast.stmt], others: list[list[ast.stmt]], why: _Reasons) -> _End:
        """Follows the branch that a test has picked for the value.

        The test counts as a reason for a later `raise` only if some other branch would not have raised too.
        """
        before = self._reasons
        if why.criteria and not all(map(always_raises, others)):
            self._reasons = _Reasons((*before.criteria, *why.criteria), why.test)
        elif why.rest_on_registry:
            return "unsure"
        inside = self._reasons
        end = self.block(taken)
        if end == "passed" and self._reasons == inside and not any(map(may_leave, others)):
            self._reasons = before
        # What a registry lacks may have just been loaded into it.
        return "unsure" if end == "passed" and why.rest_on_registry and taken else end

    def _each(self, name: str, items: list[object], body: list[ast.stmt]) -> Rejection | None:
        """The rejection of the first element of a list that the body of a loop over it rejects."""
        for index, item in enumerate(items[:_MOST_ITEMS]):
            end = _Path(self._project, self._body, {name: Known(item)}, self._steps).block(body)
            if end != "passed":
                return end._replace(item=index) if isinstance(end, Rejection) else None
        return None

    def _expression(self, root: ast.expr) -> Rejection | None:
        """The lookup or call that rejects the value, among those that the expression always makes."""
        if not any(map(outline_of(root).may_reach, self._held)):
            return None
        for node in always_evaluated(root):
            reading = self._reading()
            if isinstance(node, ast.Subscript) and isinstance(key := reading.value(node.slice), str):
                owner = reading.resolve(node.value)
                if isinstance(owner, PyClass):
                    is_there = reading.is_among(key, enum_table(self._project, owner, by_name=True))
                else:
                    is_there = reading.is_in(node.slice, node.value)
                end = self._rejected(node, _Reasons((*self._reasons.criteria, *reading.criteria)))
                if is_there is False and isinstance(end, Rejection):
                    return end
            elif isinstance(node, ast.Call) and (found := self._call(node)):
                return found
        return None

    def _call(self, node: ast.Call) -> Rejection | None:
        """What the callee rejects of its arguments, or, as a method of the same object, of the held attributes."""
        given, this = self._known_arguments(node), self._body.this
        is_on_self = isinstance(node.func, ast.Attribute) and unparsed(node.func.value) in (this, "super()")
        attributes = self._held_under(f"{this}.") if is_on_self else {}
        if not given and not attributes:
            return None
        callee = self._reading().resolve(node.func)
        found = next(filter(None, (self._steps.call(callee, key, value) for key, value in given)), None)
        if not found and attributes and (body := plain_body(self._project, callee)):
            found = self._steps.enter(body, {f"{body.this}.{name}": each for name, each in attributes.items()})
        return None if self._reasons.rest_on_registry else found

    def _known_arguments(self, node: ast.Call) -> list[tuple[Key, object]]:
        """The arguments whose value is known, with the held keywords of any `**kwargs` that the call passes on."""
        given: list[tuple[Key, object]] = []
        for key, argument in keyed_arguments(node):
            reading = self._reading()
            value = reading.value(argument)
            if value is not UNSURE and not reading.criteria:
                given.append((key, value))
        for unpacked in (dotted_name(each.value) for each in node.keywords if each.arg is None):
            given += [(keyword, each.value) for keyword, each in self._held_under(f"{unpacked}:").items()]
        return given

    def _held_under(self, prefix: str) -> Held:
        """The held names that start with a prefix such as `self.` or `kwargs:`, without it."""
        return {name.removeprefix(prefix): each for name, each in self._held.items() if name.startswith(prefix)}

    def _assign(self, node: ast.stmt, value: ast.expr) -> _End:
        reading = self._reading()
        known = Known(reading.value(value), tuple(reading.criteria))
        targets = [node.target] if isinstance(node, ast.AnnAssign) else getattr(node, "targets", [])
        # A key is stored under the value, so a table may have it from now on.
        if any(isinstance(each, ast.Subscript) and reading.value(each.slice) is not UNSURE for each in targets):
            return "unsure"
        end = self._skip(node)
        for target in targets if known.value is not UNSURE else ():
            if isinstance(target, ast.Name):
                self._held[target.id] = known
            elif isinstance(target, ast.Attribute) and self._cls and dotted_name(target.value) == self._body.this:
                setter = setter_of(self._project, self._cls, target.attr)
                if setter and (found := self._steps.enter(setter.body, held_by(setter, target.attr, known.value))):
                    return found
                if is_plain_attribute(self._project, self._cls, target.attr):
                    self._held[f"{self._body.this}.{target.attr}"] = known
        return end

    def _skip(self, *nodes: ast.AST) -> _End:
        """Steps over code that isn't followed, and forgets what it may change."""
        for node in nodes:
            for name, known in list(self._held.items()):
                if may_change(self._project, self._body, node, name, known.value):
                    del self._held[name]
            for each in outline_of(node).assignments if isinstance(node, ast.expr) else ():
                reading = self._reading()
                if (value := reading.value(each.value)) is not UNSURE:
                    self._held[each.target.id] = Known(value, tuple(reading.criteria))
        return "unsure" if any(outline_of(node).may_leave for node in nodes) else "passed"


def held_by(landed: InParameter, key: Key, value: object) -> Held:
    """What a body holds at its start. A keyword that falls into `**kwargs` is held as `kwargs:keyword`."""
    name = landed.parameter.name
    if landed.parameter.kind == "var-positional":
        return {}
    return {f"{name}:{key}" if landed.parameter.kind == "var-keyword" else name: Known(value)}


def _lets_errors_out(node: ast.Try) -> bool:
    """Whether an error in its body always ends in an error: each handler raises, and `finally` doesn't return."""
    return all(always_raises(each.body) for each in node.handlers) and not may_leave(node.finalbody)
