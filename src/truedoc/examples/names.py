"""Binds and looks up the names of a page."""

from __future__ import annotations

import ast

from truedoc.context.lexicon.attributions import COMPARES_LIBRARIES, SHOWS_ANOTHERS_WAY
from truedoc.document.blocks import Block
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Found, Unknown
from truedoc.examples.conventions import conventional
from truedoc.examples.guesses import Guess, weaker
from truedoc.examples.implied import implied
from truedoc.examples.inventory import Inventory
from truedoc.examples.scope import VARYING, Binding, Scope
from truedoc.examples.uses import NameUse, Role, Setting, Unbound, Uses
from truedoc.examples.values import UNKNOWN, Typed, Value, as_symbol
from truedoc.python.inference import member, value_of
from truedoc.python.modules import is_own
from truedoc.python.names import exported_names
from truedoc.python.symbols import External, Instance, Opaque, PyClass, PyFunction, PyModule, full_name
from truedoc.queries.project import Project
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.syntax.python.standard_names import BUILTIN_NAMES, RECEIVERS
from truedoc.text import Fragment

BUILTINS = BUILTIN_NAMES | {"display", "get_ipython", "reveal_type", "__file__"}
_MOST_NAMES_IN_REACH = 500
_NEARBY_SECTIONS = 3


