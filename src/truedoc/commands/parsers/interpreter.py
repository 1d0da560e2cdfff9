"""Puts the evaluator together: its parts, the command-line libraries, and the modules of one program."""

from __future__ import annotations

import ast
import posixpath
import sys
from collections.abc import Callable

from truedoc.commands.parsers.extenders import extending_modules
from truedoc.commands.parsers.frameworks.libraries import INITIALISERS, LIBRARIES, STAND_INS, library_name
from truedoc.evaluation import expressions, objects, standard, statements
from truedoc.evaluation.machine import Jump, Machine, PathEnds
from truedoc.evaluation.values import (
    ABSENT,
    UNKNOWN,
    Call,
    External,
    Function,
    Instance,
    Lazy,
    Module,
    Value,
    Variables,
    force,
)
from truedoc.packaging.packages import packages
from truedoc.queries.project import SITE_PACKAGES, Project
from truedoc.syntax.python.trees import syntax_tree
from truedoc.text.regex import regex

_MAX_MODULE_CHARACTERS = 300_000
_MAX_EXTENDERS = 300
_COMMAND_WORDS = (
    *("argparse", "ArgumentParser", "add_argument", "add_parser", "optparse", "typer", "Fire", "tyro"),
    *(".command", "add_command"),
)
_CLICK = regex(r"import \w*click\b|click(?:\.\w| import )|@[\w.]{1,80}\.group\(")
_MAIN_BLOCK = regex(r"""\nif __name__ == ["']__main__["']:.*(?:\n(?:[ \t#\r].*)?)*+""")
_MAKES_PARSER = ("ArgumentParser(", "click.command", "click.group", "Typer(", "Fire(", "tyro.cli")


def _is_about_commands(path: str, text: str) -> bool:
    """A block that runs only when the module is the program, such as a demo, counts for nothing when it is imported."""
    if path.endswith("__main__.py"):
        return True
    text = _MAIN_BLOCK.sub("\n", text) if "__main__" in text else text
    may_use_click = "click" in text or ".group(" in text
    return any(word in text for word in _COMMAND_WORDS) or (may_use_click and _CLICK.search(text) is not None)


