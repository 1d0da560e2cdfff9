"""Runs the evaluator on one program: finds its modules, and decides how much of them is worth following.

Many scripts have no parser. So a run begins as a scout, which spends only a little on what has no evident bearing on
the command line. If it has passed over anything by the time that a parser comes in sight, the run starts over in full.
"""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Callable
from functools import partial

from truedoc.commands.parsers.argv import Argv
from truedoc.commands.parsers.extenders import extending_modules
from truedoc.commands.parsers.frameworks.libraries import (
    CONSTANTS,
    HELPERS,
    INITIALISERS,
    MAKERS,
    MENTIONS,
    PACKAGES,
    STAND_INS,
    library_name,
)
from truedoc.commands.parsers.machine import MAX_INCIDENTAL_CHARACTERS, ParserMachine
from truedoc.evaluation.machine import MAX_STEPS, Definition, PathEnds
from truedoc.evaluation.objects import TOO_DEEP
from truedoc.evaluation.values import (
    ABSENT,
    SURELY,
    UNKNOWN,
    Call,
    External,
    Frame,
    Function,
    Instance,
    Lazy,
    Module,
    Value,
    alternatives,
    force,
)
from truedoc.packaging.packages import packages
from truedoc.queries.project import SITE_PACKAGES, Project
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.syntax.python.trees import syntax_tree
from truedoc.text.regex import regex

_MAX_MODULE_CHARACTERS = 300_000
_MAX_INCIDENTAL_MODULE_CHARACTERS = 100_000
_CHARACTERS_PER_STEP = 20
_SCOUTING_STEPS = 8_000
_SCOUTING_CHARACTERS = 100_000
_MAX_DETOURS = 3
_MAX_EXTENDERS = 300
_CLICK = regex(r"import \w*click\b|click(?:\.\w| import )|@[\w.]{1,80}\.group\(")
_MAIN_BLOCK = regex(r"""\nif __name__ == ["']__main__["']:.*(?:\n(?:[ \t#\r].*)?)*+""")


def _is_about_commands(path: str, text: str) -> bool:
    """Whether a module may declare commands when imported. A block that runs only under `__main__` doesn't count."""
    if path.endswith("__main__.py"):
        return True
    text = _MAIN_BLOCK.sub("\n", text) if "__main__" in text else text
    may_use_click = "click" in text or ".group(" in text
    return any(word in text for word in MENTIONS) or (may_use_click and _CLICK.search(text) is not None)


def _holds_parser(value: Value) -> bool:
    """Whether an argument may be a parser, a command's function or the command line, or has a parser in it."""
    return any(
        isinstance(each, (Function, Argv))
        or (isinstance(each, Instance) and (each.native or any(map(_is_native, each.attributes.values()))))
        for each in alternatives(value)
    )


def _is_native(value: Value) -> bool:
    return isinstance(value, Instance) and value.native is not None


class StartOver(Exception):
    """A parser has come in sight, and what was passed over while scouting may bear on it."""