class Names:
    """The first layer of a pass over a page: its scopes, and what each name means. `Tracker` builds on it."""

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
        self._kinds: dict[str, set[Value]] = {}

    def text(self, node: ast.expr) -> Fragment:
        """An expression's text in the page; for an attribute, only its last name."""
        text = self.setting.snippet.text_of(node)
        return text[-len(node.attr) :] if isinstance(node, ast.Attribute) else text

    def bind(self, name: str, typed: Typed, text: Fragment, *, is_import: bool = False) -> None:
        previous = self.scope.names.get(name)
        tab = self.tabs[0] if self.tabs else None
        has_rival = False
        if tab and previous:
            has_rival = previous.has_rival or (previous.tab is not tab and previous.typed != typed)
        self._kinds.setdefault(name, set()).add(typed.value.cls if isinstance(typed.value, Instance) else typed.value)
        typed = VARYING if name in self.inventory.shared else typed
        self.scope.names[name] = Binding(typed, text, is_import, self.section, tab, has_rival, self.setting.snippet)

    def look_up(self, node: ast.Name, role: Role) -> Typed:
        """What a name means here. One that nothing binds is recorded, and then guessed at."""
        name = node.id
        for scope in self.scope.chain():
            if binding := scope.names.get(name):
                if not self.setting.is_inline:
                    self.uses.bound_reads += 1
                elif role == "owner" and isinstance(binding.typed.value, PyFunction):
                    return Typed(Opaque(f"in a sentence, `{name}` may be what that function gives"))
                if _is_bare_parameter(scope, name, binding):
                    return self._usual_variable(name) or binding.typed
                return self._carried(name, binding)
            if name in scope.declared and scope.kind != "class":
                return UNKNOWN
        if PLACEHOLDER in name:
            return UNKNOWN
        typed = self._starred(name)
        if typed is None and name in BUILTINS:
            return Typed(External(f"builtins.{name}"))
        if typed is None:
            if name not in self.inventory.globals and not self.setting.is_inline:
                self.note_unbound(name, node, self.text(node), role)
            typed = self._guessed(name)
        if typed is None or (role == "owner" and isinstance(typed.value, PyFunction)):
            return Typed(Opaque(f"the page doesn't say what `{name}` is"))
        if isinstance(typed.value, (PyClass, PyFunction)):
            found = Found(typed.value)
            self.uses.names.append(
                NameUse("name", name, self.text(node), found, owner=None, setting=self.setting, guess=typed.guess)
            )
        return typed

    def _guessed(self, name: str) -> Typed | None:
        """What a name most likely means that has no binding in reach."""
        if name == "self":
            return implied(self.project, self.document, name)
        is_the_pages = name in self.inventory.definitions or name in self.inventory.bindings
        may_be_foreign = name in self.inventory.globals and not is_own(self.project, name)
        if is_the_pages or (may_be_foreign and not self.setting.is_inline):
            return self._usual_variable(name)
        typed = implied(self.project, self.document, name)
        if typed is None and name != "cls":
            return conventional(self.project, self.document, name)
        return typed

    def _usual_variable(self, name: str) -> Typed | None:
        """The object that the docs commonly keep under a name. It is never a class, which the page would import."""
        # A script's names are its own, whatever the pages mean by them.
        is_free = name not in RECEIVERS and self.document.page.kind != "script"
        typed = conventional(self.project, self.document, name) if is_free else None
        return typed if typed and isinstance(typed.value, Instance) else None

    def note_unbound(self, name: str, node: ast.expr, text: Fragment, role: Role) -> None:
        """Records a read of a name that nothing binds, with the names that are in reach of it."""
        scopes = [scope for scope in self.scope.chain() if len(scope.names) < _MOST_NAMES_IN_REACH]
        in_reach = tuple((other, binding.text) for scope in scopes for other, binding in scope.names.items())
        method = self.scope.method()
        function = method.function if method else None
        self.uses.unbound.append(Unbound(name, node, text, role, in_reach, function, self.setting))

    def _starred(self, name: str) -> Typed | None:
        """What the star imports so far give for a name. None where they surely don't bind it."""
        for module in reversed(self.stars):
            if module is None:
                return None if name in BUILTINS else UNKNOWN
            exports = exported_names(self.project, module)
            answer = member(self.project, module, name) if exports is None or name in exports else None
            if isinstance(answer, Found):
                return Typed(value_of(self.project, answer.value))
            if isinstance(answer, Unknown) and name not in BUILTINS:
                return UNKNOWN
        return None

    def _carried(self, name: str, binding: Binding) -> Typed:
        """The value of a binding, with the doubt that comes from reading it in another block, section or tab."""
        is_from_another_tab = binding.tab and binding.tab not in self.tabs
        if is_from_another_tab and (binding.has_rival or (self.tabs and not binding.is_import)):
            return VARYING
        if binding.snippet is self.setting.snippet:
            return binding.typed
        return binding.typed._replace(guess=weaker(binding.typed.guess, self._guess_from_earlier(name, binding)))

    def _guess_from_earlier(self, name: str, binding: Binding) -> Guess | None:
        """How sure it is that a name still means what an earlier block made it. An import holds for the whole page."""
        distance, is_inline = self.section - binding.section, self.setting.is_inline
        kinds = self._kinds.get(name, ())
        if distance and sum(isinstance(each, PyModule) for each in kinds) > 1:
            return Guess(f"the page imports several modules as `{name}`")
        if binding.is_import and not is_inline:
            return None
        if binding.is_import and isinstance(binding.typed.value, PyModule):
            return Guess(f"`{name}` in a sentence may be something else", "the page imports it")
        reason = f"`{name}` may no longer be what an earlier example made it"
        is_distant = distance > _NEARBY_SECTIONS and not binding.is_import
        is_reused = len(kinds) > 1 and bool(distance or is_inline)
        if is_distant or is_reused or (not binding.is_import and self._is_for_another_file(binding)):
            return Guess(reason)
        if distance and not binding.is_import and self._may_show_another_library():
            return Guess(f"the section compares libraries, so `{name}` may be another's")
        return Guess(reason, "the page has bound it to nothing else since")

    def _may_show_another_library(self) -> bool:
        """Whether the heading or the paragraph above the block sets the project beside another library."""
        block = self.setting.block
        lead = outline(self.project, self.document).lead_in(block) if block else None
        if lead and SHOWS_ANOTHERS_WAY.search(lead.text.text):
            return True
        return bool(COMPARES_LIBRARIES.search(self.document.headings[self.section - 1].plain))

    def _is_for_another_file(self, binding: Binding) -> bool:
        """Whether the two blocks have the names of different files for their titles."""
        there, here = binding.snippet.piece.file if binding.snippet else "", self.setting.snippet.piece.file
        return there != here and there.endswith(".py") and here.endswith(".py")

    def is_bound_here(self, name: str) -> bool:
        """Whether the current block binds the name itself."""
        binding = self.scope.nearest_binding(name)
        return binding is not None and binding.snippet is self.setting.snippet

    def starts_in_project(self, node: ast.expr) -> bool:
        """Whether a chain of attributes and calls starts with something of the project's, or passes through `self`."""
        steps = 0
        while isinstance(node, (ast.Attribute, ast.Call)):
            node, steps = node.value if isinstance(node, ast.Attribute) else node.func, steps + 1
        if not isinstance(node, ast.Name) or steps < 2:
            return False
        binding = self.scope.nearest_binding(node.id)
        typed = binding.typed if binding else implied(self.project, self.document, node.id)
        if typed is None or typed == UNKNOWN:
            typed = self._usual_variable(node.id)
        symbol = as_symbol(typed.value) if typed else None
        return node.id == "self" or bool(symbol and is_own(self.project, full_name(symbol)))

    def unread_with(self, attribute: str) -> tuple[str, ...]:
        """The variables in reach that have this attribute, and that the page never reads."""
        return tuple(
            name
            for scope in self.scope.chain()
            if len(scope.names) < _MOST_NAMES_IN_REACH
            for name, binding in scope.names.items()
            if isinstance(value := binding.typed.value, Instance)
            and not self.inventory.reads[name]
            and isinstance(member(self.project, value, attribute), Found)
        )


def _is_bare_parameter(scope: Scope, name: str, binding: Binding) -> bool:
    """Whether it is a parameter with no annotation and no default, which the body neither rebinds nor tests."""
    if scope.kind != "function" or scope.function is None or name in scope.declared or binding.typed != UNKNOWN:
        return False
    written = scope.function.args
    positional = [*written.posonlyargs, *written.args]
    required = positional[: len(positional) - len(written.defaults)]
    return any(each.arg == name and not each.annotation for each in required)
