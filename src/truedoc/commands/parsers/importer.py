"""Finds a program's modules, and evaluates those that are worth reading.

Many scripts have no parser. So a run begins as a scout, which spends only a little on what has no evident bearing on
the command line. If it has passed over anything by the time that a parser comes in sight, the run starts over in full.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from truedoc.commands.parsers.frameworks.libraries import PACKAGES, library_name
from truedoc.commands.parsers.machine import MAX_INCIDENTAL_CHARACTERS, ParserMachine
from truedoc.commands.parsers.module_texts import Tree, bearing_of
from truedoc.commands.parsers.obstacles import Rank
from truedoc.evaluation.machine import OutOfSteps, PathEnds
from truedoc.evaluation.values import (
    ABSENT,
    SURELY,
    UNKNOWN,
    Call,
    External,
    Frame,
    Function,
    Lazy,
    Module,
    Value,
    force,
)
from truedoc.packaging.packages import packages
from truedoc.queries.project import SITE_PACKAGES, Project
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.syntax.python.trees import syntax_tree
from truedoc.text.path_kinds import is_vendored

_MAX_MODULE_CHARACTERS = 300_000
_MAX_INCIDENTAL_MODULE_CHARACTERS = 100_000
_CHARACTERS_PER_STEP = 20
_SCOUTING_CHARACTERS = 100_000


class StartOver(Exception):
    """A parser has come in sight, and what was passed over while scouting may bear on it."""


def _vendored_library(module: Module | None) -> External | None:
    """The library that a module such as `shop._vendor.click` is a copy of."""
    parts = module.name.split(".") if module and is_vendored(module.path) else []
    start = next((index for index, part in enumerate(parts) if part in PACKAGES), None)
    return None if start is None else External(library_name(".".join(parts[start:])))


class Importer(ParserMachine):
    def __init__(self, project: Project, path: str, steps: int, *, is_scouting: bool) -> None:
        super().__init__(project, steps)
        self.unparsed: list[str] = []
        """The paths of the modules that it would have read, had they parsed."""
        self._is_scouting = is_scouting
        self._has_passed_over = False
        self._detours = 0
        """How many of the open calls have no evident bearing on the command line."""
        self._incidental_steps = 0
        self._about_commands: set[Module] = set()
        self._path = path
        self._modules: dict[str, Module] = {}
        self._script_folder: str | None = None
        self._searching: set[tuple[str, str]] = set()

    def _sight_parser(self) -> None:
        """Ends scouting, since the program has a parser. Raises `StartOver` if anything was passed over."""
        if self._has_passed_over:
            raise StartOver
        self._is_scouting = False

    @contextmanager
    def _incidentally(self) -> Iterator[None]:
        """Surrounds work that has no evident bearing on the command line."""
        spent, left = self._incidental_steps, self.steps_left
        try:
            yield
        finally:
            self._incidental_steps = spent + left - self.steps_left

    @property
    def _must_save(self) -> bool:
        """Whether work with no evident bearing on the command line has used up its half of the budget."""
        return self._incidental_steps > self.budget // 2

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
        return _vendored_library(found) or found or UNKNOWN

    def _top_level(self, name: str) -> Module | None:
        """The module that `import name` finds in the repository, or in the program's own distribution."""
        if self._script_folder is not None:
            beside = self._find(name, posixpath.join(self._script_folder, name))
            if beside and beside.source:
                return beside
        if self._path.startswith(SITE_PACKAGES):
            # Other distributions are too large to follow, and may be installed in any version.
            is_own = self._path.split("/")[1].removesuffix(".py") == name
            return self._find(name, f"{SITE_PACKAGES}/{name}") if is_own else None
        for package in packages(self.project):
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
            if self.project.kind(path) == "file":
                return self._module(name, path)
        if self.project.kind(stem) == "folder":
            return self._modules.setdefault(stem, Module(name, stem, None, is_started=True))
        return None

    def _module(self, name: str, path: str) -> Module:
        if path not in self._modules:
            self._modules[path] = Module(name, path, self.project.source(path))
            if bearing_of(self.project, path).is_about_commands:
                self._about_commands.add(self._modules[path])
        return self._modules[path]

    def list_modules(self, package: Module) -> list[tuple[str, bool]]:
        folder = posixpath.dirname(package.path) if package.source else package.path
        found = []
        for name in self.project.listing(folder):
            self.spend()
            if name.endswith(".py") and name != "__init__.py":
                found.append((name.removesuffix(".py"), False))
            elif self.project.kind(posixpath.join(folder, name, "__init__.py")) == "file":
                found.append((name, True))
        return found

    def load(self, path: str) -> Module:
        own = [each for each in packages(self.project) if path == each.path or path.startswith(f"{each.path}/")]
        tree = Tree(own[0].path.removesuffix(".py"), own[0].name) if own else Tree(posixpath.dirname(path), "")
        module = self._module(own[0].name if own and path == own[0].path else tree.module_name(path), path)
        self.start_module(module)
        return module

    def start_module(self, module: Module) -> None:
        self._about_commands.add(module)
        with self.perhaps():
            self._start(module)

    def load_whole(self, module: Module) -> bool:
        self._start(module)
        return module.source is not None and not module.starred

    def _is_worth_reading(self, module: Module, size: int) -> bool:
        if module in self._about_commands:
            return size <= _MAX_MODULE_CHARACTERS
        if size > min(0 if self._must_save else self.reading_left, _MAX_INCIDENTAL_MODULE_CHARACTERS):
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
        size = len(module.text)
        if self._is_scouting and module in self._about_commands and bearing_of(self.project, module.path).makes_parser:
            self._sight_parser()
        is_read = self._is_worth_reading(module, size) or module.path == self._path
        tree = syntax_tree(self.project, module.path) if is_read else None
        if tree is None:
            if is_read and module.source:
                self.unparsed.append(module.path)
            elif module in self._about_commands:
                self.note_obstacle(Rank.UNREAD, f"it uses `{module.path}`, which is too large to be read")
            # An unknown `import *` makes every name of the module unknown.
            module.starred.append(Lazy(None))
            return
        if module not in self._about_commands:
            self.reading_left -= size
        package = module.name if module.path.endswith("__init__.py") else module.name.rpartition(".")[0]
        module.names |= {"__name__": "__main__" if module.is_main else module.name, "__package__": package}
        outer, parses = (self.branch, self.importing, self.stack, self._frames, self._detours), len(self.parses)
        self.branch, self.importing, self.stack, self._frames, self._detours = SURELY, module, [], [], 0
        try:
            with nullcontext() if module in self._about_commands else self._incidentally():
                self.spend(size // _CHARACTERS_PER_STEP)
                self.execute(tree.body, Frame(module.names, module))
        except OutOfSteps:
            # Only a part of the budget may be spent, and the run go on. What the module has so far isn't whole.
            module.names.clear()
            module.starred.append(Lazy(None))
            raise
        except PathEnds:
            if len(self.parses) > parses:
                raise
        finally:
            self.branch, self.importing, self.stack, self._frames, self._detours = outer

    def module_attribute(self, module: Module, name: str) -> Value:
        key = (module.path, name)
        if key in self._searching:
            # A package that imports its own submodule.
            return self._submodule(module, name) or ABSENT
        self._searching.add(key)
        try:
            if module.source and (name in module.text or "import *" in module.text):
                self._start(module)
            if name in module.names and (found := force(module.names[name])) is not UNKNOWN:
                return found
            if submodule := self._submodule(module, name):
                return _vendored_library(submodule) or submodule
            for starred in reversed(module.starred):
                if (found := self.attribute(force(starred), name)) is not ABSENT:
                    return found
            return UNKNOWN if name in module.names else self._computed_attribute(module, name)
        finally:
            self._searching.discard(key)

    def _computed_attribute(self, module: Module, name: str) -> Value:
        """What a module's own `__getattr__` gives, with which a package imports its parts on demand."""
        hook = module.names.get("__getattr__")
        if not isinstance(hook, Function):
            return ABSENT if hook is None else UNKNOWN
        with self.perhaps():
            return self.call(hook, Call([name], {}, module, hook.node))
        return UNKNOWN
