"""What a distribution's packaging files say about where its code is."""

from __future__ import annotations

import posixpath
import re
from dataclasses import dataclass, field
from typing import Any

from truedoc.queries.project import Project
from truedoc.syntax.values import strings
from truedoc.text.regex import regex

PACKAGING_FILES = ("pyproject.toml", "setup.py", "setup.cfg")

_QUOTED = regex(r"""["']([^"'\n]{0,200})["']""")
_SETUP_NAME = regex(r"""\bsetup\((?:[^()]{0,2000}?,)?\s*name\s*=\s*["']([\w.-]+)["']""")
_SETUP_PACKAGE_DIR = regex(r"\bpackage_dir\s*=\s*\{([^{}]{0,2000})\}")
_SETUP_LISTS = regex(r"\b(?:py_modules|packages|include)\s*=\s*[\[(]([^\])]{0,5000})")
_SETUP_WHERE = regex(r"""\bfind_(?:namespace_)?packages\(\s*(?:where\s*=\s*)?["']([^"'\n]{1,200})["']""")
_SETUP_EXTENSION = regex(r"""Extension\(\s*(?:name\s*=\s*|target\s*=\s*)?["']([\w.]+)["']""")


@dataclass
class DeclaredLayout:
    """Paths are relative to the distribution's folder."""

    distribution: str = ""
    roots: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    """The top-level names that it says it ships."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The folder of each package that `package-dir` places by name."""
    compiled: set[str] = field(default_factory=set)

    def add_names(self, patterns: Any) -> None:
        self.names.update(re.split(r"[.*/]", pattern)[0] for pattern in strings(patterns))

    def add_folder(self, name: str, folder: str) -> None:
        if not name:
            self.roots.append(folder)
        elif name.isidentifier():
            self.renamed[name] = folder


def declared_layout(project: Project, folder: str) -> DeclaredLayout:
    layout = DeclaredLayout()
    for name, read in zip(PACKAGING_FILES, (_read_pyproject, _read_setup_py, _read_setup_cfg), strict=True):
        if source := project.source(posixpath.join(folder, name)):
            read(source.text, layout)
    layout.distribution = re.sub(r"[-.]+", "_", layout.distribution).lower()
    return layout


def _at(table: Any, dotted: str) -> Any:
    for key in dotted.split("."):
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _read_pyproject(text: str, layout: DeclaredLayout) -> None:
    import tomllib

    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError):
        return
    tool = table.get("tool")
    layout.distribution = "".join(strings(_at(table, "project.name") or _at(tool, "poetry.name")))
    if isinstance(folders := _at(tool, "setuptools.package-dir"), dict):
        for name, folder in folders.items():
            layout.add_folder(name, str(folder))
    for key in (
        "setuptools.packages.find.where",
        "maturin.python-source",
        "pdm.build.package-dir",
        "uv.build-backend.module-root",
    ):
        layout.roots += strings(_at(tool, key))
    for key in (
        "setuptools.packages",
        "setuptools.py-modules",
        "setuptools.packages.find.include",
        "flit.module.name",
        "uv.build-backend.module-name",
    ):
        layout.add_names(_at(tool, key))
    for key in ("hatch.build.targets.wheel.packages", "hatch.build.packages", "scikit-build.wheel.packages"):
        for path in strings(_at(tool, key)):
            root, name = posixpath.split(path.rstrip("/"))
            layout.roots.append(root)
            layout.add_names(name)
    for entry in included if isinstance(included := _at(tool, "poetry.packages"), list) else ():
        layout.roots += strings(_at(entry, "from"))
        layout.add_names(_at(entry, "include"))
    layout.compiled.update(strings(_at(tool, "maturin.module-name")))
    if _at(table, "build-system.build-backend") == "maturin" and not layout.compiled:
        name = layout.distribution.replace("-", "_")
        layout.compiled.add(f"{name}.{name}")


def _read_setup_py(text: str, layout: DeclaredLayout) -> None:
    if not layout.distribution and (name := _SETUP_NAME.search(text)):
        layout.distribution = name[1]
    if folders := _SETUP_PACKAGE_DIR.search(text):
        words = _QUOTED.findall(folders[1])
        for package, folder in zip(words[::2], words[1::2], strict=False):
            layout.add_folder(package, folder)
    for listed in _SETUP_LISTS.findall(text):
        layout.add_names(_QUOTED.findall(listed))
    layout.roots += _SETUP_WHERE.findall(text)
    layout.compiled.update(_SETUP_EXTENSION.findall(text))


def _read_setup_cfg(text: str, layout: DeclaredLayout) -> None:
    if "[options" not in text and "[metadata]" not in text:
        return
    import configparser

    parser = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        parser.read_string(text)
    except configparser.Error:
        return
    layout.distribution = layout.distribution or parser.get("metadata", "name", fallback="")
    for line in parser.get("options", "package_dir", fallback="").split("\n"):
        package, equals, folder = line.partition("=")
        if equals:
            layout.add_folder(package.strip(), folder.strip())
    layout.roots += parser.get("options.packages.find", "where", fallback="").split()
    for section, key in (("options", "py_modules"), ("options", "packages"), ("options.packages.find", "include")):
        layout.add_names(parser.get(section, key, fallback="").replace(",", " ").split())
