"""Reads `setup.cfg`."""

from __future__ import annotations

import posixpath
import re
from typing import Any

from truedoc.packaging.declared.listed_files import lines_of
from truedoc.packaging.declared.model import Declaration, Layout
from truedoc.queries.project import Project
from truedoc.syntax.settings_files import ini_file
from truedoc.syntax.values import COMPUTED

_Sections = dict[str, dict[str, str]]


def read_setup_cfg(project: Project, path: str) -> Declaration:
    sections = ini_file(project, path)
    if sections is None:
        return Declaration.unknown()
    return Declaration(_metadata(project, posixpath.dirname(path), sections), _layout(sections))


def _options(sections: _Sections) -> dict[str, str]:
    """The keys that stand for keywords of `setup()`, spelled as those are."""
    stated = sections.get("metadata", {}) | sections.get("options", {})
    return {key.replace("-", "_"): value for key, value in stated.items()}


def _metadata(project: Project, folder: str, sections: _Sections) -> dict[Any, Any]:
    def listed(value: str) -> list[Any]:
        if value.startswith("file:"):
            return lines_of(project, folder, value.removeprefix("file:").split(","))
        return [COMPUTED] if "%(" in value else value.strip().split("\n")

    stated = _options(sections)
    keywords: dict[Any, Any] = {
        key: stated[key] for key in ("name", "version", "python_requires", "url") if key in stated
    }
    if keywords.get("version", "").startswith(("attr:", "file:")):
        keywords["version"] = COMPUTED
    keywords |= {key: listed(stated[key]) for key in ("install_requires", "classifiers", "scripts") if key in stated}
    if "project_urls" in stated:
        keywords["project_urls"] = dict(re.findall(r"(?m)^(.+?)=\s*(\S+)", stated["project_urls"]))
    for keyword, pbr_section in (("extras_require", "extras"), ("entry_points", "entry_points")):
        if table := sections.get(f"options.{keyword}") or sections.get(pbr_section):
            keywords[keyword] = {name: listed(value) for name, value in table.items()}
    return keywords


def _layout(sections: _Sections) -> Layout:
    options, find = _options(sections), sections.get("options.packages.find", {})
    layout = Layout()
    pairs = (line.split("=", 1) for line in options.get("package_dir", "").split("\n") if "=" in line)
    layout.add_package_dir({package.strip(): folder.strip() for package, folder in pairs})
    layout.roots += find.get("where", "").split()
    for listed in (options.get("py_modules", ""), options.get("packages", ""), find.get("include", "")):
        layout.add_names(listed.replace(",", " ").split())
    return layout
