"""Which of the repository's code a program may run."""

from __future__ import annotations

import posixpath
from typing import NamedTuple

from truedoc.commands.programs import Target, providers, runnable_module
from truedoc.evidence.lookup import Found
from truedoc.packaging.packages import module_name, packages
from truedoc.queries.project import SITE_PACKAGES, Project, query
from truedoc.syntax.python.import_lines import import_lines
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.path_kinds import YAML_SUFFIXES
from truedoc.text.paths import is_within
from truedoc.text.regex import regex
from truedoc.vocabulary.words import bare_code

_MOST_LOOSE_FILES = 40
_MOST_SETTINGS_FILES = 200
_IMPORT_BY_NAME = regex(r"""(?:import_module|__import__)\(\s*f?["'](\w+(?:\.\w+)*)""")
_YAML_KEY = regex(r"(?m)^[ \t]*([A-Za-z][\w-]*):(?= |\r?$)")


class OwnCode(NamedTuple):
    files: tuple[str, ...]
    """The file that the program starts in, and those outside any package that it imports."""
    folders: tuple[str, ...]
    """The repository's packages that it is part of, or imports."""

    def is_in_a_package(self, path: str) -> bool:
        return any(is_within(path, folder) for folder in self.folders)


def is_own(project: Project, target: Target) -> bool:
    """Whether the repository holds the program, rather than installs it."""
    if target.kind == "program":
        provider = providers(project).get(target.name)
        return provider is not None and not provider.is_installed
    path = _entry_file(project, target)
    return path is not None and not path.startswith(SITE_PACKAGES)


def _entry_file(project: Project, target: Target) -> str | None:
    if target.kind == "script":
        return target.name
    modules = [target.name]
    if target.kind == "program" and (provider := providers(project).get(target.name)):
        if provider.entry.group == "scripts":
            return provider.entry.target
        module = provider.entry.target.partition(":")[0].strip()
        modules = [f"{module}.__init__", module]
    found = (runnable_module(project, each) for each in modules)
    return next((each.value for each in found if isinstance(each, Found)), None)


@query
def own_code(project: Project, target: Target) -> OwnCode:
    start = _entry_file(project, target)
    files = [start] if start else []
    if target.kind == "program" or (start and module_name(project, start)):
        return OwnCode(tuple(files), tuple(each.path for each in packages(project)))
    imported: set[str] = set()
    for path in files:
        names = _imported_names(bare_code(project, path))
        imported |= {name.partition(".")[0] for name in names}
        folders = dict.fromkeys((posixpath.dirname(files[0]), posixpath.dirname(path), ""))
        stems = [posixpath.join(folder, name.replace(".", "/")) for name in names for folder in folders]
        candidates = (each for stem in stems for each in (f"{stem}.py", f"{stem}/__init__.py"))
        for other in candidates:
            if other not in files and len(files) < _MOST_LOOSE_FILES and project.kind(other) == "file":
                files.append(other)
    return OwnCode(tuple(files), tuple(each.path for each in packages(project) if each.name in imported))


def keys_beside(project: Project, target: Target) -> frozenset[str]:
    """The keys of the YAML files in and just below a script's folder. Some frameworks make an option of each."""
    return _keys_in(project, posixpath.dirname(target.name)) if target.kind == "script" else frozenset()


@query
def _keys_in(project: Project, folder: str) -> frozenset[str]:
    entries = [posixpath.join(folder, name) for name in project.listing(folder) if not name.startswith(".")]
    inner = [each for each in entries if project.kind(each) == "folder"]
    entries += [posixpath.join(each, name) for each in inner for name in project.listing(each)]
    paths = sorted(each for each in entries if each.endswith(YAML_SUFFIXES))[:_MOST_SETTINGS_FILES]
    return frozenset(key for source in map(project.source, paths) if source for key in _YAML_KEY.findall(source.text))


def _imported_names(code: str) -> list[str]:
    """The modules that a file may import. Of `from a import b`, that is `a` and `a.b`."""
    found = [name for line in import_lines(code) for name in line.modules()]
    found += _IMPORT_BY_NAME.findall(code)
    return [name for name in dict.fromkeys(found) if name.partition(".")[0] not in STANDARD_MODULES]
