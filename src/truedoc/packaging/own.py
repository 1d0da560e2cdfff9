"""The repository's own distributions."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from truedoc.packaging.declared.folder import PACKAGING_FILES, declarations
from truedoc.packaging.declared.pyproject import pyproject_table
from truedoc.packaging.installed import entry_point, entry_point_sections
from truedoc.packaging.model import Distribution, EntryPoint, Metadata, Requirement, canonical_name
from truedoc.packaging.requirements import parse_requirements
from truedoc.queries.project import Project, query, stored_query
from truedoc.syntax.values import COMPUTED, Written, mapping, plain, repository_path, strings
from truedoc.text import Location
from truedoc.text.path_kinds import is_outside_product, is_template

_KEY = r"""(?<![\w-])({})["']?[ \t]*[=\].]"""

# For each kind of metadata: its keyword, and how any of the files spells it.
_METADATA: dict[Metadata, tuple[str, str]] = {
    "name": ("name", "name"),
    "version": ("version", "version"),
    "dependencies": ("install_requires", "install_requires|dependencies"),
    "extras": ("extras_require", r"extras_require|optional-dependencies|poetry\.extras"),
    "requires-python": ("python_requires", r"python_requires|requires-python|python(?!\.)"),
    "entry-points": ("entry_points", "entry[-_]points|scripts"),
}


@stored_query
def distributions(project: Project) -> tuple[Distribution, ...]:
    """The repository's own distributions, the shallowest first; not those of test data or vendored trees."""
    folders = {
        posixpath.dirname(path)
        for path in project.files()
        if path.endswith(PACKAGING_FILES)
        and posixpath.basename(path) in PACKAGING_FILES
        and not (is_outside_product(path) or is_template(path))
    }
    ordered = sorted(folders, key=lambda folder: (bool(folder), folder.count("/"), folder))
    return tuple(filter(None, (distribution_in(project, folder) for folder in ordered)))


@stored_query
def distribution_in(project: Project, folder: str) -> Distribution | None:
    """What a folder's packaging files declare. None where that is neither a distribution nor dependency groups."""
    keywords: dict[Any, Any] = {}
    files: dict[Any, str] = {}
    groups: dict[str, list[str]] = {}
    for name, declaration in reversed(declarations(project, folder).items()):
        if name == "setup.py" and folder and "__init__.py" in project.listing(folder):
            continue  # a package's module that happens to have this name
        groups |= declaration.groups
        for key, value in declaration.metadata.items():
            if value is not COMPUTED or key not in keywords:
                keywords[key], files[key] = value, posixpath.join(folder, name)
    pyproject = posixpath.join(folder, "pyproject.toml")
    if not keywords and not groups:
        return None
    # A `[project]` table that doesn't call a field dynamic has the last word on it.
    table = pyproject_table(project, folder, "project")
    unstated = COMPUTED if COMPUTED in keywords and not table else None
    values = {kind: keywords.get(keyword, unstated) for kind, (keyword, _) in _METADATA.items()}
    extras = _extras(values["extras"])
    locations: dict[str, Location] = {
        kind: _place(project, files[keyword], spelling)
        for kind, (keyword, spelling) in _METADATA.items()
        if keyword in files
    }
    if groups:
        locations["groups"] = _place(project, pyproject, r"dependency-groups|dev-dependencies|poetry\.group")
    links = {"homepage": keywords.get("url"), **mapping(keywords, "project_urls")}
    return Distribution(
        folder,
        name=_text(values["name"]),
        version=_text(values["version"]),
        requires_python=_text(values["requires-python"]),
        dependencies=_requirements(values["dependencies"]),
        extras={name: _requirements(*parts) for name, parts in extras.items()},
        groups={canonical_name(name): parse_requirements(members) for name, members in groups.items()},
        entry_points=tuple(_entry_points(project, folder, keywords, files)),
        urls={str(label).strip().lower(): str(url) for label, url in links.items() if isinstance(url, str)},
        dynamic=frozenset(kind for kind, value in values.items() if _is_computed(kind, value)),
        open_extras=frozenset(name for name, parts in extras.items() if not all(map(_is_whole, parts))),
        locations=locations,
    )


def _extras(stated: Any) -> dict[str, list[Any]]:
    """The lists of requirements of each extra. One may have several: under `docs` and under `docs:os_name=="nt"`."""
    found: dict[str, list[Any]] = {}
    for key, listed in mapping(stated).items():
        if isinstance(key, str):
            found.setdefault(canonical_name(key.partition(":")[0]), []).append(listed)
    return found


def _is_computed(kind: Metadata, value: Any) -> bool:
    if kind == "extras" and isinstance(value, dict):
        return COMPUTED in value
    return not (_is_whole(value) if kind == "dependencies" else plain(value)[1])


def _is_whole(requirements: Any) -> bool:
    return plain(requirements)[1] and not any(line.startswith("-r") for line in strings(requirements))


def _text(value: Any) -> str | None:
    return str(value).strip() if isinstance(value, str) else None


def _requirements(*values: Any) -> tuple[Requirement, ...]:
    lines = (line for value in values for text in strings(value) for line in text.split("\n"))
    return tuple(dict.fromkeys(parse_requirements(lines)))


def _place(project: Project, path: str, key: str) -> Location:
    """Where a key is written, as a setting or in a table's header."""
    source = project.source(path)
    match = source and re.search(_KEY.format(key), source.text)
    return source.location(*match.span(1)) if source and match else Location.of_line(path)


def _place_of(project: Project, path: str, name: str) -> Location:
    """Where a key with exactly this name is written."""
    return _plain_keys(project, path).get(name) or _place(project, path, re.escape(name))


@query
def _plain_keys(project: Project, path: str) -> dict[str, Location]:
    """`_place` for all of a file's keys at once, as there may be thousands."""
    source = project.source(path)
    if source is None:
        return {}
    keys = reversed(list(re.finditer(_KEY.format(r"[\w-]++"), source.text)))
    return {match[1]: source.location(*match.span(1)) for match in keys}


def _entry_points(
    project: Project, folder: str, keywords: dict[Any, Any], files: dict[Any, str]
) -> Iterator[EntryPoint]:
    stated = keywords.get("entry_points")
    for group, listed in (entry_point_sections(stated) if isinstance(stated, str) else mapping(stated)).items():
        if isinstance(listed, dict):
            listed = [f"{name} = {target}" for name, target in listed.items() if isinstance(target, str)]
        for text in strings(listed) if isinstance(group, str) else ():
            for line in text.split("\n"):
                name = line.partition("=")[0].strip()
                where = text.location if isinstance(text, Written) else _place_of(project, files["entry_points"], name)
                if point := entry_point(str(group), line, where):
                    yield point
    for script in strings(keywords.get("scripts")):
        if path := repository_path(folder, script):
            yield EntryPoint("scripts", posixpath.basename(path), path, _place(project, files["scripts"], "scripts"))


@stored_query
def own_names(project: Project) -> tuple[str, ...]:
    """What the project's distributions and commands are called, in canonical form."""
    names = [each.name for each in distributions(project) if each.name]
    for each in distributions(project):
        names += [entry.name for entry in each.entry_points if entry.group in ("console_scripts", "scripts")]
    return tuple(sorted(set(map(canonical_name, names))))
