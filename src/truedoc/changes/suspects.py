"""The words that the diff gives reason to look up in the docs. Most changes leave none, and then no page is read."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.changes.comparison import differences
from truedoc.changes.renames import names_in
from truedoc.evidence.lookup import Found, Missing
from truedoc.packaging.packages import module_name
from truedoc.python.deprecations import deprecations
from truedoc.python.facts.model import Import
from truedoc.python.facts.modules import module_facts
from truedoc.python.inference import member
from truedoc.python.modules import find_module, is_own, module_at
from truedoc.python.names import exported_names
from truedoc.python.survey import subclasses
from truedoc.python.symbols import PyClass, PyModule, Symbol, full_name, location_of
from truedoc.queries.project import Project
from truedoc.text.path_kinds import PYTHON_SUFFIXES

_ALL_POSITIONS = 1000
_DEEPEST_NESTING = 4


def suspect_words(project: Project, base: Project) -> frozenset[str]:
    """The names of the modules, definitions and members that may have changed in a way that users notice."""
    words: set[str] = set()
    for path in project.changed_files():
        if path.endswith(PYTHON_SUFFIXES) and base.kind(path) == "file" and module_name(base, path):
            old = module_at(base, path)
            found = set(_in_module(project, base, old))
            words |= found | set(_aliases(base, old, found))
    return frozenset(words)


def _in_module(project: Project, base: Project, old: PyModule) -> Iterator[str]:
    answer = find_module(project, old.name)
    new = answer.value if isinstance(answer, Found) and answer.value.files else None
    if new is None or any(differences(project, base, old.name, old, new, 0)):
        yield old.name.rpartition(".")[2]
    warned_of = {each.parameter for each in deprecations(project, new)} if new else set()
    exported = exported_names(project, new) if new else None
    if exported is not None and exported != exported_names(base, old):
        # Star imports no longer pass these on.
        yield from set(exported_names(base, old) or names_in(base, old)).difference(exported)
    for name in names_in(base, old):
        before = member(base, old, name)
        if not isinstance(before, Found):
            continue
        after = member(project, new, name) if new else None
        is_borrowed = not is_own(base, full_name(before.value) or old.name) or isinstance(before.value, PyModule)
        if not isinstance(after, Found) or name in warned_of:
            # A module that drops an import it no longer needs hasn't changed its API; a package may have.
            if old.folders or not is_borrowed:
                yield name
        elif found := set(_in_definition(project, base, name, before.value, after.value, 0)):
            yield from (name, *found)


def _in_definition(project: Project, base: Project, name: str, old: Symbol, new: Symbol, depth: int) -> Iterator[str]:
    place = location_of(old)
    if not depth and place == location_of(new) and (place is None or place.path not in project.changed_files()):
        return
    words = [name] if any(differences(project, base, name, old, new, _ALL_POSITIONS)) else []
    if isinstance(old, PyClass) and isinstance(new, PyClass) and depth < _DEEPEST_NESTING:
        for each in names_in(base, old):
            before, after = member(base, old, each), member(project, new, each)
            if isinstance(before, Found) and isinstance(after, Found):
                words += _in_definition(project, base, each, before.value, after.value, depth + 1)
            elif isinstance(before, Found) and (isinstance(after, Missing) or not each.startswith("_")):
                words.append(each)
        if words:
            words += [name, *(each.facts.name for each in subclasses(base, old) or ())]
    elif type(old) is not type(new):
        words.append(name)
    yield from words


def _aliases(base: Project, module: PyModule, words: set[str]) -> Iterator[str]:
    """The other names under which the packages above a module offer these."""
    parts = module.name.split(".")
    for count in range(1, len(parts)) if words else ():
        above = find_module(base, ".".join(parts[:count]))
        for path in above.value.files if isinstance(above, Found) else ():
            for name, bindings in module_facts(base, path).members.items():
                if any(isinstance(each, Import) and each.name in words for each in bindings):
                    yield name
