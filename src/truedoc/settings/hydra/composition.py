"""Follows defaults lists to the config that Hydra 1.1 and later would compose.

Hydra reads each list from its end, so that an `override` is known before the entry that it changes. The configs are
then merged in the order in which they are written. Under `hydra/`, only the repository's own configs are known.
"""

from __future__ import annotations

import posixpath
import re
from typing import Literal, NamedTuple

from truedoc.evidence.lookup import Found, Unknown
from truedoc.queries.project import Project, query
from truedoc.settings.hydra.nodes import DEEPEST_KEY, MANDATORY, Node, merged, nested
from truedoc.settings.hydra.sources import Config, SearchPath, load
from truedoc.text import Location

_MOST_CONFIGS = 500
_DEEPEST_LIST = 30
_SELF = "_self_"
_GLOBAL = "_global_"

Selection = str | tuple[str, ...] | None
"""What is chosen from a group: one config, several, or none."""


class Choice(NamedTuple):
    """What a command line does to a defaults list."""

    action: Literal["set", "add", "delete", "none"]
    """`none` stands for an override in the runs that don't pass it."""
    key: str
    """The group, with `@package` where the line gives one."""
    selection: Selection

    @property
    def group(self) -> str:
        return self.key.partition("@")[0]


class Composed(NamedTuple):
    root: Node
    listed: dict[str, Location]
    """The entries of all its defaults lists that name a group, by the key with which a command line changes them."""
    unchosen: tuple[str, ...]
    """The keys of the groups that are still `???`."""
    repeated: tuple[str, ...]
    """The keys of the groups that are listed more than once, which Hydra refuses."""
    optional: tuple[str, ...]
    """The keys of the groups whose chosen config need not exist."""
    has_empty_group: bool
    """A list names a group and chooses nothing from it, as it does for experiments."""


class _Entry(NamedTuple):
    """An item of a defaults list."""

    group: str | None
    """As written. None for an entry that is the path of a config."""
    selection: Selection
    package: str | None
    location: Location
    is_optional: bool = False
    is_override: bool = False


class _Parent(NamedTuple):
    """The config whose defaults list is being read."""

    group: str = ""
    package: str = ""
    trail: tuple[str, ...] = ()


class _Uncomposable(Exception):
    """Its argument is the reason."""


_Part = tuple[str, Node]
"""A config's content, after the package in which it goes."""


@query
def compose(
    project: Project, search: SearchPath, name: str | None, choices: tuple[Choice, ...]
) -> Found[Composed] | Unknown:
    """The config before any of its values is overridden. A choice of a group that no list has is left unused."""
    composer = _Composer(project, search, choices)
    root = Node("mapping", Location.of_line(search.app))
    try:
        parts = composer.primary(name, root)
    except _Uncomposable as error:
        return Unknown(str(error))
    for package, content in parts:
        path = package.split(".") if package else []
        if len(path) > DEEPEST_KEY or (not path and content.kind != "mapping"):
            return Unknown(f"`{content.location.path}` can't be merged into its package")
        root = merged(root, nested(path, content))
    return Found(composer.result(root))


