"""What a packaging file declares, whichever kind of file it is."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from truedoc.syntax.values import COMPUTED, strings


@dataclass(eq=False, slots=True)
class Layout:
    """Where a distribution's code is. Paths are relative to its folder."""

    roots: list[str] = field(default_factory=list)
    """The folders that hold its top-level packages and modules."""
    names: set[str] = field(default_factory=set)
    """The top-level names that it says it ships."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The folder of each package that `package-dir` places by name."""
    compiled: set[str] = field(default_factory=set)
    """The dotted names of its extension modules."""

    def add_names(self, patterns: Any) -> None:
        """Adds `shop` for any of `shop`, `shop.till`, `shop*` and `shop/**/*.py`."""
        self.names.update(re.split(r"[.*/]", pattern)[0] for pattern in strings(patterns))

    def add_package_dir(self, folders: dict[Any, Any]) -> None:
        """Adds setuptools' folders by package, where the package `""` stands for all."""
        for package, folder in folders.items():
            if not isinstance(package, str) or not isinstance(folder, str):
                continue
            if not package:
                self.roots.append(str(folder))
            elif package.isidentifier():
                self.renamed[str(package)] = str(folder)

    def update(self, other: Layout) -> None:
        self.roots += other.roots
        self.names |= other.names
        self.renamed |= other.renamed
        self.compiled |= other.compiled


@dataclass(eq=False, slots=True)
class Declaration:
    metadata: dict[Any, Any]
    """Under the keywords that `setup()` would take.

    A computed value is `COMPUTED`. As a key, `COMPUTED` says that there may be further keywords.
    """
    layout: Layout = field(default_factory=Layout)
    groups: dict[str, list[str]] = field(default_factory=dict)
    """The requirements of each dependency group."""

    @classmethod
    def unknown(cls) -> Declaration:
        """The declaration of a file that can't be read, and so may declare anything."""
        return cls({COMPUTED: COMPUTED})
