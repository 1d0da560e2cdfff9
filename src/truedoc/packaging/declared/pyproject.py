"""Reads `pyproject.toml`: the standard tables, and those of the build backends."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from truedoc.packaging.declared.listed_files import lines_of
from truedoc.packaging.declared.model import Declaration, Layout
from truedoc.packaging.model import canonical_name
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import toml_file
from truedoc.syntax.values import COMPUTED, mapping, strings

_PROJECT_KEYS = {
    "name": "name",
    "version": "version",
    "requires-python": "python_requires",
    "classifiers": "classifiers",
    "dependencies": "install_requires",
    "optional-dependencies": "extras_require",
    "urls": "project_urls",
}
_SCRIPT_TABLES = {"scripts": "console_scripts", "gui-scripts": "gui_scripts"}

# The keys under `[tool]` that name folders of packages, packages and modules, and paths such as `src/shop`.
_ROOT_KEYS = (
    "setuptools.packages.find.where",
    "maturin.python-source",
    "pdm.build.package-dir",
    "uv.build-backend.module-root",
)
_NAME_KEYS = (
    "setuptools.packages",
    "setuptools.py-modules",
    "setuptools.packages.find.include",
    "flit.module.name",
    "uv.build-backend.module-name",
)
_PATH_KEYS = ("hatch.build.targets.wheel.packages", "hatch.build.packages", "scikit-build.wheel.packages")


def read_pyproject(project: Project, path: str) -> Declaration:
    data = toml_file(project, path)
    if data is None:
        return Declaration.unknown()
    return Declaration(_metadata(project, posixpath.dirname(path), data), _layout(data), _dependency_groups(data))


def pyproject_table(project: Project, folder: str, *keys: str) -> dict[str, Any]:
    """A table of the folder's `pyproject.toml`. Empty where the file or the table is missing."""
    return mapping(toml_file(project, posixpath.join(folder, "pyproject.toml")), *keys)


def _metadata(project: Project, folder: str, data: dict[str, Any]) -> dict[Any, Any]:
    table = mapping(data, "project")
    keywords = _from_poetry(mapping(data, "tool", "poetry")) | _from_flit(mapping(data, "tool", "flit"))
    keywords |= {keyword: table[key] for key, keyword in _PROJECT_KEYS.items() if key in table}
    tables = {group: table[key] for key, group in _SCRIPT_TABLES.items() if key in table}
    if tables := tables | mapping(table, "entry-points"):
        keywords["entry_points"] = keywords.get("entry_points", {}) | tables
    files = mapping(data, "tool", "setuptools", "dynamic")
    if "dependencies" in files:
        keywords["install_requires"] = lines_of(project, folder, mapping(files, "dependencies").get("file"))
    if extras := mapping(files, "optional-dependencies"):
        keywords["extras_require"] = {
            name: lines_of(project, folder, mapping(stated).get("file")) for name, stated in extras.items()
        }
    for key in strings(table.get("dynamic")):
        if key in _PROJECT_KEYS:
            keywords.setdefault(_PROJECT_KEYS[key], COMPUTED)
        elif key in {"entry-points", *_SCRIPT_TABLES}:
            keywords["entry_points"] = keywords.get("entry_points", {}) | {COMPUTED: COMPUTED}
    return keywords


def _from_poetry(table: dict[str, Any]) -> dict[Any, Any]:
    keywords: dict[str, Any] = {key: table[key] for key in ("name", "version", "classifiers") if key in table}
    if not table:
        return keywords
    if dependencies := dict(mapping(table, "dependencies")):
        keywords["python_requires"] = _poetry_range(dependencies.pop("python", None))
        required = [name for name in dependencies if not mapping(dependencies, name).get("optional")]
        keywords["install_requires"] = _poetry_requirements(dependencies, required)
    extras = {
        name: _poetry_requirements(dependencies, strings(each)) for name, each in mapping(table, "extras").items()
    }
    links = {key: table[key] for key in ("homepage", "repository", "documentation") if key in table}
    scripts = {"console_scripts": _poetry_scripts(mapping(table, "scripts")), **mapping(table, "plugins")}
    stated = {"extras_require": extras, "project_urls": links | mapping(table, "urls")}
    return keywords | {key: value for key, value in stated.items() if value} | {"entry_points": scripts}


def _poetry_requirements(dependencies: dict[str, Any], names: list[str]) -> list[str]:
    """Some names of a table of dependencies, each with the extras that the table asks of it."""
    extras = {name: ",".join(strings(mapping(dependencies, name).get("extras"))) for name in names}
    return [f"{name}[{listed}]" if listed else name for name, listed in extras.items()]


