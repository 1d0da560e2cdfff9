"""Finds the values of an example's expressions, and records the names and calls in them."""

from __future__ import annotations

import ast

from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.examples.arguments import arguments_of
from truedoc.examples.guesses import Guess, bare_reason, weaker
from truedoc.examples.inventory import bound_names, first_name, last_name
from truedoc.examples.names import Names, Role
from truedoc.examples.overloads import result_of_overload
from truedoc.examples.page_calls import page_signatures
from truedoc.examples.page_classes import page_member
from truedoc.examples.scope import Scope
from truedoc.examples.uses import CallUse, NameUse
from truedoc.examples.values import (
    UNKNOWN,
    PageClass,
    PageFunction,
    PageInstance,
    PageMethod,
    Pending,
    Super,
    Typed,
    Value,
    as_symbol,
)
from truedoc.examples.variables import instance_in_the_docs, makers_of
from truedoc.python.binding import bind
from truedoc.python.calls import check_call
from truedoc.python.inference import awaited, call_result, iterated, member, value_of
from truedoc.python.instances import instance_named_like
from truedoc.python.symbols import (
    UNTYPED,
    External,
    Instance,
    Opaque,
    PyClass,
    PyFunction,
    PyModule,
    Wrapped,
    library_name,
)
from truedoc.snippets.python.shorthand import PLACEHOLDER

DEEPEST = 60
_ON_THE_PAGE = Opaque("the page defines it")


