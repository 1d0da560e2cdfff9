"""The metadata in each packaging file, as the keywords that `setup()` would take. What is computed is `COMPUTED`."""

from __future__ import annotations

import ast
import posixpath
import re
from typing import Any

from truedoc.evaluation.static.script import evaluate_script
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import all_nodes
from truedoc.syntax.settings_files import ini_file, toml_file
from truedoc.syntax.values import COMPUTED, mapping, repository_path, strings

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


def from_pyproject(project: Project, path: str) -> dict[Any, Any]:
    data = toml_file(project, path)
    if data is None:
        return {COMPUTED: COMPUTED}
    table = mapping(data, "project")
    keywords = _from_poetry(mapping(data, "tool", "poetry")) | _from_flit(mapping(data, "tool", "flit"))
    keywords |= {keyword: table[key] for key, keyword in _PROJECT_KEYS.items() if key in table}
    tables = {group: table[key] for key, group in _SCRIPT_TABLES.items() if key in table}
    if tables := tables | mapping(table, "entry-points"):
        keywords["entry_points"] = keywords.get("entry_points", {}) | tables
    dynamic, folder = strings(table.get("dynamic")), posixpath.dirname(path)
    files = mapping(data, "tool", "setuptools", "dynamic")
    if "dependencies" in files:
        keywords["install_requires"] = _lines_of(project, folder, mapping(files, "dependencies").get("file"))
    if extras := mapping(files, "optional-dependencies"):
        keywords["extras_require"] = {
            name: _lines_of(project, folder, mapping(stated).get("file")) for name, stated in extras.items()
        }
    for key in dynamic:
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
        keywords["install_requires"] = [
            name for name in dependencies if not mapping(dependencies, name).get("optional")
        ]
    links = {key: table[key] for key in ("homepage", "repository", "documentation") if key in table}
    scripts = {"console_scripts": mapping(table, "scripts"), **mapping(table, "plugins")}
    stated = {"extras_require": mapping(table, "extras"), "project_urls": links | mapping(table, "urls")}
    return keywords | {key: value for key, value in stated.items() if value} | {"entry_points": scripts}


def _poetry_range(stated: Any) -> Any:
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


def dependency_groups(project: Project, path: str) -> dict[str, list[str]]:
    data = toml_file(project, path)
    stated, tool = mapping(data, "dependency-groups"), mapping(data, "tool")
    groups = {name: _group_members(stated, name) for name in stated}
    older: dict[str, Any] = dict(mapping(tool, "pdm", "dev-dependencies"))
    older |= {name: list(mapping(group, "dependencies")) for name, group in mapping(tool, "poetry", "group").items()}
    if dev := strings(mapping(tool, "uv").get("dev-dependencies")) or list(mapping(tool, "poetry", "dev-dependencies")):
        older["dev"] = strings(older.get("dev")) + dev
    return groups | {name: groups.get(name, []) + strings(members) for name, members in older.items()}


def _group_members(groups: dict[str, Any], name: str) -> list[str]:
    members: list[str] = []
    reached = [name]
    for group in reached:
        listed = groups.get(group)
        members += strings(listed)
        for item in listed if isinstance(listed, list) else ():
            reached += [other for other in strings(mapping(item).get("include-group")) if other not in reached]
    return members


def _lines_of(project: Project, folder: str, files: Any) -> list[Any]:
    lines: list[Any] = []
    for name in strings(files) or [""]:
        source = project.source(repository_path(folder, name.strip()) or "")
        lines += source.text.split("\n") if source else [COMPUTED]
    return lines


def from_setup_cfg(project: Project, path: str) -> dict[Any, Any]:
    sections = ini_file(project, path)
    if sections is None:
        return {COMPUTED: COMPUTED}

    def listed(value: str) -> list[Any]:
        if value.startswith("file:"):
            return _lines_of(project, posixpath.dirname(path), value.removeprefix("file:").split(","))
        return [COMPUTED] if "%(" in value else value.strip().split("\n")

    stated = {
        key.replace("-", "_"): value
        for name in ("metadata", "options")
        for key, value in sections.get(name, {}).items()
    }
    keywords: dict[Any, Any] = {
        key: stated[key] for key in ("name", "version", "python_requires", "url") if key in stated
    }
    if keywords.get("version", "").startswith(("attr:", "file:")):
        keywords["version"] = COMPUTED
    keywords |= {key: listed(stated[key]) for key in ("install_requires", "classifiers", "scripts") if key in stated}
    if "project_urls" in stated:
        keywords["project_urls"] = dict(re.findall(r"(?m)^(.+?)=\s*(\S+)", stated["project_urls"]))
    for keyword, section in (("extras_require", "extras"), ("entry_points", "entry_points")):
        if table := sections.get(f"options.{keyword}") or sections.get(section):
            keywords[keyword] = {name: listed(value) for name, value in table.items()}
    return keywords


def from_setup_py(project: Project, path: str) -> dict[Any, Any]:
    script = evaluate_script(project, path)
    if script is None or "setup" not in script.calls:
        return {COMPUTED: COMPUTED}
    calls = [node for node in all_nodes(script.tree) if isinstance(node, ast.Call) and node.keywords]
    is_repeated = sum(getattr(call.func, "attr", getattr(call.func, "id", "")) == "setup" for call in calls) > 1
    keywords = dict(script.calls["setup"])
    if is_repeated:
        keywords["extras_require"] = mapping(keywords, "extras_require") | {COMPUTED: COMPUTED}
    if keywords.get("pbr"):
        keywords["install_requires"] = COMPUTED
    return keywords | ({COMPUTED: COMPUTED} if is_repeated else {})
