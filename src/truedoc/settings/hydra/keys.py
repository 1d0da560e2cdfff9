"""The keys that the product's Hydra configs have, for claims that no command line ties to one composition."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.places import Place
from truedoc.evidence.lookup import Found
from truedoc.queries.project import Project, stored_query
from truedoc.settings.hydra.apps import App, apps_in, config_folder, has_old_hydra
from truedoc.settings.hydra.composition import Choice, Composed, compose
from truedoc.settings.hydra.folders import with_stated_paths
from truedoc.settings.hydra.nodes import Node, walk
from truedoc.settings.hydra.sources import SearchPath, load, options_of, why_open
from truedoc.settings.model import Key
from truedoc.syntax.python.literals import COMPUTED
from truedoc.text import Location
from truedoc.text.path_kinds import may_be_outside_product
from truedoc.vocabulary.by_file_kind import python_files_with

_MOST_COMPOSITIONS = 400


def composed_keys(project: Project, path: tuple[str, ...]) -> dict[str, Key] | None:
    """The keys under a dotted path, in any primary config and with any one option of a group.

    None where no config has a mapping with keys there, or one may have more than is seen. A key's defaults are all the
    values that those configs give it, so a YAML file's outranks that of the dataclass which it fills.
    """
    return _keys_by_path(project).get(".".join(path))


@stored_query
def _keys_by_path(project: Project) -> dict[str, dict[str, Key]]:
    found: dict[str, dict[str, Key]] = {}
    open_paths: set[str] = set()
    seen: set[tuple[tuple[str, ...], int]] = set()
    for root in _roots(project):
        for path, node in walk(root):
            if (path, id(node)) in seen:
                continue
            seen.add((path, id(node)))
            if node.open_to or node.kind in ("unknown", "interpolation"):
                open_paths.add(".".join(path))
            for name, child in node.children.items() if node.kind == "mapping" else ():
                keys = found.setdefault(".".join(path), {})
                known = keys.get(name, Key(name, child.location))
                keys[name] = known._replace(defaults=tuple(dict.fromkeys((*known.defaults, *_default(child)))))
    return {path: keys for path, keys in found.items() if path not in open_paths and path.partition(".")[0] != "hydra"}


def _default(node: Node) -> tuple[str, ...]:
    if node.kind == "mandatory":
        return ()
    return (repr(node.value),) if node.kind in ("value", "null") else (COMPUTED,)


def _roots(project: Project) -> list[Node]:
    """The configs of the product's programs. There are none where they would be too many to be known whole."""
    roots: list[Node] = []
    for count, (search, name, choices) in enumerate(_compositions(project)):
        if count == _MOST_COMPOSITIONS:
            return []
        found = compose(project, search, name, choices)
        roots += [found.value.root] if isinstance(found, Found) else []
    return roots


def _compositions(project: Project) -> Iterator[tuple[SearchPath, str, tuple[Choice, ...]]]:
    paths = [each for each in python_files_with(project, "hydra") if not may_be_outside_product(each)]
    apps = [app for path in paths for app in apps_in(project, path).values()]
    done: set[tuple[tuple[str, ...], str]] = set()
    tried: set[tuple[str, Location]] = set()
    for app in () if not apps or has_old_hydra(project) else apps:
        for search, name in _primaries(project, app):
            found = None if (search.folders, name) in done else compose(project, search, name, ())
            done.add((search.folders, name))
            if isinstance(found, Found) and not why_open(project, search):
                yield search, name, ()
                for choice in _other_options(project, search, found.value, tried):
                    yield search, name, (choice,)


def _other_options(
    project: Project, search: SearchPath, config: Composed, tried: set[tuple[str, Location]]
) -> Iterator[Choice]:
    """Each option of the config's groups. Primary configs share most, so one is tried only once for each package."""
    for key in config.listed:
        group = key.partition("@")[0]
        options = options_of(project, search, group)
        for option in options if len(options) > 1 else ():
            found = load(project, search, f"{group}/{option}")
            if isinstance(found, Found) and (key, found.value.content.location) not in tried:
                tried.add((key, found.value.content.location))
                yield Choice("set", key, option)


def _primaries(project: Project, app: App) -> Iterator[tuple[SearchPath, str]]:
    """The program's own primary config, and those beside it that have a defaults list."""
    folder = None if app.config_path is None else config_folder(project, app, app.config_path)
    search = SearchPath(app.location.path, () if folder is None else (folder,))
    own = [app.config_name.removesuffix(".yaml")] if app.config_name else []
    for name in (*own, *options_of(project, search, "")):
        config = load(project, search, name)
        if name in own or (isinstance(config, Found) and config.value.defaults):
            yield with_stated_paths(project, search, name, (), Place(("",))), name
