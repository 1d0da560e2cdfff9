"""Finds the values of an example's expressions, and records the names and calls in them."""

from __future__ import annotations

import ast
import builtins
from typing import Literal

from truedoc.analysis import python
from truedoc.analysis.examples.implied import implied
from truedoc.analysis.examples.inventory import Inventory, bound_names, last_name
from truedoc.analysis.examples.page_calls import page_signatures
from truedoc.analysis.examples.page_classes import page_member
from truedoc.analysis.examples.scope import VARYING, Binding, Scope
from truedoc.analysis.examples.uses import Argument, CallUse, NameUse, Setting, Unbound, Uses
from truedoc.analysis.examples.values import (
    UNKNOWN,
    UNTYPED,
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
from truedoc.analysis.python import Arguments, External, Instance, Opaque, PyClass, PyFunction, PyModule, Wrapped
from truedoc.analysis.python.symbols import library_name
from truedoc.analysis.snippets.python.shorthand import PLACEHOLDER
from truedoc.model.blocks import Block
from truedoc.model.document import Document
from truedoc.model.lookup import Found, Lookup, Missing, Unknown
from truedoc.model.project import Project
from truedoc.text import Fragment

Role = Literal["callee", "owner", "annotation", "value"]

DEEPEST = 60
_BUILTINS = frozenset(dir(builtins)) - {"_"} | {
    "display",
    "get_ipython",
    "reveal_type",
    "exit",
    "quit",
    "help",
    "__file__",
}
_MOST_NAMES_IN_REACH = 500
_NEARBY_SECTIONS = 3
_ON_THE_PAGE = Opaque("the page defines it")


class Evaluator:
    """The state of one pass over a page."""

    setting: Setting

    def __init__(self, project: Project, document: Document, inventory: Inventory) -> None:
        self.project = project
        self.document = document
        self.inventory = inventory
        self.uses = Uses(inventory=inventory)
        self.page = self.scope = Scope("page")
        self.stars: list[PyModule | None] = []
        """The modules that everything is imported from; None for one whose names aren't known."""
        self.section = 0
        self.tabs: tuple[Block, ...] = ()
        self.depth = 0

    def text(self, node: ast.expr) -> Fragment:
        """Of an attribute, only its last name."""
        text = self.setting.snippet.text_of(node)
        return text[-len(node.attr) :] if isinstance(node, ast.Attribute) else text

    def bind(self, name: str, typed: Typed, text: Fragment, *, is_import: bool = False) -> None:
        previous = self.scope.names.get(name)
        tab = self.tabs[0] if self.tabs else None
        has_rival = bool(
            tab and previous and (previous.has_rival or (previous.tab is not tab and previous.typed != typed))
        )
        typed = VARYING if name in self.inventory.shared else typed
        self.scope.names[name] = Binding(typed, text, is_import, self.section, tab, has_rival)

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
                return self._name(node, role)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Call():
                return self._call(node)
            case ast.Await():
                value, doubt = self.evaluate(node.value)
                if isinstance(value, Pending):
                    return Typed(value.result, doubt)
                return Typed(python.awaited(self.project, as_symbol(value) or UNTYPED), doubt)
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
        return Typed(python.iterated(self.project, as_symbol(typed.value) or UNTYPED, is_async=is_async), typed.doubt)

    def _subscript(self, node: ast.Subscript) -> Typed:
        value, doubt = self.evaluate(node.value, "owner")
        self.evaluate(node.slice)
        if isinstance(value, Wrapped) and value.kind == "iterable":
            is_index = isinstance(node.slice, ast.Constant | ast.UnaryOp)
            return Typed(value.inner, doubt) if is_index else UNKNOWN
        if isinstance(value, Instance) and not isinstance(node.slice, ast.Slice):
            method = python.member(self.project, value, "__getitem__")
            return (
                Typed(python.call_result(self.project, method.value), doubt) if isinstance(method, Found) else UNKNOWN
            )
        return Typed(value) if value == External("typing.Generic") else UNKNOWN

    def _name(self, node: ast.Name, role: Role) -> Typed:
        name = node.id
        for scope in self.scope.chain():
            if binding := scope.names.get(name):
                self.uses.bound_reads += not self.setting.is_inline
                return self._carried(name, binding)
            if name in scope.declared and scope.kind != "class":
                return UNKNOWN
        if PLACEHOLDER in name:
            return UNKNOWN
        typed = self._starred(name)
        if typed is None and name in _BUILTINS:
            return Typed(External(f"builtins.{name}"))
        if typed is None:
            if name not in self.inventory.globals and not self.setting.is_inline:
                self.note_unbound(name, self.text(node), role)
            is_the_pages = name in self.inventory.definitions or name in self.inventory.bindings
            may_be_foreign = name in self.inventory.globals and not python.is_own(self.project, name)
            is_implied = name == "self" or not (is_the_pages or (may_be_foreign and not self.setting.is_inline))
            typed = implied(self.project, self.document, name) if is_implied else None
        if typed is None or (role == "owner" and isinstance(typed.value, PyFunction)):
            return Typed(Opaque(f"the page doesn't say what `{name}` is"))
        if isinstance(typed.value, PyClass | PyFunction):
            found = Found(typed.value)
            self.uses.names.append(NameUse("name", name, self.text(node), found, None, self.setting, typed.doubt))
        return typed

    def note_unbound(self, name: str, text: Fragment, role: Role) -> None:
        scopes = [scope for scope in self.scope.chain() if len(scope.names) < _MOST_NAMES_IN_REACH]
        in_reach = tuple((other, binding.text) for scope in scopes for other, binding in scope.names.items())
        method = self.scope.method()
        self.uses.unbound.append(Unbound(name, text, role, in_reach, method.function if method else None, self.setting))

    def _starred(self, name: str) -> Typed | None:
        for module in reversed(self.stars):
            if module is None:
                return None if name in _BUILTINS else UNKNOWN
            exports = python.exported_names(self.project, module)
            answer = python.member(self.project, module, name) if exports is None or name in exports else None
            if isinstance(answer, Found):
                return Typed(python.value_of(self.project, answer.value))
            if isinstance(answer, Unknown) and name not in _BUILTINS:
                return UNKNOWN
        return None

    def _carried(self, name: str, binding: Binding) -> Typed:
        """A binding as seen from here, which may be another tab or section."""
        if (
            binding.tab
            and binding.tab not in self.tabs
            and (binding.has_rival or (self.tabs and not binding.is_import))
        ):
            return VARYING
        distance = self.section - binding.section
        if binding.is_import and (not self.setting.is_inline or isinstance(binding.typed.value, PyModule)):
            return binding.typed
        is_reused = self.inventory.bindings[name] > 1
        if (distance > _NEARBY_SECTIONS and not binding.is_import) or (
            is_reused and (distance or self.setting.is_inline)
        ):
            return binding.typed._replace(doubt=f"`{name}` may no longer be what an earlier example made it")
        return binding.typed

    def _attribute(self, node: ast.Attribute) -> Typed:
        unbound = len(self.uses.unbound)
        (owner, doubt), name = self.evaluate(node.value, "owner"), node.attr
        if isinstance(node.value, ast.Name) and len(self.uses.unbound) > unbound:
            self.uses.unbound[-1] = self.uses.unbound[-1]._replace(fitting=self._unread_with(name))
        if PLACEHOLDER in name:
            return UNKNOWN
        symbol = as_symbol(owner)
        answer: Lookup[Value] = Unknown(UNTYPED.reason)
        if isinstance(owner, PageClass | PageInstance | Super):
            answer = page_member(self.project, owner, name)
            if isinstance(answer, Missing) and isinstance(owner, PageInstance) and not owner.is_exact:
                doubt = doubt or f"the page may show only a part of `{owner.cls.node.name}`"
        elif symbol:
            answer = python.member(self.project, symbol, name)
        is_patched = name in self.inventory.patched
        is_added = name in self.inventory.own_attributes or name in self.inventory.definitions
        # A page that defines a method may be showing how to add it, or a subclass that has it.
        may_be_added = is_added and (symbol is None or doubt or (isinstance(owner, Instance) and not owner.is_exact))
        if isinstance(owner, Super) and not any(isinstance(each, PageClass) for each in owner.cls.bases):
            may_be_added = False
        if isinstance(answer, Missing) and (is_patched or may_be_added):
            answer = Unknown(f"the page itself sets, defines or tests for `{name}`")
        shown = Found(as_symbol(answer.value) or _ON_THE_PAGE) if isinstance(answer, Found) else answer
        is_ours = isinstance(owner, Opaque) and not (is_patched or is_added) and self._starts_in_project(node)
        if not isinstance(owner, External) and (is_ours or not self._is_a_mention(owner)):
            use = NameUse("attribute", name, self.text(node), shown, symbol, self.setting, doubt, is_ours)
            self.uses.names.append(use)
        if isinstance(owner, External):
            return Typed(External(f"{owner.name}.{name}"))
        if not isinstance(answer, Found) or is_patched:
            return Typed(owner) if isinstance(owner, Opaque) else UNKNOWN
        found = as_symbol(answer.value)
        if symbol is None and found and name in self.inventory.own_attributes and not isinstance(found, Instance):
            return UNKNOWN
        return Typed(python.value_of(self.project, found) if found else answer.value, doubt)

    def _is_a_mention(self, owner: Value) -> bool:
        """In a sentence, `shop.Cart.total()` is a reference to a name, and `thing.total()` says nothing."""
        code = self.setting.snippet.code.text
        is_bare = self.setting.is_inline and code.count("(") == 1 and code.rstrip().endswith("()")
        return (is_bare and isinstance(owner, PyModule | PyClass)) or (
            self.setting.is_inline and isinstance(owner, Opaque)
        )

    def _starts_in_project(self, node: ast.expr) -> bool:
        """Whether a chain of attributes and calls starts with something of the project's, or passes through `self`."""
        steps = 0
        while isinstance(node, ast.Attribute | ast.Call):
            node, steps = node.value if isinstance(node, ast.Attribute) else node.func, steps + 1
        if not isinstance(node, ast.Name) or steps < 2:
            return False
        binding = next((scope.names[node.id] for scope in self.scope.chain() if node.id in scope.names), None)
        typed = binding.typed if binding else implied(self.project, self.document, node.id)
        symbol = as_symbol(typed.value) if typed else None
        return node.id == "self" or bool(symbol and python.is_own(self.project, python.full_name(symbol)))

    def _unread_with(self, attribute: str) -> tuple[str, ...]:
        return tuple(
            name
            for scope in self.scope.chain()
            if len(scope.names) < _MOST_NAMES_IN_REACH
            for name, binding in scope.names.items()
            if isinstance(value := binding.typed.value, Instance)
            and not self.inventory.reads[name]
            and isinstance(python.member(self.project, value, attribute), Found)
        )

    def _call(self, node: ast.Call) -> Typed:
        callee, doubt = self.evaluate(node.func, "callee")
        for value in (*node.args, *(each.value for each in node.keywords)):
            self.evaluate(value)
        if isinstance(callee, External):
            return self._library_call(node, callee)
        if isinstance(callee, PageInstance) and isinstance(
            call := page_member(self.project, callee, "__call__"), Found
        ):
            callee = call.value
        symbol = as_symbol(callee)
        arguments, shape = self._arguments(node)
        if symbol:
            answer = python.check_call(self.project, symbol, shape)
        else:
            found = page_signatures(self.project, callee)
            answer = Found(python.bind(found.value, shape)) if isinstance(found, Found) else found
        if not (self.setting.is_inline and isinstance(callee, Opaque)):
            name = last_name(node.func)
            self.uses.calls.append(CallUse(name, self.text(node.func), symbol, arguments, answer, self.setting, doubt))
        if symbol:
            return Typed(callee if isinstance(callee, Opaque) else python.call_result(self.project, symbol), doubt)
        function = callee.function if isinstance(callee, PageMethod) else callee
        if isinstance(function, PageFunction):
            is_async = isinstance(function.node, ast.AsyncFunctionDef)
            return Typed(Pending(function.returns) if is_async else function.returns, doubt)
        return Typed(PageInstance(callee), doubt) if isinstance(callee, PageClass) else UNKNOWN

    def _library_call(self, node: ast.Call, callee: External) -> Typed:
        name = library_name(callee)
        if name == "builtins.super" and not node.args and (method := self.scope.method()) and method.cls:
            is_on_instance = "self" in method.names
            return (
                Typed(Super(method.cls), "" if method.cls.bases else "it may be a mixin") if is_on_instance else UNKNOWN
            )
        if name in ("builtins.isinstance", "builtins.issubclass", "builtins.setattr", "builtins.type") and node.args:
            self.widen(node.args[0])
        return Typed(Opaque(f"`{callee.name.partition('.')[0]}` is not one of the project's packages"))

    def widen(self, node: ast.expr) -> None:
        """Forgets the type of something that the example tests or changes."""
        while isinstance(node, ast.Attribute):
            node = node.value
        if isinstance(node, ast.Name):
            scope = next((each for each in self.scope.chain() if node.id in each.names), None)
            if scope and not scope.names[node.id].is_import:
                scope.forget([node.id])

    def _arguments(self, node: ast.Call) -> tuple[tuple[Argument, ...], Arguments]:
        snippet = self.setting.snippet
        is_abridged = snippet.is_abridged(node) and self._elides_arguments(node)
        starred = [index for index, each in enumerate(node.args) if isinstance(each, ast.Starred)]
        # In a sentence, `Cart.add(sku)` may as well be about an instance, and arguments are left out freely.
        is_loose = is_abridged or self.setting.is_inline
        placed = [] if is_abridged else node.args[: starred[0]] if starred else node.args
        if self.setting.is_inline and isinstance(node.func, ast.Attribute) and last_name(node.func.value)[:1].isupper():
            placed = []
        # `Gift(Item)` in a sentence is as likely the head of a class.
        if self.setting.is_inline and placed and last_name(placed[0])[:1].isupper():
            placed = []
        arguments = [Argument(index, snippet.location(each), each) for index, each in enumerate(placed)]
        named = [each for each in node.keywords if each.arg and PLACEHOLDER not in each.arg]
        arguments += [Argument(each.arg or "", snippet.name_location(each), each.value) for each in named]
        keywords = tuple(each.arg or "" for each in named)
        shape = Arguments(len(placed), keywords, is_loose or bool(starred), is_loose or len(named) < len(node.keywords))
        return tuple(arguments), shape

    def _elides_arguments(self, node: ast.Call) -> bool:
        """Whether a `...` or placeholder stands among the arguments, rather than inside one of them."""
        snippet = self.setting.snippet
        if any(isinstance(each, ast.Name) and PLACEHOLDER in each.id for each in node.args):
            return True
        values = [each for each in node.args if not (isinstance(each, ast.Constant) and each.value is ...)]
        whole = snippet.text_of(node)
        position = snippet.text_of(node.func).end
        between = []
        texts = [*map(snippet.text_of, values), *map(snippet.text_of, node.keywords)]
        for start, end in sorted((text.start, text.end) for text in texts):
            between.append(whole.source.text[position:start])
            position = end
        between.append(whole.source.text[position : whole.end])
        gaps = [line for gap in between for line in (_without_prompts(gap) if snippet.is_session else [gap])]
        return any("..." in gap or "…" in gap or "<" in gap for gap in gaps)

    def annotated(self, node: ast.expr | None) -> Typed:
        """A value of the type that an annotation names."""
        match node:
            case None:
                return UNKNOWN
            case ast.Constant(str(name)) if name.isidentifier():
                return self._quoted_type(name, self.text(node))
            case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
                return self.annotated(inner) if not isinstance(inner, ast.BinOp) else self.evaluate(inner)
            case ast.Subscript(head, inner) if last_name(head) == "Optional":
                self.evaluate(head, "annotation")
                return self.annotated(inner)
            case ast.Subscript(head, inner) if last_name(head) in ("list", "List", "Sequence", "Iterable", "Iterator"):
                self.evaluate(head, "annotation")
                value, doubt = self.annotated(inner)
                return Typed(Wrapped("iterable", as_symbol(value) or UNTYPED), doubt)
        return _instance_of(self.evaluate(node, "annotation"))

    def _quoted_type(self, name: str, quoted: Fragment) -> Typed:
        binding = next((scope.names[name] for scope in self.scope.chain() if name in scope.names), None)
        is_known = name in _BUILTINS or name in self.inventory.globals or name in self.inventory.definitions
        if not binding and not is_known and not self.stars and len(quoted) == len(name) + 2:
            self.note_unbound(name, quoted[1:-1], "annotation")
        return _instance_of(binding.typed) if binding else UNKNOWN


def _instance_of(typed: Typed) -> Typed:
    if isinstance(typed.value, PyClass):
        return Typed(Instance(typed.value, is_exact=False), typed.doubt)
    return Typed(PageInstance(typed.value, False), typed.doubt) if isinstance(typed.value, PageClass) else UNKNOWN


def _without_prompts(text: str) -> list[str]:
    first, *rest = text.split("\n")
    return [first, *(line.lstrip(' \t>"').removeprefix("...") for line in rest)]
