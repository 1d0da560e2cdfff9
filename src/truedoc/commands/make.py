"""Which Makefile a `make` command reads, and whether that has its targets."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.commands.makefiles import makefile
from truedoc.commands.model import Makefile
from truedoc.commands.places import Place, locate
from truedoc.commands.steps import Step
from truedoc.commands.tokens import is_metavariable
from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.queries.project import Project, query
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.regex import regex

_NAMES = ("GNUmakefile", "makefile", "Makefile")
_WITH_VALUE = ("-C", "--directory", "-f", "--file", "--makefile", "-I", "-o", "-W")
_TARGET = regex(r"[A-Za-z_][\w./+-]*")
_LETTERS = {"--directory": "C", "--file": "f", "--makefile": "f"}


def make_targets(project: Project, step: Step) -> Iterator[tuple[Word, Lookup[Location]]]:
    """Each target that the command asks for, with its rule."""
    options: dict[str, str] = {}
    targets = []
    words = iter(step.launch.arguments)
    for word in words:
        name, equals, value = word.value.partition("=")
        if name in _WITH_VALUE:
            options[_LETTERS.get(name, name[1])] = value if equals else next(words, word).value
        elif name.startswith(("-C", "-f")):
            options[name[1]] = name[2:]
        elif word.is_literal and _TARGET.fullmatch(word.value) and not is_metavariable(word.value):
            targets.append(word)
    place = step.place
    files = _makefiles(project, place, options.get("C"), options.get("f"))
    is_explicit = bool(options) or (place.is_certain and bool(files) and files[0][1] == place.folders[0])
    for word in targets:
        if not files or step.launch.is_elsewhere or place.may_have_more or "Makefile" in place.foreign:
            yield word, Unknown("its Makefile isn't one of the repository's")
        else:
            yield word, _lookup(project, files, word.value, is_explicit=is_explicit)


def _makefiles(project: Project, place: Place, folder: str | None, name: str | None) -> list[tuple[str, str]]:
    """Each Makefile that may be meant, with the folder that make runs in."""
    folders = place.folders
    if folder is not None:
        found = locate(project, place, folder)
        folders = (found.value,) if isinstance(found, Found) else ()
    files = []
    for each in folders:
        paths = [posixpath.join(each, candidate) for candidate in ([name] if name else _NAMES)]
        files += [(path, each) for path in paths if project.kind(path) == "file"][:1]
    return files


def _lookup(project: Project, files: list[tuple[str, str]], target: str, *, is_explicit: bool) -> Lookup[Location]:
    read = [(makefile(project, path, folder), path, folder) for path, folder in files]
    for rules, path, folder in read:
        if target in rules.targets:
            return Found(rules.targets[target])
        stem = posixpath.join(folder, target)
        # Built-in rules make a program from its source, and an existing file needs no making.
        if _fits_pattern(rules, target) or any(project.kind(stem + suffix) for suffix in ("", ".c", ".cpp", ".cc")):
            return Found(Location.of_line(path))
    # Whichever Makefile the page means, the others can only excuse a target that they name.
    rules, path, _ = read[0]
    if reason := rules.open_targets or next((each.open_targets for each, _, _ in read if not is_explicit), None):
        return Unknown(f"in `{path}`, {reason}")
    if not is_explicit and any(target in each.targets or _fits_pattern(each, target) for each in _all(project)):
        return Unknown("another Makefile of the repository has it")
    names = tuple(name for name in rules.targets if not name.startswith("."))
    open_to = None if is_explicit else "the reader may be in a folder with another Makefile"
    return Namespace(open_to=open_to, where=Location.of_line(path)).lacks(
        target, f"`{path}` has no target `{target}`", names
    )


def _fits_pattern(rules: Makefile, target: str) -> bool:
    ends = (pattern.split("%") for pattern in rules.patterns)
    return any(target.startswith(parts[0]) and target.endswith(parts[-1]) for parts in ends)


@query
def _all(project: Project) -> tuple[Makefile, ...]:
    paths = [path for path in project.files() if path.endswith("akefile") and posixpath.basename(path) in _NAMES]
    return tuple(makefile(project, path, posixpath.dirname(path)) for path in paths)