class Interpreter(Machine):
    def __init__(self, project: Project, path: str, *, is_scouting: bool) -> None:
        super().__init__(is_scouting=is_scouting)
        self._project = project
        self._path = path
        self._modules: dict[str, Module] = {}
        self._script_folder: str | None = None
        self._extended: set[str] = set()
        self._searching: set[tuple[str, str]] = set()

    def run(self, name: str, function: str) -> None:
        """Start the file as `__main__`, or import it and call `function` as a console script does."""
        self._script_folder = None if name else posixpath.dirname(self._path)
        module = self._module(name, self._path)
        module.is_about_commands, module.is_main = True, not function
        self._start(module)
        target: Value = module
        for part in function.split(".") if function else ():
            target = self.attribute(target, part)
        if function and module.source:
            self.call(target, Call([], {}, module, ast.Pass(lineno=1, col_offset=0)))

    def evaluate(self, node: ast.expr, scope: Variables) -> Value:
        return expressions.evaluate(self, node, scope)

    def execute(self, body: list[ast.stmt], scope: Variables) -> Jump:
        return statements.execute(self, body, scope)

    def assign(self, target: ast.expr, value: Value, scope: Variables) -> None:
        statements.assign(self, target, value, scope)

    def call(self, callee: Value, call: Call) -> Value:
        return objects.call(self, callee, call)

    def attribute(self, owner: Value, name: str) -> Value:
        found = objects.attribute(self, owner, name)
        return External(library_name(found.name)) if isinstance(found, External) else found

    def library(self, name: str) -> Callable[[Machine, Call], Value] | None:
        if name in STAND_INS and name.partition(".")[0] != "pathlib":
            self.sight_parser()
        return STAND_INS.get(name) or standard.STAND_INS.get(name)

    def initialiser(self, name: str) -> Callable[[Machine, Instance, Call], None] | None:
        if name in INITIALISERS:
            self.sight_parser()
        return INITIALISERS.get(name)

    def import_module(self, name: str, importer: Module, level: int = 0) -> Value:
        parts = name.split(".") if name else []
        if level:
            folder, package = importer.path, importer.name
            for step in range(level):
                folder = posixpath.dirname(folder)
                if step or not importer.path.endswith("__init__.py"):
                    package = package.rpartition(".")[0]
            found = self._find(package, folder, is_package=True)
        else:
            top = parts.pop(0)
            found = None if top in LIBRARIES or top in sys.stdlib_module_names else self._top_level(top)
            if found is None:
                return External(library_name(name))
        for part in parts:
            found = found and self._submodule(found, part)
        return found or UNKNOWN

    def _top_level(self, name: str) -> Module | None:
        if self._script_folder is not None:
            beside = self._find(name, posixpath.join(self._script_folder, name))
            if beside and beside.source:
                return beside
        if self._path.startswith(SITE_PACKAGES):
            # Other distributions are too large to follow, and may be installed in any version.
            is_own = self._path.split("/")[1].removesuffix(".py") == name
            return self._find(name, f"{SITE_PACKAGES}/{name}") if is_own else None
        for package in packages(self._project):
            if package.name == name:
                return self._find(name, package.path.removesuffix(".py"))
        return self._find(name, posixpath.join(self._script_folder or "", name)) or self._find(name, name)

    def _submodule(self, parent: Module, name: str) -> Module | None:
        if parent.source and not parent.path.endswith("__init__.py"):
            return None
        folder = posixpath.dirname(parent.path) if parent.source else parent.path
        return self._find(f"{parent.name}.{name}".lstrip("."), posixpath.join(folder, name))

    def _find(self, name: str, stem: str, *, is_package: bool = False) -> Module | None:
        for path in (posixpath.join(stem, "__init__.py"), *([] if is_package else [f"{stem}.py"])):
            if self._project.kind(path) == "file":
                return self._module(name, path)
        if self._project.kind(stem) == "folder":
            return self._modules.setdefault(stem, Module(name, stem, None, is_started=True))
        return None

    def _module(self, name: str, path: str) -> Module:
        if path not in self._modules:
            source = self._project.source(path)
            is_about_commands = source is not None and _is_about_commands(path, source.text)
            self._modules[path] = Module(name, path, source, is_about_commands=is_about_commands)
        return self._modules[path]

    def _start(self, module: Module) -> None:
        if module.is_started:
            return
        module.is_started = True
        text = module.source.text if module.source else ""
        size = len(text)
        if self.is_scouting and module.is_about_commands and any(word in text for word in _MAKES_PARSER):
            self.sight_parser()
        is_small = size <= (_MAX_MODULE_CHARACTERS if module.is_about_commands else min(self.reading_left, 100_000))
        is_small = is_small and (module.is_about_commands or not size or not self.passes_over(size))
        tree = syntax_tree(self._project, module.path) if is_small or module.path == self._path else None
        if tree is None:
            module.starred.append(Lazy(None))
            return
        self.spend(size // 20)
        self.reading_left -= 0 if module.is_about_commands else size
        package = module.name if module.path.endswith("__init__.py") else module.name.rpartition(".")[0]
        module.names |= {"__name__": "__main__" if module.is_main else module.name, "__package__": package}
        outer, parses = (self.branch, self.importing, self.stack, self.detours), len(self.parses)
        self.branch, self.importing, self.stack, self.detours = 0, module, [], 0
        try:
            self.execute(tree.body, Variables(module.names, module))
        except PathEnds:
            if len(self.parses) > parses:
                raise
        finally:
            self.branch, self.importing, self.stack, self.detours = outer

    def module_attribute(self, module: Module, name: str) -> Value:
        key = (module.path, name)
        if key in self._searching:
            # A package that imports its own submodule.
            return self._submodule(module, name) or ABSENT
        self._searching.add(key)
        try:
            if module.source and (name in module.source.text or "import *" in module.source.text):
                self._start(module)
            if name in module.names and (found := force(module.names[name])) is not UNKNOWN:
                return found
            if submodule := self._submodule(module, name):
                return submodule
            for starred in reversed(module.starred):
                if (found := self.attribute(force(starred), name)) is not ABSENT:
                    return found
            return UNKNOWN if name in module.names else ABSENT
        finally:
            self._searching.discard(key)

    def load_extenders(self, home: Module | None) -> None:
        if home is None or not home.name or home.path in self._extended:
            return
        self._extended.add(home.path)
        parsers = [name for name, value in home.names.items() if isinstance(value, Instance) and value.native]
        functions = [name for name, value in home.names.items() if isinstance(value, Function)]
        if not parsers:
            return
        depth = home.name.count(".") + home.path.endswith("__init__.py")
        top = "/".join(home.path.split("/")[: -max(depth, 1)])
        extenders = extending_modules(self._project, home.path, home.name, top, "|".join(parsers), "|".join(functions))
        if len(extenders) > _MAX_EXTENDERS:
            self.doubt = "too many modules may extend it"
        prefix = home.name.partition(".")[0] if depth else ""
        for path in extenders[:_MAX_EXTENDERS]:
            inner = path[len(top) :].lstrip("/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            module = self._module(f"{prefix}.{inner}".strip(".").removesuffix(".__init__"), path)
            module.is_about_commands = True
            with self.perhaps():
                self._start(module)
