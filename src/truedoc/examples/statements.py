"""Follows an example's statements, binding names as Python would."""

from __future__ import annotations

import ast
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from truedoc.examples import misuses, operations
from truedoc.examples.definitions import define_class, define_function
from truedoc.examples.expected_failures import expects_failure
from truedoc.examples.expressions import DEEPEST, Evaluator
from truedoc.examples.imports import follow_import
from truedoc.examples.inventory import bound_names
from truedoc.examples.narrowing import narrowings
from truedoc.examples.scope import Binding, Scope, generic_scope, merged
from truedoc.examples.tracking import without_items
from truedoc.examples.uses import EnvironmentValue, Setting
from truedoc.examples.values import UNKNOWN, PageClass, PageInstance, Typed
from truedoc.python.builtin_types import CONCRETE
from truedoc.python.symbols import NONE, UNTYPED, Builtin, Either, External, Instance, Opaque, PyClass
from truedoc.syntax.python.nodes import TypeStatement
from truedoc.syntax.python.trees import FunctionNode, dotted_name, last_name, tuple_items
from truedoc.text.regex import regex

_EVERYTHING = frozenset({"Exception"})
_VERSION = regex(r"(?i)version|is_\w+_available|has_[a-z]")


class Follower:
    """Runs the statements of each snippet through an `Evaluator`."""

    def __init__(self, state: Evaluator) -> None:
        self._state = state
        self._bodies: deque[tuple[FunctionNode | TypeStatement, Scope, Setting]] = deque()

    def follow(self, setting: Setting) -> None:
        """Follows one snippet. The bodies of its functions come last, when all that they may use is bound."""
        state, snippet = self._state, setting.snippet
        statements = snippet.statements
        for statement in statements:
            state.setting = setting._replace(caught=_EVERYTHING) if statement in snippet.raising else setting
            self._run([statement])
        if not self._bodies:
            return
        after = state.page.names
        state.page.names = dict(after)
        state.page.forget(_rebound(statements))
        while self._bodies:
            node, state.scope, state.setting = self._bodies.popleft()
            if isinstance(node, TypeStatement):
                state.annotated(node.value)
            else:
                self._run(node.body)
                state.scope.forget(_rebound(node.body))
        state.scope, state.page.names = state.page, after

    def _run(self, statements: Iterable[ast.stmt]) -> None:
        state = self._state
        state.depth += 1
        for statement in statements:
            state.setting = state.setting._replace(statement=statement)
            if state.depth < DEEPEST:
                self._statement(statement)
            else:
                self._bind_unknown(statement)
        state.depth -= 1

    def _bind_unknown(self, node: ast.stmt | ast.pattern) -> None:
        for name in bound_names([node]):
            self._state.bind(name, UNKNOWN, self._state.setting.snippet.text_of(node))

    def _statement(self, node: ast.stmt) -> None:
        state = self._state
        match node:
            case ast.Import() | ast.ImportFrom():
                follow_import(state, node)
            case ast.Assign():
                typed = state.evaluate(node.value)
                for target in node.targets:
                    self._assign(target, typed, node.value)
            case ast.AnnAssign():
                declared = state.annotated(node.annotation)
                given = state.evaluate(node.value) if node.value else UNKNOWN
                if state.scope.kind == "class":
                    self._assign(node.target, _field_type(declared, node.value))
                else:
                    self._assign(node.target, _variable_type(declared, given), node.value)
            case TypeStatement():
                self._alias(node)
            case ast.AugAssign():
                state.evaluate(node.value)
                state.evaluate(node.target)
                self._bind_unknown(node)
            case ast.Expr():
                state.evaluate(node.value)
                misuses.check_discarded(state, node.value)
            case ast.Return() | ast.Raise() | ast.Assert():
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        state.evaluate(child)
                if isinstance(node, ast.Assert):
                    self._narrow(node.test)
            case _:
                self._compound(node)

    def _compound(self, node: ast.stmt) -> None:
        state = self._state
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._function(node)
            case ast.ClassDef():
                define_class(state, node, self._run)
            case ast.If():
                state.evaluate(node.test)
                is_guard = _VERSION.search(state.setting.snippet.text_of(node.test).text)
                with self._catching(_EVERYTHING if is_guard else ()):
                    self._branches([node.body, node.orelse], test=node.test)
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node)
            case ast.With() | ast.AsyncWith():
                self._with(node)
            case ast.Try() | ast.TryStar():
                self._try(node)
            case ast.Match():
                state.evaluate(node.subject)
                state.widen_root(node.subject)
                for case in node.cases:
                    self._bind_unknown(case.pattern)
                self._branches([[], *(case.body for case in node.cases)])
            case _:
                self._bind_unknown(node)

    def _assign(self, target: ast.expr, typed: Typed, value: ast.expr | None = None) -> None:
        for part, held in self._state.bind_target(target, typed, value):
            self._store(part, held, value if part is target else None)

    def _store(self, target: ast.expr, typed: Typed, value: ast.expr | None) -> None:
        """Follows an assignment to an attribute or an item."""
        state = self._state
        match target:
            case ast.Attribute():
                owner = state.evaluate(target.value, "owner").value
                if isinstance(owner, PageInstance) and last_name(target.value) == "self":
                    is_only = state.inventory.own_attributes[target.attr] == 1 and not typed.doubt
                    is_known = is_only and typed.value != NONE
                    owner.cls.attributes[target.attr] = without_items(typed.value) if is_known else UNTYPED
            case ast.Subscript():
                owner = state.evaluate(target.value, "owner").value
                state.evaluate(target.slice)
                state.note_change(target)
                if isinstance(target.slice, ast.Constant):
                    state.added_keys.add(target.slice.value)
                if owner == External("os.environ") and isinstance(value, ast.Constant):
                    state.uses.environment.append(EnvironmentValue(state.text(value), value.value, state.setting))

    def _narrow(self, test: ast.expr) -> None:
        scope = self._state.scope
        for name, typed in narrowings(self._state, test).items():
            if name in scope.names:
                scope.names[name] = scope.names[name]._replace(typed=typed)

    @contextmanager
    def _catching(self, exceptions: Iterable[str]) -> Iterator[None]:
        state = self._state
        before = state.setting.caught
        state.setting = state.setting._replace(caught=before.union(exceptions))
        yield
        state.setting = state.setting._replace(caught=before)

    def _branches(self, branches: list[list[ast.stmt]], *, test: ast.expr | None = None) -> None:
        """Follows branches of which one runs. The first runs only where `test` holds."""
        scope = self._state.scope
        before, outcomes = scope.names, []
        for branch in branches:
            scope.names = dict(before) if branch else before
            if test and branch is branches[0]:
                self._narrow(test)
            self._run(branch)
            outcomes.append(scope.names)
        scope.names = merged(outcomes)

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        state = self._state
        if not isinstance(node, ast.While):
            item = state.item_of(node.iter, is_async=isinstance(node, ast.AsyncFor))
            self._assign(node.target, item)
        # A later round starts with what the one before has bound.
        state.scope.forget(bound_names(node.body))
        if isinstance(node, ast.While):
            state.evaluate(node.test)
        self._branches([node.body, []])
        self._branches([node.orelse, []])

    def _with(self, node: ast.With | ast.AsyncWith) -> None:
        state = self._state
        for item in node.items:
            value, guess = state.evaluate(item.context_expr)
            is_async = isinstance(node, ast.AsyncWith)
            misuses.check_action(state, item.context_expr, "async with" if is_async else "with")
            if item.optional_vars:
                entered = operations.entered(state.project, value, is_async=is_async)
                self._assign(item.optional_vars, Typed(value if isinstance(value, Opaque) else entered, guess))
        is_guard = any(expects_failure(item.context_expr) for item in node.items)
        with self._catching(_EVERYTHING if is_guard else ()):
            self._run(node.body)

    def _try(self, node: ast.Try | ast.TryStar) -> None:
        state, scope = self._state, self._state.scope
        caught = {name for handler in node.handlers for name in _exception_names(handler.type)}
        before = dict(scope.names)
        with self._catching(caught):
            self._run(node.body)
        interrupted = merged([before, scope.names])
        self._run(node.orelse)
        outcomes: list[dict[str, Binding]] = [scope.names]
        for handler in node.handlers:
            scope.names = dict(interrupted)
            error = state.evaluate(handler.type).value if handler.type else None
            if handler.name:
                typed = Typed(Instance(error, is_exact=False)) if isinstance(error, PyClass) else UNKNOWN
                state.bind(handler.name, typed, state.setting.snippet.text_of(handler))
            # A fallback is there for another version of the package.
            with self._catching(caught & {"ImportError", "ModuleNotFoundError", "AttributeError", "TypeError"}):
                self._run(handler.body)
            outcomes.append(scope.names)
        scope.names = merged(outcomes)
        self._run(node.finalbody)

    def _alias(self, node: TypeStatement) -> None:
        """Binds the name of `type Basket = Cart`. The value is read last, since it may name what is bound later."""
        state, scope = self._state, generic_scope(self._state.scope, node)
        named = state.peek(node.value) if dotted_name(node.value) and not scope.declared else UNKNOWN
        self._assign(node.name, named if isinstance(named.value, (PyClass, PageClass)) else UNKNOWN)
        # An alias in a class may name the class's members, which no inner scope of ours can see.
        if state.scope.kind != "class":
            self._bodies.append((node, scope, state.setting._replace(is_deferred=True)))

    def _function(self, node: FunctionNode) -> None:
        state = self._state
        deferred = (node, define_function(state, node), state.setting._replace(is_deferred=True))
        if node.name == "__init__" and state.scope.kind == "class":
            self._bodies.appendleft(deferred)
        else:
            self._bodies.append(deferred)


