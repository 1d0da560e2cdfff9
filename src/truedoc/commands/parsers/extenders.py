"""Finds the code that adds to a parser or a registry merely by being imported.

Imports are followed only when a name is used, so such code is found by its text instead.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable

from truedoc.commands.parsers.importer import Importer
from truedoc.commands.parsers.module_texts import command_modules, extending_modules, modules_with, tree_of
from truedoc.evaluation.machine import Definition
from truedoc.evaluation.values import Call, Class, Frame, Function, Instance, Lazy, Module, Table, Value, force
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import all_nodes, last_name, node_text, syntax_tree
from truedoc.text.obstacles import placed

_MAX_EXTENDERS = 300
_MAX_SUBCLASS_MODULES = 60
_LOADS_PLUGINS = r"entry_points|pluggy|stevedore|spec_from_file_location"
_CHANGES = r"(?:\[[^\n=]*\] *=(?!=)| *[+|]=|\.(?:append|add|extend|insert|update|setdefault)\()"


class Extenders(Importer):
    def __init__(self, project: Project, path: str, steps: int, *, is_scouting: bool) -> None:
        super().__init__(project, path, steps, is_scouting=is_scouting)
        self._extended: set[str] = set()
        self._filled: set[Table] = set()
        self._waiting: dict[Module, list[tuple[Definition, Lazy]]] = {}
        """The definitions that are put off until something uses them."""

    def definition(self, node: Definition, frame: Frame, define: Callable[[], Value]) -> Value:
        """The value of a `def` or `class`.

        Classes and decorated ones wait until used, unless they may register a command.
        """
        may_register = node.decorator_list and (frame.module in self._about_commands or frame.function)
        if may_register or (not node.decorator_list and not isinstance(node, ast.ClassDef)):
            return define()
        waiting = Lazy(define)
        self._waiting.setdefault(frame.module, []).append((node, waiting))
        return waiting

    def modules_beside(self, home: Module, word: str, pattern: str = "") -> list[Module]:
        tree = tree_of(home.name, home.path)
        paths = modules_with(self.project, *tree, word, pattern)
        self.spend(len(paths))
        return [self._module(tree.module_name(path), path) for path in paths]

    def load_extenders(self, home: Module | None) -> None:
        if home is None or not home.name or home.path in self._extended:
            return
        self._extended.add(home.path)
        parsers = [name for name, value in home.names.items() if isinstance(value, Instance) and value.native]
        functions = [name for name, value in home.names.items() if isinstance(value, Function)]
        if not parsers:
            return
        tree = tree_of(home.name, home.path)
        extenders = extending_modules(self.project, *tree, home.name, "|".join(parsers), "|".join(functions))
        if len(extenders) > _MAX_EXTENDERS:
            self.caveats.doubt = "too many modules may extend it"
        for path in extenders[:_MAX_EXTENDERS]:
            self.start_module(self._module(tree.module_name(path), path))

    def load_subclasses(self, cls: Class) -> bool:
        home, name = cls.frame.module, cls.node.name
        others = self.modules_beside(home, name, rf"\bclass \w+[^:\n]*\([^)]*\b{name}\b|\b{name} as ")
        if len(others) > _MAX_SUBCLASS_MODULES:
            return False
        if self._is_scouting and not any(each in self._about_commands for each in (home, *others)):
            self._has_passed_over = True
            return False
        is_complete = True
        for module in dict.fromkeys((home, *others)):
            self.start_module(module)
            is_complete &= f"{name} as " not in module.text and bool(module.names)
            self._define_users(module, {name})
        may_load_plugins = any(re.search(_LOADS_PLUGINS, each.text) for each in self._about_commands)
        return is_complete and not may_load_plugins

    def load_entries(self, table: Table) -> None:
        """Evaluates the definitions that may add to a registry.

        Beside its own module, only those about commands are read, since a registry of models would take too long.
        """
        if table in self._filled or (self._is_scouting and table.module not in self._about_commands):
            return
        # This also stops a definition that reads the registry to which it adds.
        self._filled.add(table)
        registrars = self._registrars(table)
        self._define_users(table.module, registrars)
        if self._is_scouting or table.module.is_main or table.module is self.importing:
            # More definitions may follow, or a parser come in sight.
            self._filled.discard(table)
            return
        for module in self._command_modules(table.module):
            if any(name in module.text for name in registrars) and _registers(registrars, module.text):
                self.start_module(module)
                self._define_users(module, registrars)

    def _command_modules(self, home: Module) -> list[Module]:
        tree = tree_of(home.name, home.path)
        paths = command_modules(self.project, *tree)[:_MAX_EXTENDERS]
        self.spend(len(paths))
        return [self._module(tree.module_name(path), path) for path in paths]

    def _registrars(self, table: Table) -> set[str]:
        """The names through which other code may add to a registry.

        Those are its own name, and the functions, classes and variables of its module that use it.
        """
        module, found = table.module, {table.name}
        tree = syntax_tree(self.project, module.path)
        if tree is None or module.source is None:
            return found
        for node in tree.body:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and table.name in node_text(module.source, node):
                found.add(node.name)
            elif isinstance(node, ast.Assign) and _names_in([node.value]) & found:
                found |= _names_in(node.targets)
        self.spend(len(tree.body))
        return found

    def _define_users(self, module: Module, names: set[str]) -> None:
        """Evaluates the waiting definitions that have one of these names in a base class or a decorator.

        Each such definition adds its own name, so that its subclasses are evaluated too.
        """
        names = set(names)
        for node, waiting in list(self._waiting.get(module, ())):
            self.spend()
            heading = [*node.decorator_list, *getattr(node, "bases", ())]
            if _names_in(heading) & names:
                names.add(node.name)
                force(waiting)

    def why_open(self, table: Table) -> str | None:
        home, name = table.module, table.name
        if home.is_main:
            return None
        # What the module does to it at its top level has been followed.
        in_home = re.search(rf"(?m)^[ \t].*\b{name}{_CHANGES}", home.text)
        if in_home:
            line = home.text.count("\n", 0, in_home.start()) + 1
            return placed(f"they come from `{name}`, which other code may fill", home.path, line)
        others = self.modules_beside(home, name, rf"\b{name}{_CHANGES}")
        changer = next((each for each in others if each is not home), None)
        return f"they come from `{name}`, to which `{changer.path}` adds" if changer else None

    def is_filled_by_name(self, table: Table) -> bool:
        if re.search(_LOADS_PLUGINS, table.module.text):
            return False
        is_named = False
        for name in sorted(self._registrars(table)):
            opening = rf"{name}(?:\.\w+)?[(\[]\s*(?:\w+=)?"
            # As a decorator or a base class, or in a loop at the top level, it may take the name from anywhere.
            unnamed = rf"@(?:\w+\.)*(?!{opening}[\"']){name}\b|\nclass \w+\((?:\w+\.)*{name}\)"
            unnamed += rf"|\nfor .*:\n(?: .*\n){{0,5}}? .*\b{name}\b"
            if self.modules_beside(table.module, name, unnamed):
                return False
            named = rf"{opening}[\"']|\({name}, \w+=[\"']"
            is_named = is_named or bool(self.modules_beside(table.module, name, named))
        return is_named

    def call_hook_implementations(self, name: str, call: Call) -> None:
        """Calls the project's own functions that implement a hook of pluggy, as `manager.hook.NAME(...)` does."""
        for module in self.modules_beside(call.module, f"def {name}(", "hookimpl")[:_MAX_EXTENDERS]:
            self.start_module(module)
            if isinstance(function := force(module.names.get(name)), Function):
                with self.perhaps():
                    # An implementation takes only the keywords that it declares.
                    self.call(function, call._replace(args=[]))


def _registers(registrars: set[str], text: str) -> bool:
    """Whether a module's top level uses one of these names as a decorator, a base class or the start of a statement."""
    return bool(re.search(rf"(?m)^(?:@|class \w+\([^)]*?)?(?:\w+\.)*\b(?:{'|'.join(sorted(registrars))})\b", text))


def _names_in(expressions: list[ast.expr]) -> set[str]:
    nodes = [node for each in expressions for node in all_nodes(each)]
    return {last_name(each) for each in nodes if isinstance(each, (ast.Name, ast.Attribute))}