def _poetry_scripts(scripts: dict[str, Any]) -> dict[str, Any]:
    """Each console script's target, also where it is written as a table."""
    tables = {name: each if isinstance(each, dict) else {"callable": each} for name, each in scripts.items()}
    return {
        name: each.get("callable") or each.get("reference")
        for name, each in tables.items()
        if each.get("type") != "file"
    }


def _poetry_range(stated: Any) -> Any:
    """Poetry's range as a standard one: `>=3.9,<4` for `^3.9`. `COMPUTED` where it has no such form."""
    if not isinstance(stated, str):
        return None
    if match := re.fullmatch(r"([\^~])\s*(\d{1,3})\.(\d{1,3})(\.\d+)?", stated.strip()):
        limit = f"{int(match[2]) + 1}" if match[1] == "^" else f"{match[2]}.{int(match[3]) + 1}"
        return f">={match[2]}.{match[3]}{match[4] or ''},<{limit}"
    return COMPUTED if "|" in stated or stated.lstrip()[:1] not in "<>=!~" else stated


def _from_flit(table: dict[str, Any]) -> dict[Any, Any]:
    metadata = mapping(table, "metadata")
    if not metadata:
        return {}
    return {
        "name": metadata.get("dist-name") or metadata.get("module"),
        "python_requires": metadata.get("requires-python"),
        "install_requires": metadata.get("requires", []),
        "extras_require": mapping(metadata, "requires-extra"),
        "entry_points": {"console_scripts": mapping(table, "scripts"), **mapping(table, "entrypoints")},
    }


def _dependency_groups(data: dict[str, Any]) -> dict[str, list[str]]:
    """The requirements of each group, by its canonical name, with those of the groups that it includes."""
    items: dict[str, list[Any]] = {}
    for name, listed in _stated_groups(data):
        items.setdefault(canonical_name(name), []).extend(listed if isinstance(listed, list) else ())
    return {name: _group_members(items, name) for name in items}


def _stated_groups(data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """The standard groups, and in their form those that PDM, Poetry and uv had before the standard."""
    tool = mapping(data, "tool")
    yield from mapping(data, "dependency-groups").items()
    yield from mapping(tool, "pdm", "dev-dependencies").items()
    for name, group in mapping(tool, "poetry", "group").items():
        dependencies = mapping(group, "dependencies")
        yield name, _poetry_requirements(dependencies, list(dependencies))
        yield name, [{"include-group": other} for other in strings(mapping(group).get("include-groups"))]
    if dev := strings(mapping(tool, "uv").get("dev-dependencies")) or list(mapping(tool, "poetry", "dev-dependencies")):
        yield "dev", dev


def _group_members(groups: dict[str, list[Any]], name: str) -> list[str]:
    members: list[str] = []
    reached = [name]
    for group in reached:
        members += strings(groups.get(group))
        for item in groups.get(group, ()):
            included = map(canonical_name, strings(mapping(item).get("include-group")))
            reached += [other for other in included if other not in reached]
    return members


def _layout(data: dict[str, Any]) -> Layout:
    layout, tool = Layout(), mapping(data, "tool")
    layout.add_package_dir(mapping(tool, "setuptools", "package-dir"))
    layout.roots += _strings_at(tool, *_ROOT_KEYS)
    layout.add_names(_strings_at(tool, *_NAME_KEYS))
    for path in _strings_at(tool, *_PATH_KEYS):
        root, name = posixpath.split(path.rstrip("/"))
        layout.roots.append(root)
        layout.add_names(name)
    included = mapping(tool, "poetry").get("packages")
    for entry in map(mapping, included if isinstance(included, list) else ()):
        layout.roots += strings(entry.get("from"))
        layout.add_names(entry.get("include"))
    layout.compiled.update(_strings_at(tool, "maturin.module-name"))
    if mapping(data, "build-system").get("build-backend") == "maturin" and not layout.compiled:
        modules = [name.replace("-", "_") for name in _strings_at(data, "project.name", "tool.poetry.name")]
        layout.compiled.update(f"{module}.{module}" for module in modules)
    return layout


def _strings_at(table: dict[str, Any], *dotted_keys: str) -> list[str]:
    found = []
    for dotted in dotted_keys:
        *tables, key = dotted.split(".")
        found += strings(mapping(table, *tables).get(key))
    return found
