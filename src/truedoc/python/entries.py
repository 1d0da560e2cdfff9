"""The object that an entry of an API reference stands for, by the rules of the tool that renders it."""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import packages
from truedoc.python.inference import resolve
from truedoc.python.modules import find_module
from truedoc.python.symbols import PyModule, Symbol
from truedoc.queries.project import Project, query


class EntryTarget(NamedTuple):
    name: str
    """The absolute dotted name that was found, or that the entry most likely meant."""
    answer: Lookup[Symbol]


def resolve_entry(project: Project, document: Document, entry: ApiEntry) -> Lookup[Symbol]:
    return entry_target(project, document, entry).answer


@query
def entry_target(project: Project, document: Document, entry: ApiEntry) -> EntryTarget:
    """The absolute name that the entry stands for, and what looking it up gives."""
    written = entry.target.text.replace("::", ".")
    if entry.kind == "module":
        return EntryTarget(written, _module_of_entry(project, entry, written))
    prefixes = _prefixes(project, document, entry)
    names = [f"{prefix}.{written}".lstrip(".") for prefix in prefixes]
    tried = [EntryTarget(name, resolve(project, name)) for name in names]
    if found := next((each for each in tried if isinstance(each.answer, Found)), None):
        return found
    # A prefix that lacks even the first name says nothing if that name may be some other package's.
    first = written.partition(".")[0]
    may_be_foreign = "." in written and not first[:1].isupper() and entry.tool != "doc-builder"
    telling = []
    for prefix, each in zip(prefixes, tried, strict=True):
        lacks_first = bool(prefix) and isinstance(each.answer, Missing) and each.answer.name == first
        if _starts_in_known_package(project, each.name) and not (lacks_first and may_be_foreign):
            telling.append(each)
    doubt = next((each for each in telling if isinstance(each.answer, Unknown)), None)
    outside = EntryTarget(written, Unknown(f"`{first}` is not in one of the project's packages"))
    return doubt or min(telling, key=_names_left, default=outside)


def _module_of_entry(project: Project, entry: ApiEntry, name: str) -> Lookup[Symbol]:
    """The module that an entry names. Where it can't be imported, autodoc also accepts an attribute of that name."""
    imported = find_module(project, name)
    if isinstance(imported, Missing) and entry.tool in ("autodoc", "autosummary"):
        taken = resolve(project, name)
        if isinstance(taken, Found) and isinstance(taken.value, PyModule):
            return taken
    return imported


def _starts_in_known_package(project: Project, name: str) -> bool:
    return isinstance(resolve(project, name.partition(".")[0]), Found)


def _names_left(target: EntryTarget) -> int:
    """How many parts of the name follow the missing one. The reading that gets furthest has the fewest."""
    missing = target.answer.name if isinstance(target.answer, Missing) else ""
    return f".{target.name}.".rpartition(f".{missing}.")[2].count(".")


def _prefixes(project: Project, document: Document, entry: ApiEntry) -> list[str]:
    """The dotted prefixes that the written name may be relative to, likeliest first. An empty one makes it absolute."""
    if entry.tool == "mkdocstrings":
        return [""]
    if entry.tool == "doc-builder":
        names = documented_packages(project)
        return [""] if entry.target.text.partition(".")[0] in names else names
    modules, within = [entry.module] if entry.module else [], entry.within
    if document.owner and not entry.module:
        # A docstring is rendered wherever its object is exported.
        parts = document.owner.module.split(".")
        modules = [".".join(parts[:count]) for count in range(len(parts), 0, -1)]
        within = within or (document.owner.qualname if document.owner.kind == "class" else "")
    inside = [within, *(f"{module}.{within}" for module in modules)] if within else []
    is_absolute = "." in entry.target.text and _starts_in_known_package(project, entry.target.text)
    return ["", *inside, *modules] if is_absolute else [*inside, *modules, ""]


@query
def documented_packages(project: Project) -> list[str]:
    """The packages that doc-builder may be documenting: it is told a library's name, which is its distribution's."""
    names = list(dict.fromkeys(package.name for package in packages(project)))
    distributed = {re.sub(r"[-.]", "_", each.name).lower() for each in distributions(project) if each.name}
    if len(names) == 1:
        return names
    return [name for name in names if name.lower() in distributed]


def mocked_modules(site: Site | None) -> tuple[str, ...]:
    """The modules that a Sphinx build replaces with stand-ins, as far as its settings show."""
    listed = [site.settings.get(name) for name in ("autodoc_mock_imports", "autosummary_mock_imports")] if site else []
    return tuple(
        each for names in listed if isinstance(names, (list, tuple)) for each in names if isinstance(each, str)
    )


def is_mocked(name: str, mocks: tuple[str, ...]) -> bool:
    return any(name == mock or name.startswith(mock + ".") for mock in mocks)
