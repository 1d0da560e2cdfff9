"""Finds the values of an example's expressions, and records the names and calls in them."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from functools import reduce

from truedoc.evidence.lookup import Found, Missing
from truedoc.examples import misuses, operations
from truedoc.examples.annotations import named_type, note_quoted_name
from truedoc.examples.calls import record_call, record_partial
from truedoc.examples.decorated import decorated_object
from truedoc.examples.guesses import Guess, weaker
from truedoc.examples.inventory import bound_names
from truedoc.examples.library_calls import library_result
from truedoc.examples.literals import is_read_as_something_else, literal_value
from truedoc.examples.members import follow_attribute
from truedoc.examples.origins import guess_if_replaced
from truedoc.examples.overloads import result_of_call
from truedoc.examples.page_classes import as_own_subclass, page_member
from truedoc.examples.scope import Scope
from truedoc.examples.tracking import Tracker
from truedoc.examples.uses import Role
from truedoc.examples.values import (
    UNKNOWN,
    PageClass,
    PageInstance,
    Super,
    Typed,
    Value,
    as_symbol,
    held,
    released,
)
from truedoc.python.builtin_types import CHANGES_IN_PLACE, has_member, method_result
from truedoc.python.capabilities import is_plainly_generic
from truedoc.python.classes import flavour
from truedoc.python.descriptors import described
from truedoc.python.generics import bounded, either
from truedoc.python.inference import member
from truedoc.python.operators import operated
from truedoc.python.symbols import (
    Builtin,
    BuiltinMethod,
    Either,
    External,
    Instance,
    Opaque,
    PyClass,
    PyFunction,
    Symbol,
    library_name,
)
from truedoc.python.type_arguments import as_builtin, class_variables
from truedoc.syntax.python.trees import last_name
from truedoc.text.obstacles import outside_package
from truedoc.text.regex import regex

DEEPEST = 60

_TESTS_A_TYPE = regex(r"builtins\.(?:isinstance|issubclass|callable|setattr|type)|(?:inspect|asyncio)\.is\w+")
_HOLDS_ONE_TYPE = ("Optional", "list", "List", "Sequence", "Iterable", "Iterator")


class Evaluator(Tracker):
    """The last layer of a pass over a page, above `Names` and `Tracker`: it evaluates expressions."""

    def evaluate(self, node: ast.expr, role: Role = "value") -> Typed:
        """The value of an expression. The names, calls and misuses in it are recorded on the way."""
        if self.depth > DEEPEST:
            return UNKNOWN
        self.depth += 1
        self.seen[node] = typed = self._evaluate(node, role)
        self.depth -= 1
        return typed

    def annotated(self, node: ast.expr | None) -> Typed:
        """A value of the type that an annotation names."""
        if node is None:
            return UNKNOWN
        before, self.is_in_annotation = self.is_in_annotation, True
        self._read_annotation(node)
        self.is_in_annotation = before
        return named_type(self, node)

    def _read_annotation(self, node: ast.expr) -> None:
        """Records the names in an annotation. In `list[Cart] | None`, it is `Cart` that gets the role `annotation`."""
        for _ in range(DEEPEST):
            match node:
                case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)) if not isinstance(inner, ast.BinOp):
                    node = inner
                case ast.Subscript(head, inner) if last_name(head) in _HOLDS_ONE_TYPE:
                    self.evaluate(head, "annotation")
                    node = inner
                case ast.Constant(str(name)) if name.isidentifier():
                    note_quoted_name(self, name, node)
                    return
                case _:
                    self.evaluate(node, "annotation")
                    return

    def _evaluate(self, node: ast.expr, role: Role) -> Typed:
        match node:
            case ast.Name():
                return self.read(node, role)
            case ast.Attribute():
                return self._attribute(node, role)
            case ast.Call():
                return self._call(node)
            case ast.Await():
                value, guess = self.evaluate(node.value)
                misuses.check_action(self, node.value, "await")
                return Typed(operations.awaited(self.project, value), guess)
            case ast.NamedExpr():
                typed = self.evaluate(node.value)
                inner, self.scope = self.scope, next(each for each in self.scope.chain() if each.kind != "expression")
                self.bind_target(node.target, typed, node.value)
                self.scope = inner
                return typed
            case ast.Subscript():
                return self._subscript(node)
            case ast.IfExp():
                self.evaluate(node.test)
                return _one_of([self.evaluate(node.body), self.evaluate(node.orelse)])
            case ast.BoolOp():
                parts = [self.evaluate(each) for each in node.values]
                return _one_of(parts) if isinstance(node.op, ast.Or) else UNKNOWN
            case ast.Lambda():
                return self._lambda(node)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
                return self._comprehension(node, node.generators, results)
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.evaluate(child)
        if isinstance(node, ast.BinOp):
            left, right = self.peek(node.left), self.peek(node.right)
            return _derived(operated(self.project, held(left.value), node.op, held(right.value)), [left, right])
        return Typed(literal_value(self, node))

    def bind_target(
        self, target: ast.expr, typed: Typed, source: ast.expr | None = None
    ) -> list[tuple[ast.expr, Typed]]:
        """Binds the names in the target of an assignment or a loop, and gives its other parts with their values."""
        if isinstance(target, ast.Name):
            origin = self.origin_of(source)
            self.bind(target.id, typed, self.text(target))
            self.scope.names[target.id] = self.scope.names[target.id]._replace(origin=origin)
            return []
        if not isinstance(target, (ast.Tuple, ast.List)):
            return [(target, typed)]
        if source:
            misuses.check_action(self, source, "for")
        others = []
        for each, value in zip(target.elts, operations.unpacked(self.project, typed.value, target.elts), strict=True):
            part = UNKNOWN if isinstance(value, Opaque) else Typed(value, typed.guess)
            others += self.bind_target(each.value if isinstance(each, ast.Starred) else each, part)
        return others

    def item_of(self, node: ast.expr, *, is_async: bool) -> Typed:
        """Evaluates what a loop runs over, and gives what it binds."""
        value, guess = self.evaluate(node)
        misuses.check_action(self, node, "async for" if is_async else "for")
        return Typed(operations.iterated(self.project, value, is_async=is_async), guess)

    def _lambda(self, node: ast.Lambda) -> Typed:
        names = frozenset(each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg))
        self.scope = Scope("expression", outer := self.scope, names)
        self.evaluate(node.body)
        self.scope = outer
        return UNKNOWN

    def _comprehension(self, node: ast.expr, loops: list[ast.comprehension], results: list[ast.expr]) -> Typed:
        outer = self.scope
        inner = Scope("expression", outer, frozenset(bound_names(each.target for each in loops)))
        for loop in loops:
            item = self.item_of(loop.iter, is_async=bool(loop.is_async))
            self.scope = inner
            self.bind_target(loop.target, item)
            for condition in loop.ifs:
                self.evaluate(condition)
        parts = [self.evaluate(each) for each in results]
        self.scope = outer
        items = [held(each.value) for each in parts]
        return _derived(operations.comprehended(node, items, is_async=any(each.is_async for each in loops)), parts)

    def _attribute(self, node: ast.Attribute, role: Role) -> Typed:
        owner = self.evaluate(node.value, "owner")
        misuses.check_attribute(self, node)
        if isinstance(owner.value, PyFunction) and (made := decorated_object(self.project, owner.value)):
            owner = Typed(made, owner.guess)
        if role != "callee" and is_read_as_something_else(self, node):
            literal = Guess("the literal may stand for what a tool makes of it")
            owner = owner._replace(guess=weaker(owner.guess, literal))
        if isinstance(member(self.project, held(owner.value), node.attr), Missing):
            owner = owner._replace(guess=weaker(owner.guess, guess_if_replaced(self, node.value)))
        value, guess = follow_attribute(self, node, owner)
        if value == UNKNOWN.value and node.attr not in self.inventory.patched:
            value, guess = described(self.project, held(owner.value), node.attr), owner.guess
            if not isinstance(value, Opaque):
                return Typed(value, guess)
        if isinstance(owner.value, Instance) and (method := self._inherited_method(owner.value, node.attr, value)):
            return Typed(method, owner.guess)
        # On the class, an annotated field is its default or a descriptor, as in `Order.total.desc()`.
        if isinstance(owner.value, (PyClass, PageClass)) and isinstance(value, (Builtin, Either)):
            return UNKNOWN
        value = released(value)
        return UNKNOWN if value == UNKNOWN.value else Typed(value, guess)

    def _inherited_method(self, owner: Instance, name: str, found: Value) -> BuiltinMethod | None:
        """The method that an instance has from a builtin container. A typed dict's key never hides one."""
        is_inherited = isinstance(found, External) or flavour(self.project, owner.cls) == "typeddict"
        view = as_builtin(self.project, owner) if is_inherited and name != "copy" else None
        return BuiltinMethod(view, name) if view and has_member(view.cls, name) else None

    def _subscript(self, node: ast.Subscript) -> Typed:
        value, guess = self.evaluate(node.value, "owner")
        is_generic = isinstance(value, PyClass) and bool(class_variables(self.project, value))
        before = self.is_in_annotation
        self.is_in_annotation = before or isinstance(value, (PyClass, External))
        self.evaluate(node.slice)
        self.is_in_annotation = before
        if isinstance(value, PyClass) and is_generic:
            misuses.check_type_arguments(self, node, value)
            return Typed(value, guess) if is_plainly_generic(self.project, value) else UNKNOWN
        if value == External("typing.Generic"):
            return Typed(value)
        misuses.check_action(self, node.value, "index")
        misuses.check_key(self, node)
        item = operations.indexed(self.project, value, node.slice)
        return UNKNOWN if isinstance(item, Opaque) else Typed(item, guess)

    def _call(self, node: ast.Call) -> Typed:
        callee, guess = self.evaluate(node.func, "callee")
        values = {value: self.evaluate(value) for value in (*node.args, *(each.value for each in node.keywords))}
        if callee == External("functools.partial"):
            record_partial(self, node, values)
        if isinstance(callee, External):
            return self._library_call(node, callee, [values[each] for each in node.args])
        if isinstance(callee, BuiltinMethod):
            return self._method_call(node, callee, guess, [values[each] for each in node.args])
        is_markdown_link = isinstance(node.func, ast.List) and len(node.func.elts) == 1  # as in `[till](till.md)`
        if not is_markdown_link:
            misuses.check_action(self, node.func, "call")
        for each in values:
            if isinstance(each, ast.Name):
                self.note_change(each)
        if isinstance(callee, PageInstance):
            method = page_member(self.project, callee, "__call__")
            callee = method.value if isinstance(method, Found) else callee
        arguments, shape = record_call(self, node, Typed(callee, guess), values)
        symbol = as_symbol(callee)
        if isinstance(symbol, Opaque):
            return Typed(symbol, guess)
        result = result_of_call(self.project, symbol, arguments, shape) if symbol else operations.page_result(callee)
        return Typed(released(self._specialised(node.func, callee, result)), guess)

    def _specialised(self, function: ast.expr, callee: Value, result: Symbol) -> Symbol:
        """A call's result, made more exact by how the callee is written: `Box[Item]()`, or a page's subclass."""
        if isinstance(function, ast.Subscript) and isinstance(callee, PyClass) and isinstance(result, Instance):
            stated = named_type(self, function)
            if isinstance(stated.value, Instance) and stated.value.cls == callee and not stated.doubt:
                return Instance(callee, result.is_exact, stated.value.arguments)
        owner = self.peek(function.value).value if isinstance(function, ast.Attribute) else None
        if isinstance(callee, PyFunction) and isinstance(owner, (PageClass, PageInstance, Super)):
            return as_own_subclass(result, callee, owner if isinstance(owner, PageClass) else owner.cls)
        return result

    def _method_call(self, node: ast.Call, method: BuiltinMethod, guess: Guess | None, given: list[Typed]) -> Typed:
        if method.name in CHANGES_IN_PLACE or method.name == "setdefault":
            self.note_change(node.func)
        owner = self.peek(node.func.value).value if isinstance(node.func, ast.Attribute) else None
        is_plain = not node.keywords and not any(isinstance(each, ast.Starred) for each in node.args)
        if isinstance(owner, Instance) and flavour(self.project, owner.cls) == "typeddict" and method.name == "get":
            stored = operations.value_of_key(self.project, owner, node.args[0]) if given else UNKNOWN.value
            result = either([held(stored), *(held(each.value) for each in given[1:])])
        else:
            result = method_result(method, [held(each.value) for each in given] if is_plain else None)
        return _derived(result, [Typed(method, guess), *given[1:]])

    def _library_call(self, node: ast.Call, callee: External, given: list[Typed]) -> Typed:
        name = library_name(callee)
        if name == "builtins.super" and not node.args and (method := self.scope.method()) and method.cls:
            is_on_instance = "self" in method.names
            guess = None if method.cls.bases else Guess("it may be a mixin")
            return Typed(Super(method.cls), guess) if is_on_instance else UNKNOWN
        if _TESTS_A_TYPE.fullmatch(name) and node.args:
            self.widen_root(node.args[0])
        if name == "typing.cast" and node.args:
            return named_type(self, node.args[0])
        result = library_result(self.project, callee, node, [each.value for each in given])
        if isinstance(result, Opaque):
            return Typed(Opaque(outside_package(callee.name.partition(".")[0])))
        return _derived(result, given)


def _one_of(parts: list[Typed]) -> Typed:
    return _derived(either(held(each.value) for each in parts), parts)


def _derived(value: Symbol, parts: Iterable[Typed]) -> Typed:
    """A value that is made of these parts, and so is no surer than any of those that are known."""
    if isinstance(value := bounded(value), Opaque):
        return UNKNOWN
    guesses = [each.guess for each in parts if not isinstance(each.value, Opaque)]
    return Typed(released(value), reduce(weaker, guesses, None))
