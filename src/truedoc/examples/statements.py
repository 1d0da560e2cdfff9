"""Follows an example's statements, binding names as Python would."""

from __future__ import annotations

import ast
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from truedoc.examples.annotations import annotated, inherited_type
from truedoc.examples.expressions import DEEPEST, Evaluator
from truedoc.examples.imports import follow_import
from truedoc.examples.inventory import bound_names, last_name
from truedoc.examples.scope import VARYING, Binding, Scope, merged
from truedoc.examples.uses import ClassUse, EnvironmentValue, Setting
from truedoc.examples.values import UNKNOWN, PageClass, PageFunction, PageInstance, Typed, as_symbol
from truedoc.python import inference
from truedoc.python.symbols import UNTYPED, External, Instance, Opaque, PyClass
from truedoc.syntax.python.trees import FunctionNode, all_nodes, type_parameters
from truedoc.text import Fragment
from truedoc.text.regex import regex

_EVERYTHING = frozenset({"Exception"})
_EXPECTS_ERROR = regex(r"(?i)raises|suppress")
_VERSION = regex(r"(?i)version|is_\w+_available|has_[a-z]")
_COMPUTED_ATTRIBUTES = regex(r"__getattr|setattr|__dict__|vars\(")


class Follower:
    def __init__(self, state: Evaluator) -> None:
        self._state = state
        self._bodies: deque[tuple[FunctionNode, Scope, Setting]] = deque()

    def follow(self, setting: Setting) -> None:
        """Follows one snippet. The bodies of its functions come last, when all that they may use is bound."""
        state, snippet = self._state, setting.snippet
        statements = snippet.tree.body if snippet.tree else []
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
                declared = annotated(state, node.annotation)
                given = state.evaluate(node.value) if node.value else UNKNOWN
                is_evident = isinstance(given.value, (Instance, PageInstance)) and state.scope.kind != "class"
                self._assign(node.target, given if is_evident else declared, node.value)
            case ast.AugAssign():
                state.evaluate(node.value)
                state.evaluate(node.target)
                self._bind_unknown(node)
            case ast.Expr() | ast.Return() | ast.Raise() | ast.Assert():
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        state.evaluate(child)
            case _:
                self._compound(node)

    def _compound(self, node: ast.stmt) -> None:
        state = self._state
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._function(node)
            case ast.ClassDef():
                self._class(node)
            case ast.If():
                state.evaluate(node.test)
                is_guard = _VERSION.search(state.setting.snippet.text_of(node.test).text)
                with self._catching(_EVERYTHING if is_guard else ()):
                    self._branches([node.body, node.orelse])
            case ast.For() | ast.AsyncFor() | ast.While():
                self._loop(node)
            case ast.With() | ast.AsyncWith():
                self._with(node)
            case ast.Try() | ast.TryStar():
                self._try(node)
            case ast.Match():
                state.evaluate(node.subject)
                state.widen(node.subject)
                for case in node.cases:
                    self._bind_unknown(case.pattern)
                self._branches([[], *(case.body for case in node.cases)])
            case _:
                self._bind_unknown(node)

    def _assign(self, target: ast.expr, typed: Typed, value: ast.expr | None = None) -> None:
        state = self._state
        match target:
            case ast.Name():
                state.bind(target.id, typed, state.text(target))
            case ast.Tuple() | ast.List():
                for each in target.elts:
                    self._assign(each.value if isinstance(each, ast.Starred) else each, UNKNOWN)
            case ast.Attribute():
                owner = state.evaluate(target.value, "owner").value
                if isinstance(owner, PageInstance) and last_name(target.value) == "self":
                    is_only = state.inventory.own_attributes[target.attr] == 1 and not typed.doubt
                    owner.cls.attributes[target.attr] = typed.value if is_only else UNTYPED
            case ast.Subscript():
                owner = state.evaluate(target.value, "owner").value
                state.evaluate(target.slice)
                if owner == External("os.environ") and isinstance(value, ast.Constant):
                    state.uses.environment.append(EnvironmentValue(state.text(value), value.value, state.setting))

    @contextmanager
    def _catching(self, exceptions: Iterable[str]) -> Iterator[None]:
        state = self._state
        before = state.setting.caught
        state.setting = state.setting._replace(caught=before.union(exceptions))
        yield
        state.setting = state.setting._replace(caught=before)

    def _branches(self, branches: list[list[ast.stmt]]) -> None:
        scope = self._state.scope
        before, outcomes = scope.names, []
        for branch in branches:
            scope.names = dict(before) if branch else before
            self._run(branch)
            outcomes.append(scope.names)
        scope.names = merged(outcomes)

    def _loop(self, node: ast.For | ast.AsyncFor | ast.While) -> None:
        state = self._state
        if not isinstance(node, ast.While):
            item = state.item_of(state.evaluate(node.iter), is_async=isinstance(node, ast.AsyncFor))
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
            if item.optional_vars:
                is_async = isinstance(node, ast.AsyncWith)
                entered = inference.entered(state.project, as_symbol(value) or UNTYPED, is_async=is_async)
                self._assign(item.optional_vars, Typed(value if isinstance(value, Opaque) else entered, guess))
        is_guard = any(_EXPECTS_ERROR.search(last_name(item.context_expr)) for item in node.items)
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

    def _function(self, node: FunctionNode) -> None:
        state, snippet = self._state, self._state.setting.snippet
        written = node.args
        for value in (*node.decorator_list, *written.defaults, *filter(None, written.kw_defaults)):
            state.evaluate(value, "callee" if value in node.decorator_list else "value")
        cls = state.scope.cls if state.scope.kind == "class" else None
        generic = Scope("expression", state.scope, frozenset(type_parameters(node)))
        body = Scope("function", generic, frozenset(bound_names(node.body)), cls=cls, function=node)
        outer, state.scope = state.scope, generic
        starred = [each for each in (written.vararg, written.kwarg) if each]
        parameters = [*written.posonlyargs, *written.args, *written.kwonlyargs, *starred]
        types = [annotated(state, each.annotation) for each in parameters]
        generic.cls, generic.function = cls, node
        returns = annotated(state, node.returns)
        generic.function = None
        state.scope = body
        for each, typed in zip(parameters, types, strict=True):
            if cls and each is parameters[0] and each.arg == "self":
                typed = Typed(PageInstance(cls, is_exact=False))
            elif cls and cls.bases and not each.annotation:
                typed = inherited_type(state, cls, node.name, each.arg)
            state.bind(each.arg, UNKNOWN if each in starred else typed, snippet.text_of(each)[: len(each.arg)])
        state.scope = outer
        deferred = (node, body, state.setting._replace(is_deferred=True))
        if node.name == "__init__" and cls:
            self._bodies.appendleft(deferred)
        else:
            self._bodies.append(deferred)
        text = _name_text(state, node)
        function = PageFunction(node, snippet, text.location(), "method" if cls else "function", returns.value)
        match [last_name(each) for each in node.decorator_list]:
            case []:
                pass
            case ["classmethod" | "staticmethod" | "property" as kind] if cls:
                function.kind = kind
            case _:
                state.bind(node.name, Typed(Opaque(f"a decorator may change `{node.name}`")), text)
                return
        is_overloaded = cls is not None and node.name in outer.names
        state.bind(node.name, VARYING if is_overloaded else Typed(function), text)

    def _class(self, node: ast.ClassDef) -> None:
        state, snippet = self._state, self._state.setting.snippet
        for each in (*node.decorator_list, *(keyword.value for keyword in node.keywords)):
            state.evaluate(each)
        outer, state.scope = state.scope, Scope("expression", state.scope, frozenset(type_parameters(node)))
        written = [state.evaluate(each) for each in node.bases]
        bases = tuple(UNTYPED if typed.doubt else typed.value for typed in written)
        is_dataclass = [snippet.text_of(each).text.replace("frozen=True", "") for each in node.decorator_list] in [
            [f"{prefix}dataclass{brackets}"] for prefix in ("", "dataclasses.") for brackets in ("", "()")
        ]
        text = _name_text(state, node)
        cls = PageClass(node, snippet, text.location(), bases, is_dataclass, _why_open(state, node, is_dataclass))
        if _omits_constructor(outer, node):
            cls.open_because = cls.open_because or _shown_in_parts(node)
        state.scope = body = Scope("class", state.scope, cls=cls)
        self._run(node.body)
        state.scope = outer
        cls.members = {name: binding.typed.value for name, binding in body.names.items()}
        for inner in all_nodes(node):
            if isinstance(inner, ast.Attribute) and isinstance(inner.ctx, ast.Store):
                cls.attributes[inner.attr] = UNTYPED
        for statement in node.body:
            if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
                cls.attributes[statement.target.id] = cls.members.get(statement.target.id, UNTYPED)
        guess = next((each.guess for each in written if each.guess), None)
        state.uses.classes.append(ClassUse(cls, state.setting, guess))
        state.bind(node.name, Typed(cls), text)