class Interpreter(ParserMachine):
    def __init__(self, project: Project, path: str, *, is_scouting: bool) -> None:
        super().__init__()
        self._is_scouting = is_scouting
        self._has_passed_over = False
        self._entered: set[ast.AST] = set()
        """The functions that have been called so far."""
        self._detours = 0
        """How many of the open calls have no evident bearing on the command line."""
        self._about_commands: set[Module] = set()
        self._project = project
        self._path = path
        self._modules: dict[str, Module] = {}
        self._script_folder: str | None = None
        self._extended: set[str] = set()
        self._searching: set[tuple[str, str]] = set()
        self.unparsed: list[str] = []
        """The paths of the modules that it would have read, had they parsed."""

    def run(self, name: str, function: str) -> None:
        """Start the file as `__main__`, or import it and call `function` as a console script does."""
        self._script_folder = None if name else posixpath.dirname(self._path)
        module = self._module(name, self._path)
        module.is_main = not function
        self._about_commands.add(module)
        self._start(module)
        target: Value = module
        for part in function.split(".") if function else ():
            target = self.attribute(target, part)
        if function and module.source:
            self.call(target, Call([], {}, module, ast.Pass(lineno=1, col_offset=0)))

    def attribute(self, owner: Value, name: str) -> Value:
        if name == "__click_params__" and isinstance(owner, Function):
            return owner.attributes.get(name, ABSENT)
        return super().attribute(owner, name)

    def external(self, name: str) -> Value:
        return CONSTANTS.get(name) or super().external(library_name(name))

    def stand_in(self, name: str) -> Callable[[Call], Value] | None:
        if name in STAND_INS:
            self._sight_parser()
        found = STAND_INS.get(name) or HELPERS.get(name)
        return partial(found, self) if found else super().stand_in(name)

    def initialiser(self, name: str) -> Callable[[Instance, Call], None] | None:
        if name not in INITIALISERS:
            return None
        self._sight_parser()
        return partial(INITIALISERS[name], self)

    def definition(self, node: Definition, frame: Frame, define: Callable[[], Value]) -> Value:
        """The value of a `def` or `class`.

        Classes and decorated ones wait until used, unless they may register a command.
        """
        may_register = node.decorator_list and (frame.module in self._about_commands or frame.function)
        is_cheap = not node.decorator_list and not isinstance(node, ast.ClassDef)
        return define() if may_register or is_cheap else Lazy(define)

    def call_function(self, function: Function, call: Call) -> Value:
        is_detour = function.frame.module not in self._about_commands and not any(map(_holds_parser, call.values))
        is_far_astray = is_detour and (self._detours >= _MAX_DETOURS or function.node in self.stack)
        if is_far_astray or self.is_too_deep(function):
            return self.escape(call.values, TOO_DEEP)
        # The first step aside is always taken: a thin `main` may lead to the parser.
        # A function that has led to no parser once will hardly do so the next time.
        is_unpromising = (is_detour and self._detours > 0) or function.node in self._entered
        if is_unpromising and self._is_scouting and MAX_STEPS - self.steps_left > _SCOUTING_STEPS:
            self._has_passed_over = True
            return self.escape(call.values, TOO_DEEP)
        self._entered.add(function.node)
        outer = self._detours
        if is_detour:
            self._detours += 1
        try:
            return super().call_function(function, call)
        finally:
            self._detours = outer

    def _sight_parser(self) -> None:
        if self._has_passed_over:
            raise StartOver
        self._is_scouting = False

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
            found = None if top in PACKAGES or top in STANDARD_MODULES else self._top_level(top)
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
            self._modules[path] = Module(name, path, source)
            if source is not None and _is_about_commands(path, source.text):
                self._about_commands.add(self._modules[path])
        return self._modules[path]

    def _is_worth_reading(self, module: Module, size: int) -> bool:
        if module in self._about_commands:
            return size <= _MAX_MODULE_CHARACTERS
        if size > min(self.reading_left, _MAX_INCIDENTAL_MODULE_CHARACTERS):
            return False
        already_read = MAX_INCIDENTAL_CHARACTERS - self.reading_left
        if self._is_scouting and size and already_read + size > _SCOUTING_CHARACTERS:
            self._has_passed_over = True
            return False
        return True

    def _start(self, module: Module) -> None:
        """Evaluate a module's body, as its first import does."""
        if module.is_started:
            return
        module.is_started = True
        text = module.source.text if module.source else ""
        size = len(text)
        if self._is_scouting and module in self._about_commands and any(word in text for word in MAKERS):
            self._sight_parser()
        is_read = self._is_worth_reading(module, size) or module.path == self._path
        tree = syntax_tree(self._project, module.path) if is_read else None
        if tree is None:
            if is_read and module.source:
                self.unparsed.append(module.path)
            # An unknown `import *` makes every name of the module unknown.
            module.starred.append(Lazy(None))
            return
        self.spend(size // _CHARACTERS_PER_STEP)
        if module not in self._about_commands:
            self.reading_left -= size
        package = module.name if module.path.endswith("__init__.py") else module.name.rpartition(".")[0]
        module.names |= {"__name__": "__main__" if module.is_main else module.name, "__package__": package}
        outer, parses = (self.branch, self.importing, self.stack, self._detours), len(self.parses)
        self.branch, self.importing, self.stack, self._detours = SURELY, module, [], 0
        try:
            self.execute(tree.body, Frame(module.names, module))
        except PathEnds:
            if len(self.parses) > parses:
                raise
        finally:
            self.branch, self.importing, self.stack, self._detours = outer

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
        depth = home.name.count(".")
        if home.path.endswith("__init__.py"):
            depth += 1
        top = "/".join(home.path.split("/")[: -max(depth, 1)])
        extenders = extending_modules(self._project, home.path, home.name, top, "|".join(parsers), "|".join(functions))
        if len(extenders) > _MAX_EXTENDERS:
            self.caveats.doubt = "too many modules may extend it"
        prefix = home.name.partition(".")[0] if depth else ""
        for path in extenders[:_MAX_EXTENDERS]:
            inner = path[len(top) :].lstrip("/").removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            module = self._module(f"{prefix}.{inner}".strip(".").removesuffix(".__init__"), path)
            self._about_commands.add(module)
            with self.perhaps():
                self._start(module)
