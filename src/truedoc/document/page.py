"""Which files are docs, and what renders each of them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from truedoc.text import Location
from truedoc.text.paths import is_within

Dialect = Literal[
    "github",
    "myst",
    "mkdocs",
    "mdx",
    "jekyll",
    "quarto",
    "hugo",
    "vitepress",
    "starlight",
    "doc-builder",
    "rst",
    "plain",
]
"""A page's markup. `plain` is that of a docstring which no site renders."""


ALL_SETTINGS = "*"
"""In `Site.dynamic`: the settings file is unreadable, or takes settings from out of sight."""


class SettingString(NamedTuple):
    value: str
    location: Location


@dataclass(frozen=True, eq=False, slots=True)
class Site:
    """Plain data, as the cache stores it. What a site does is for `generator_of(site)` to say."""

    generator: str
    root: str
    """The folder that holds its pages."""
    config: str
    """Its settings file, which also identifies it."""
    settings: dict[str, Any] = field(default_factory=dict)
    """The top-level settings whose values are known statically, as JSON values."""
    dynamic: frozenset[str] = frozenset()
    """Settings that are computed, in whole or in part. `settings` may hold the known part."""
    locations: dict[str, Location] = field(default_factory=dict)
    """Where each setting's value is written."""
    extensions: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Sphinx extensions, or Markdown extensions and plugins, each with its options."""
    strings: dict[str, tuple[SettingString, ...]] = field(default_factory=dict)
    """The literal strings in each setting's value, at any depth."""
    suffixes: dict[str, Dialect] = field(default_factory=dict)
    """The endings of its pages' names, each with its markup."""
    folders: tuple[str, ...] = ()
    """Folders beside `root` that hold pages too."""
    excluded: tuple[str, ...] = ()
    """Patterns of the files that it doesn't build, from `root`, in the generator's own syntax."""
    docstrings: Dialect | None = None
    """The markup in which it renders docstrings; None where it has no API reference."""
    url: str | None = None
    """Where it is published."""

    def is_dynamic(self, setting: str) -> bool:
        """Whether the setting may hold more than, or something else than, `settings` shows."""
        return setting in self.dynamic or ALL_SETTINGS in self.dynamic

    def holds(self, path: str) -> bool:
        """Whether a path lies in one of its folders."""
        return is_within(path, self.root) or any(is_within(path, folder) for folder in self.folders)

    def has_page_suffix(self, path: str) -> bool:
        """Whether a path ends in one of `suffixes`."""
        return path.endswith(tuple(self.suffixes))

    def without_suffix(self, name: str) -> str:
        """A page's name without the first of `suffixes` that it ends in."""
        return next((name.removesuffix(suffix) for suffix in self.suffixes if name.endswith(suffix)), name)


@dataclass(frozen=True, eq=False, slots=True)
class Page:
    """A file that is read as docs."""

    path: str
    kind: Literal["text", "notebook", "module", "script"]
    """A `module` is read for its docstrings; a `script` is a whole Python, shell or YAML file, read as an example."""
    dialect: Dialect
    site: Site | None = None
    """The site that renders it; for a module, the one with the API reference. None means GitHub, or nothing."""
    is_history: bool = False
    """It describes the past, as a changelog does, so it may name what no longer exists."""
