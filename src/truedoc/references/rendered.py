"""The objects that a page's API entries put into the reference, by the rules of each tool."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.context.role_signs.marks import is_marked_past
from truedoc.discovery.checked import text_pages
from truedoc.discovery.pages import page_at
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found
from truedoc.markup.documents import readable_documents
from truedoc.python.classes import readable_ancestors
from truedoc.python.entries import entry_target
from truedoc.python.inference import resolve_in
from truedoc.python.marks import docstring_of, is_marked_private
from truedoc.python.modules import submodule_names
from truedoc.python.names import exported_names, module_names
from truedoc.python.symbols import PyClass, PyFunction, PyModule, PyVariable, Symbol, full_name, location_of
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.syntax.values import mapping, strings
from truedoc.text import Location
from truedoc.text.foreign_patterns import foreign_match
from truedoc.text.regex import regex

_DIRECTIVE = (
    r"(?:py:)?(?:auto\w+|module|class|exception|function|(?:class|static)?method|attribute|property|data"
    r"|decorator)(?: ?::|\})"
)
# Apart, each opens with fixed text, which is found far faster than one of several openings.
_ENTRIES = tuple(map(regex, (rf"\.\. +{_DIRECTIVE}", rf"\{{{_DIRECTIVE}", r"::: +\w", r"\[\[autodoc\]\]")))
_WORD = regex(r"\w+")
_FILTERS = regex(r"filters:(.*(?:\n[ \t]*- .*)*)")
_FILTER = regex(r"""(["'])(.*?)\1|- +([^\s"']+)""")
_OFF = ("false", "no", "[]")
_DEEPEST_NESTING = 6


class Rendered(NamedTuple):
    """One object that the reference shows."""

    name: str
    """The dotted name under which the reference shows it. `python.inference.resolve` gives its symbol."""
    definition: str
    """The dotted name of its definition, which all its aliases share."""
    kind: str
    """`module`, `class`, `function` (also a method or property), `variable`, or empty where that isn't known."""
    entry: Location
    """Where the page names it, or the entry that brings it along."""
    tool: str
    """See `ApiEntry.tool`."""
    is_named: bool
    """The page names it; otherwise it comes along as a member."""
    defined_at: Location | None


class _Options(NamedTuple):
    shows_members: bool = False
    undocumented: bool = False
    inherited: bool = False
    imported: bool = False
    submodules: bool = False
    private: bool = False
    also: frozenset[str] = frozenset()
    excluded: frozenset[str] = frozenset()
    filters: tuple[str, ...] = ()
    """Patterns of names to show, or with `!` to hide. The last that matches decides."""


@stored_query
def _may_hold_entries(project: Project, path: str) -> bool:
    page, source = page_at(project, path), project.source(path)
    if page is None or source is None or is_marked_past(project, path):
        return False
    return any(each.search(source.text) for each in _ENTRIES)


@stored_query
def is_unread(project: Project, path: str) -> bool:
    """Whether any entries on a page go unseen. Only a page that may hold some is parsed to tell."""
    return not readable_documents(project, path) if _may_hold_entries(project, path) else project.source(path) is None


@stored_query
def reference_pages(project: Project) -> tuple[str, ...]:
    """The current pages that may hold API entries, found without parsing them."""
    return tuple(path for path in text_pages(project) if _may_hold_entries(project, path))


@query
def rendered_objects(project: Project) -> dict[str, tuple[Rendered, ...]]:
    """All that the reference shows, by `Rendered.definition`."""
    found: dict[str, tuple[Rendered, ...]] = {}
    for shown in ask_each(project, rendered_on, reference_pages(project)).values():
        for each in shown:
            found[each.definition] = (*found.get(each.definition, ()), each)
    return found


# These are stored name by name, so that an edit to the reference disturbs only the pages that ask about what it moves.
@stored_query
def is_rendered(project: Project, definition: str) -> bool:
    return definition in rendered_objects(project)


@stored_query
def rendered_as(project: Project, definition: str) -> tuple[str, ...]:
    """The names under which the reference shows an object."""
    return tuple(each.name for each in rendered_objects(project).get(definition, ()))


@stored_query
def renders_any_under(project: Project, prefix: str) -> bool:
    return any(each.name.startswith(prefix) for shown in rendered_objects(project).values() for each in shown)


@stored_query
def rendered_on(project: Project, path: str) -> tuple[Rendered, ...]:
    """What one file's entries show, in order. An entry that doesn't resolve shows nothing."""
    return tuple(
        rendered
        for document in readable_documents(project, path)
        for entry in document.api_entries
        for rendered, _ in rendered_by(project, document, entry)
    )


@query
def rendered_by(project: Project, document: Document, entry: ApiEntry) -> tuple[tuple[Rendered, Symbol], ...]:
    """An entry's own object, then the members that it brings along."""
    name, answer = entry_target(project, document, entry)
    if not isinstance(answer, Found):
        return ()
    options, place = _options(document.page.site, entry), entry.target.location()
    shown = [(name, answer.value, place, True)]
    for listed in entry.members:
        if isinstance(member := resolve_in(project, answer.value, listed.text), Found):
            inner = f"{name}.{listed.text}"
            shown.append((inner, member.value, listed.location(), True))
            shown += [(*each, listed.location(), False) for each in _members(project, inner, member.value, options, 1)]
    if not entry.members:
        shown += [(*each, place, False) for each in _members(project, name, answer.value, options, 0)]
    return tuple((_rendered(name, symbol, at, entry.tool, is_named), symbol) for name, symbol, at, is_named in shown)


def _rendered(name: str, symbol: Symbol, entry: Location, tool: str, is_named: bool) -> Rendered:
    return Rendered(
        name,
        definition=full_name(symbol) or name,
        kind=_kind(symbol),
        entry=entry,
        tool=tool,
        is_named=is_named,
        defined_at=location_of(symbol),
    )


def _kind(symbol: Symbol) -> str:
    kinds = {PyModule: "module", PyClass: "class", PyFunction: "function", PyVariable: "variable"}
    return kinds.get(type(symbol), "")


def _options(site: Site | None, entry: ApiEntry) -> _Options:
    """Which members the entry shows, by its own options and the defaults of its site."""
    if entry.tool == "manual":
        return _Options()
    if entry.tool == "doc-builder":
        return _Options(entry.options.get("members") == "")
    if entry.tool == "mkdocstrings":
        shared = mapping(site.extensions if site else None, "mkdocstrings", "handlers", "python", "options")
        given = {key: str(value).lower() for key, value in {**shared, **entry.options}.items()}
        return _Options(
            given.get("members") not in _OFF,
            undocumented=given.get("show_if_no_docstring") == "true" or given.get("members") == "true",
            inherited=given.get("inherited_members", "false") not in _OFF,
            submodules=given.get("show_submodules") == "true",
            also=frozenset({"__init__", "__call__"}),
            filters=_filters(entry) if "filters" in entry.options else tuple(strings(shared.get("filters"))),
        )
    if entry.tool == "autosummary":
        has_stubs = "toctree" in entry.options
        return _Options(has_stubs, undocumented=True, inherited=True, submodules="recursive" in entry.options)
    defaults = mapping(site.settings if site else None, "autodoc_default_options")
    given = {key: "" if value in (True, None) else str(value) for key, value in defaults.items() if value is not False}
    given = {key: value for key, value in (given | entry.options).items() if f"no-{key}" not in entry.options}
    return _Options(
        "members" in given or "inherited-members" in given,
        undocumented="undoc-members" in given,
        inherited="inherited-members" in given,
        imported="imported-members" in given,
        private=given.get("private-members") == "",
        also=frozenset(_WORD.findall(f"{given.get('special-members', '')} {given.get('private-members', '')}")),
        excluded=frozenset(_WORD.findall(given.get("exclude-members", ""))),
    )


def _filters(entry: ApiEntry) -> tuple[str, ...]:
    listed = _FILTERS.search(entry.block.text.text) if entry.block else None
    return tuple(quoted or bare for _, quoted, bare in _FILTER.findall(listed[1])) if listed else ()


def _is_filtered_out(name: str, filters: tuple[str, ...]) -> bool:
    is_out = bool(filters) and not any(each.startswith("!") for each in filters) and "public" not in filters
    for each in filters:
        pattern = each.removeprefix("!")
        if foreign_match(pattern, name):
            is_out = each.startswith("!")
    return is_out


def _members(project: Project, name: str, owner: Symbol, options: _Options, depth: int) -> Iterator[tuple[str, Symbol]]:
    if not options.shows_members or depth > _DEEPEST_NESTING or not isinstance(owner, (PyModule, PyClass)):
        return
    exported = exported_names(project, owner) if isinstance(owner, PyModule) else None
    for each in _member_names(project, owner, exported, options):
        if _is_left_out(each, options):
            continue
        answer = resolve_in(project, owner, each)
        if isinstance(answer, Found) and _is_shown(project, owner, answer.value, exported is not None, options):
            yield f"{name}.{each}", answer.value
            if answer.value != owner:
                yield from _members(project, f"{name}.{each}", answer.value, options, depth + 1)


def _is_left_out(name: str, options: _Options) -> bool:
    """Whether the options hide a member by its name alone."""
    if name in options.excluded or _is_filtered_out(name, options.filters):
        return True
    is_hidden = name.startswith("__") or (name.startswith("_") and not options.private)
    return is_hidden and name not in options.also


def _member_names(
    project: Project, owner: PyModule | PyClass, exported: tuple[str, ...] | None, options: _Options
) -> list[str]:
    if isinstance(owner, PyModule):
        names = module_names(project, owner) if exported is None else exported
        return list(dict.fromkeys([*names, *(submodule_names(project, owner) if options.submodules else ())]))
    classes = readable_ancestors(project, owner) if options.inherited else [owner]
    return list(dict.fromkeys(name for cls in classes for name in (*cls.facts.members, *cls.facts.attributes)))


def _is_shown(project: Project, owner: Symbol, symbol: Symbol, is_exported: bool, options: _Options) -> bool:
    if isinstance(symbol, PyModule):
        return options.submodules and symbol.name.rpartition(".")[0] == full_name(owner)
    if not isinstance(symbol, (PyClass, PyFunction, PyVariable)):
        return is_exported
    if isinstance(owner, PyModule) and symbol.module != owner and not (is_exported or options.imported):
        return False
    return (options.undocumented or _has_docs(project, symbol)) and not is_marked_private(project, symbol)


def _has_docs(project: Project, symbol: PyClass | PyFunction | PyVariable) -> bool:
    if symbol.facts.docstring:
        return True
    if isinstance(symbol, PyVariable):
        source, line = project.source(symbol.location.path), symbol.location.line
        return source is not None and "#:" in source.line_text(line - 1) + source.line_text(line)
    return bool(inherited_docstring(project, symbol))


def inherited_docstring(project: Project, symbol: Symbol) -> str | None:
    """The docstring that a method without one takes from the method that it overrides."""
    if not isinstance(symbol, PyFunction) or symbol.owner is None:
        return None
    bases = readable_ancestors(project, symbol.owner)[1:]
    overridden = (resolve_in(project, base, symbol.facts.name) for base in bases)
    docstrings = (docstring_of(project, each.value) for each in overridden if isinstance(each, Found))
    return next(filter(None, docstrings), None)