def _variable_type(declared: Typed, given: Typed) -> Typed:
    """What an annotated variable holds: its value's class if that is known, with the annotation's type arguments."""
    value, stated = given.value, declared.value
    if isinstance(value, Instance) and isinstance(stated, Instance) and value.cls == stated.cls and stated.arguments:
        return given._replace(value=replace(value, arguments=stated.arguments))
    is_abstract = isinstance(value, Builtin) and value.cls not in CONCRETE
    return given if is_abstract or isinstance(value, (Instance, PageInstance)) else declared


def _field_type(declared: Typed, value: ast.expr | None) -> Typed:
    """What an annotated name of a class body holds. A call there may make a descriptor."""
    may_be_descriptor = isinstance(value, ast.Call) and last_name(value).lower() != "field"
    is_builtin = isinstance(declared.value, (Builtin, Either))
    return UNKNOWN if declared.value == NONE or (is_builtin and may_be_descriptor) else declared


def _rebound(statements: Iterable[ast.stmt]) -> list[str]:
    """The names whose value depends on when a function that reads them is called."""
    plain = [each for each in statements if not isinstance(each, ast.Import)]
    return [name for name, count in Counter(bound_names(plain)).items() if count > 1]


def _exception_names(node: ast.expr | None) -> list[str]:
    if node is None:
        return ["Exception"]
    names = [last_name(each) for each in tuple_items(node)]
    return ["Exception" if name == "BaseException" else name for name in names]