class _Composer:
    def __init__(self, project: Project, search: SearchPath, choices: tuple[Choice, ...]) -> None:
        self._project = project
        self._search = search
        self._overrides = {each.key: each.selection for each in choices if each.action == "set"}
        self._deletions = {each.key: each.selection for each in choices if each.action == "delete"}
        self._additions = [each for each in choices if each.action == "add"]
        self._chosen: dict[str, Selection] = {}
        self._budget = _MOST_CONFIGS
        self._listed: dict[str, Location] = {}
        self._unchosen: list[str] = []
        self._repeated: list[str] = []
        self._optional: list[str] = []

    def primary(self, name: str | None, empty: Node) -> list[_Part]:
        added = [_Entry(each.group, each.selection, _package_in(each.key), empty.location) for each in self._additions]
        if name is None:
            return self._with_defaults(Config(empty, None, None), _Parent(), added)
        return self._config(_Entry(None, name, None, empty.location), _Parent(), added)

    def result(self, root: Node) -> Composed:
        has_empty_group = None in self._chosen.values()
        return Composed(
            root, self._listed, tuple(self._unchosen), tuple(self._repeated), tuple(self._optional), has_empty_group
        )

    def _config(self, entry: _Entry, parent: _Parent, added: list[_Entry]) -> list[_Part]:
        """The parts that an entry with one config brings in."""
        name, group = str(entry.selection), _group_of(entry, parent)
        path = posixpath.join(group, name if entry.group else posixpath.basename(name))
        self._budget -= 1
        if path in parent.trail:
            raise _Uncomposable(f"the defaults list of `{path}` leads back to itself")
        if self._budget < 0 or len(parent.trail) > _DEEPEST_LIST:
            raise _Uncomposable("its defaults lists name too many configs")
        found = load(self._project, self._search, path)
        if found is None and entry.is_optional:
            return []
        if not isinstance(found, Found):
            raise _Uncomposable(found.reason if found else f"the config `{path}` isn't in the repository")
        header = found.value.package
        if entry.package is None and header not in (None, "_group_"):
            entry = entry._replace(package=f"{_GLOBAL}.{header}")
        inner = _Parent(group, _package_of(entry, parent), (*parent.trail, path))
        return self._with_defaults(found.value, inner, added)

    def _with_defaults(self, config: Config, parent: _Parent, added: list[_Entry]) -> list[_Part]:
        entries = _entries(config.defaults)
        if not any(each.selection == _SELF for each in entries):
            entries.append(_Entry(None, _SELF, None, config.content.location))
        entries = [_if_ours(each, parent) for each in (*entries, *added)]
        for entry in entries:
            if entry.is_override:
                self._overrides.setdefault(_key_of(entry, parent), entry.selection)
        parts: dict[int, list[_Part]] = {}
        interpolated: dict[int, _Entry] = {}
        for index, entry in reversed(list(enumerate(entries))):
            if entry.selection == _SELF:
                parts[index] = [(parent.package, config.content)]
            elif not entry.is_override:
                if entry.group:
                    entry = entry._replace(selection=self._overrides.get(_key_of(entry, parent), entry.selection))
                if isinstance(entry.selection, str) and "${" in entry.selection:
                    interpolated[index] = entry
                else:
                    parts[index] = self._selected(entry, parent)
        # These wait until the choices that they name are known.
        for index, entry in interpolated.items():
            name = re.sub(r"\$\{([^{}]*)\}", self._choice_named, str(entry.selection))
            parts[index] = self._selected(entry._replace(selection=name), parent)
        return [part for index in sorted(parts) for part in parts[index]]

    def _selected(self, entry: _Entry, parent: _Parent) -> list[_Part]:
        if entry.group is None:
            return self._config(entry, parent, [])
        key = _key_of(entry, parent)
        if entry.is_optional:
            self._optional.append(key)
        if isinstance(entry.selection, tuple):
            self._listed.setdefault(key, entry.location)
            items = [entry._replace(group=None, selection=f"{entry.group}/{each}") for each in entry.selection]
            backwards = [self._config(each, parent, []) for each in reversed(items)]
            return [part for parts in reversed(backwards) for part in parts]
        self._listed[key] = entry.location
        if key in self._deletions and self._deletions[key] in (None, entry.selection):
            return []
        if key in self._chosen and not (self._chosen[key] == entry.selection and self._has_defaults(entry, parent)):
            self._repeated.append(key)
        self._chosen[key] = entry.selection
        if entry.selection == MANDATORY:
            self._unchosen.append(key)
        return [] if entry.selection in (None, MANDATORY) else self._config(entry, parent, [])

    def _has_defaults(self, entry: _Entry, parent: _Parent) -> bool:
        """Whether the chosen config has a defaults list. Hydra then doesn't notice that it is listed twice."""
        found = load(self._project, self._search, f"{_group_of(entry, parent)}/{entry.selection}")
        return isinstance(found, Found) and found.value.defaults is not None

    def _choice_named(self, interpolation: re.Match[str]) -> str:
        chosen = self._chosen.get(interpolation[1].strip())
        if not isinstance(chosen, str):
            raise _Uncomposable(f"a defaults list depends on `{interpolation[0]}`")
        return chosen