class Evaluator(Names):
    def evaluate(self, node: ast.expr, role: Role = "value") -> Typed:
        if self.depth > DEEPEST or isinstance(node, ast.Constant):
            return UNKNOWN
        self.depth += 1
        typed = self._evaluate(node, role)
        self.depth -= 1
        return typed

    def _evaluate(self, node: ast.expr, role: Role) -> Typed:
        match node:
            case ast.Name():
                return self.look_up(node, role)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Call():
                return self._call(node)
            case ast.Await():
                value, guess = self.evaluate(node.value)
                if isinstance(value, Pending):
                    return Typed(value.result, guess)
                return Typed(awaited(self.project, as_symbol(value) or UNTYPED), guess)
            case ast.NamedExpr():
                typed = self.evaluate(node.value)
                inner, self.scope = self.scope, next(each for each in self.scope.chain() if each.kind != "expression")
                self.bind(node.target.id, typed, self.text(node.target))
                self.scope = inner
                return typed
            case ast.Subscript():
                return self._subscript(node)
            case ast.IfExp():
                self.evaluate(node.test)
                either, other = self.evaluate(node.body), self.evaluate(node.orelse)
                return either if either == other else UNKNOWN
            case ast.Lambda():
                names = frozenset(each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg))
                self.scope = Scope("expression", outer := self.scope, names)
                self.evaluate(node.body)
                self.scope = outer
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
                self._comprehension(node.generators, [node.elt])
            case ast.DictComp():
                self._comprehension(node.generators, [node.key, node.value])
            case _:
                for child in ast.iter_child_nodes(node):
                    if isinstance(child, ast.expr):
                        self.evaluate(child)
        return UNKNOWN

    def _comprehension(self, loops: list[ast.comprehension], results: list[ast.expr]) -> None:
        outer = self.scope
        inner = Scope("expression", outer, frozenset(bound_names(each.target for each in loops)))
        for loop in loops:
            item = self.item_of(self.evaluate(loop.iter), is_async=bool(loop.is_async))
            self.scope = inner
            if isinstance(loop.target, ast.Name):
                self.bind(loop.target.id, item, self.text(loop.target))
            for condition in loop.ifs:
                self.evaluate(condition)
        for result in results:
            self.evaluate(result)
        self.scope = outer

    def item_of(self, typed: Typed, *, is_async: bool) -> Typed:
        return Typed(iterated(self.project, as_symbol(typed.value) or UNTYPED, is_async=is_async), typed.guess)

    def _subscript(self, node: ast.Subscript) -> Typed:
        value, guess = self.evaluate(node.value, "owner")
        self.evaluate(node.slice)
        if isinstance(value, Wrapped) and value.kind == "iterable":
            is_index = isinstance(node.slice, (ast.Constant, ast.UnaryOp))
            return Typed(value.inner, guess) if is_index else UNKNOWN
        if isinstance(value, Instance) and not isinstance(node.slice, ast.Slice):
            method = member(self.project, value, "__getitem__")
            return Typed(call_result(self.project, method.value), guess) if isinstance(method, Found) else UNKNOWN
        return Typed(value) if value == External("typing.Generic") else UNKNOWN

    def _attribute(self, node: ast.Attribute) -> Typed:
        unbound = len(self.uses.unbound)
        (owner, guess), name = self.evaluate(node.value, "owner"), node.attr
        if isinstance(node.value, ast.Name) and len(self.uses.unbound) > unbound:
            self.uses.unbound[-1] = self.uses.unbound[-1]._replace(fitting=self.unread_with(name))
        if PLACEHOLDER in name:
            return UNKNOWN
        answer = self._member(owner, name)
        if isinstance(answer, Missing) and isinstance(owner, PyModule) and isinstance(node.value, ast.Name):
            owner, guess = self._module_or_variable(node.value.id, owner, guess, name)
            answer = self._member(owner, name)
        if isinstance(answer, Missing) and isinstance(owner, PageInstance) and not owner.is_exact:
            guess = weaker(guess, Guess(f"the page may show only a part of `{owner.cls.node.name}`"))
        symbol = as_symbol(owner)
        is_patched = name in self.inventory.patched
        # A page that defines a method may be showing how to add it, or a subclass that has it.
        is_added = name in self.inventory.own_attributes or name in self.inventory.definitions
        if isinstance(answer, Missing) and (is_patched or (is_added and _page_may_extend(owner, guess))):
            answer = Unknown(f"the page itself sets, defines or tests for `{name}`")
        shown = Found(as_symbol(answer.value) or _ON_THE_PAGE) if isinstance(answer, Found) else answer
        is_ours = isinstance(owner, Opaque) and not (is_patched or is_added) and self.starts_in_project(node)
        if not isinstance(owner, External) and (is_ours or not self._is_a_mention(owner)):
            use = NameUse(
                "attribute",
                name,
                self.text(node),
                shown,
                owner=symbol,
                setting=self.setting,
                guess=guess,
                is_via_project=is_ours,
            )
            self.uses.names.append(use)
        if isinstance(owner, External):
            return Typed(External(f"{owner.name}.{name}"))
        if not isinstance(answer, Found) or is_patched:
            return Typed(owner) if isinstance(owner, Opaque) else UNKNOWN
        found = as_symbol(answer.value)
        if symbol is None and found and name in self.inventory.own_attributes and not isinstance(found, Instance):
            return UNKNOWN
        return Typed(value_of(self.project, found) if found else answer.value, guess)

    def _module_or_variable(self, name: str, module: PyModule, guess: Guess | None, lacked: str) -> Typed:
        """The best reading of a name that seemed to be a module's, until it was asked for what the module lacks."""
        if self.is_imported_here(name) or lacked[:1].isupper():
            return Typed(module, guess)
        variable = Guess(f"`{name}` may be a variable that is named like the module")
        if instance := instance_in_the_docs(self.project, module, name, lacked):
            return Typed(instance, variable)
        is_implied = name not in self.inventory.globals
        if is_implied and (makers_of(self.project, name) or instance_named_like(self.project, module, lacked)):
            return Typed(module, variable)
        return Typed(module, guess)

    def _member(self, owner: Value, name: str) -> Lookup[Value]:
        if isinstance(owner, (PageClass, PageInstance, Super)):
            return page_member(self.project, owner, name)
        symbol = as_symbol(owner)
        return member(self.project, symbol, name) if symbol else Unknown(UNTYPED.reason)

    def _is_a_mention(self, owner: Value) -> bool:
        """Whether inline code makes no claim about an attribute.

        In a sentence, `shop.Cart.total()` is a reference to a name, and `thing.total()` says nothing.
        """
        code = self.setting.snippet.code.text
        is_bare = self.setting.is_inline and code.count("(") == 1 and code.rstrip().endswith("()")
        return (is_bare and isinstance(owner, (PyModule, PyClass))) or (
            self.setting.is_inline and isinstance(owner, Opaque)
        )

    def _call(self, node: ast.Call) -> Typed:
        callee, guess = self.evaluate(node.func, "callee")
        for value in (*node.args, *(each.value for each in node.keywords)):
            self.evaluate(value)
        if isinstance(callee, External):
            return self._library_call(node, callee)
        if isinstance(callee, PageInstance) and isinstance(
            call := page_member(self.project, callee, "__call__"), Found
        ):
            callee = call.value
        symbol = as_symbol(callee)
        arguments, shape = arguments_of(self.setting, node)
        if symbol:
            answer = check_call(self.project, symbol, shape)
        else:
            found = page_signatures(self.project, callee)
            answer = Found(bind(found.value, shape)) if isinstance(found, Found) else found
        if not (self.setting.is_inline and isinstance(callee, Opaque)):
            name, text = last_name(node.func), self.text(node.func)
            root = first_name(node.func)
            self.uses.calls.append(CallUse(name, text, symbol, arguments, answer, self.setting, guess, root))
        if isinstance(callee, PyFunction) and (result := result_of_overload(self.project, callee, arguments, shape)):
            return Typed(result, guess)
        if symbol:
            return Typed(callee if isinstance(callee, Opaque) else call_result(self.project, symbol), guess)
        function = callee.function if isinstance(callee, PageMethod) else callee
        if isinstance(function, PageFunction):
            is_async = isinstance(function.node, ast.AsyncFunctionDef)
            return Typed(Pending(function.returns) if is_async else function.returns, guess)
        return Typed(PageInstance(callee), guess) if isinstance(callee, PageClass) else UNKNOWN

    def _library_call(self, node: ast.Call, callee: External) -> Typed:
        name = library_name(callee)
        if name == "builtins.super" and not node.args and (method := self.scope.method()) and method.cls:
            is_on_instance = "self" in method.names
            guess = None if method.cls.bases else Guess("it may be a mixin")
            return Typed(Super(method.cls), guess) if is_on_instance else UNKNOWN
        if name in ("builtins.isinstance", "builtins.issubclass", "builtins.setattr", "builtins.type") and node.args:
            self.widen(node.args[0])
        return Typed(Opaque(f"`{callee.name.partition('.')[0]}` is not one of the project's packages"))


def _page_may_extend(owner: Value, guess: Guess | None) -> bool:
    """Whether a member that the page defines somewhere may belong to this owner."""
    if isinstance(owner, Super) and not any(isinstance(each, PageClass) for each in owner.cls.bases):
        return False
    return as_symbol(owner) is None or bool(bare_reason(guess)) or (isinstance(owner, Instance) and not owner.is_exact)