def _why_open(state: Evaluator, node: ast.ClassDef, is_dataclass: bool) -> str | None:
    """Why a class of the page may have other attributes, or another constructor, than its body shows."""
    snippet = state.setting.snippet
    text = snippet.text_of(node)
    if node.keywords or (node.decorator_list and not is_dataclass):
        return f"a decorator or metaclass may change `{node.name}`"
    if _COMPUTED_ATTRIBUTES.search(text.text) or "extra" in text.text:
        return f"`{node.name}` may compute its attributes"
    # A loose `...` at the end of the body is no part of the node.
    lines = text.source.text[text.start : text.end + 80].split("\n")[: text.text.count("\n") + 3]
    elision = (
        r"\s*\.\.\.\s+(?:#\s*)?\.\.\." if snippet.is_session else r"""[\s>"]*(?:#.*)?(?:\.\.\.|…)|class .*: \.\.\.$"""
    )
    is_stub = all(isinstance(each, (ast.Pass, ast.Expr)) for each in node.body) and not node.bases
    if is_stub or snippet.piece.origin == "diff" or any(re.match(elision, line[:200]) for line in lines):
        return f"the page shows only a part of `{node.name}`"
    return None


def _omits_constructor(scope: Scope, node: ast.ClassDef) -> bool:
    """Whether the class is shown again, without the constructor that it had before."""
    earlier = scope.names[node.name].typed.value if node.name in scope.names else None
    if not isinstance(earlier, PageClass) or "__init__" in bound_names(node.body):
        return False
    is_same = list(map(last_name, node.bases)) == list(map(last_name, earlier.node.bases))
    return is_same and ("__init__" in earlier.members or earlier.open_because == _shown_in_parts(earlier.node))


def _shown_in_parts(node: ast.ClassDef) -> str:
    return f"the page shows `{node.name}` in parts"


def _name_text(state: Evaluator, node: FunctionNode | ast.ClassDef) -> Fragment:
    text = state.setting.snippet.text_of(node)
    keyword = re.match(r"(?:async\s+)?(?:def|class)\s+", text.text)
    return text[keyword.end() : keyword.end() + len(node.name)] if keyword else text


def _rebound(statements: list[ast.stmt]) -> list[str]:
    """The names whose value depends on when a function that reads them is called."""
    plain = [each for each in statements if not isinstance(each, ast.Import)]
    return [name for name, count in Counter(bound_names(plain)).items() if count > 1]


def _exception_names(node: ast.expr | None) -> list[str]:
    if node is None:
        return ["Exception"]
    names = [last_name(each) for each in (node.elts if isinstance(node, ast.Tuple) else [node])]
    return ["Exception" if name == "BaseException" else name for name in names]