def _entries(defaults: Node | None) -> list[_Entry]:
    if defaults is not None and defaults.kind != "list":
        raise _Uncomposable(f"the defaults list of `{defaults.location.path}` is no list that can be read")
    return [_entry(item) for item in defaults.children.values()] if defaults else []


def _entry(item: Node) -> _Entry:
    if item.kind in ("value", "interpolation"):
        text = str(item.value)
        return _Entry(None, text.partition("@")[0], _package_in(text), item.location)
    # `optional: true` beside the group is the older way to say it.
    names = [name for name in item.children if name != "optional" or len(item.children) == 1]
    if item.kind != "mapping" or len(names) != 1 or not names[0].partition("@")[0].strip():
        raise _Uncomposable(f"the defaults list of `{item.location.path}` has an entry that can't be read")
    *keywords, group = names[0].partition("@")[0].split()
    chosen = item.children[names[0]]
    return _Entry(
        group,
        _selection(chosen),
        _package_in(names[0]),
        chosen.location,
        is_optional="optional" in keywords or len(item.children) > 1,
        is_override="override" in keywords,
    )


def _selection(node: Node) -> Selection:
    if node.kind == "list" and all(each.kind == "value" for each in node.children.values()):
        return tuple(str(each.value) for each in node.children.values())
    if node.kind in ("mapping", "list", "unknown"):
        raise _Uncomposable(f"the defaults list of `{node.location.path}` has a choice that can't be read")
    if node.kind == "mandatory":
        return MANDATORY
    return None if node.kind == "null" else str(node.value)


def _package_in(key: str) -> str | None:
    """`store` for `db@store`."""
    _, marker, package = key.partition("@")
    return package.replace("_here_", "") if marker else None


def _written_group(entry: _Entry) -> str:
    return entry.group or posixpath.dirname(str(entry.selection))


def _group_of(entry: _Entry, parent: _Parent) -> str:
    """The entry's group, from the root of the search path."""
    return posixpath.join(parent.group, _written_group(entry)).strip("/")


def _if_ours(entry: _Entry, parent: _Parent) -> _Entry:
    """The entry as it is, or for one of Hydra's own groups, one that loads its config only if the repository has it."""
    group = _group_of(entry, parent)
    if not group.startswith("hydra/") or entry.selection == _SELF:
        return entry
    name = posixpath.basename(entry.selection) if isinstance(entry.selection, str) else ""
    return _Entry(None, f"/{group}/{name.replace('$', '')}", entry.package, entry.location, is_optional=True)


def _package_of(entry: _Entry, parent: _Parent) -> str:
    """The dotted path under which the entry's config goes; empty for the root."""
    package = _written_group(entry).strip("/").replace("/", ".") if entry.package is None else entry.package
    if "_group_" in package:
        package = f"{_GLOBAL}.{package.replace('_group_', _group_of(entry, parent).replace('/', '.'))}"
    if isinstance(entry.selection, str):
        package = package.replace("_name_", posixpath.basename(entry.selection))
    return f"{parent.package}.{package}".rpartition(_GLOBAL)[2].strip(".")


def _key_of(entry: _Entry, parent: _Parent) -> str:
    """How an override names the entry: `db`, or `db@store` where it isn't in its group's own package."""
    group, package = _group_of(entry, parent), _package_of(entry, parent)
    return group if package == group.replace("/", ".") else f"{group}@{package or _GLOBAL}"
