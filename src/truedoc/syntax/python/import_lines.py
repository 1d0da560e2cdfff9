"""Finds import statements by their look alone, in text that is too much to parse or isn't all Python."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.text.regex import regex

Where = Literal["code", "page", "anywhere"]
"""What may stand before a statement on its line: an indent; also a prompt or a notebook's quote; or anything."""

_ITEM = r"\w[\w.]*+(?: ++as ++\w++)?"
_STATEMENT = (
    rf"(?:import ++(?P<modules>{_ITEM}(?: *+, *+{_ITEM})*+)"
    r"|from ++(?P<dots>\.*+)(?P<parent>[\w.]*+) ++import\b *+"
    r"(?P<members>\((?:[^()#]++|#.{0,200}+){0,400}+\)|(?:\\\r?\n|[^\n#;])*+))"
)
# A pattern that opens with a line break is searched much faster than one that opens with `^`.
_PATTERNS = {
    "code": regex(rf"\n(?P<lead>[ \t]*+){_STATEMENT}"),
    "page": regex(rf"""\n(?P<lead>[ \t>."]*+(?:In \[\d++\]: ++)?){_STATEMENT}"""),
    "anywhere": regex(rf"(?P<lead>\b){_STATEMENT}"),
}
_COMMENT = regex(r"#.*")
_NAME = regex(r"(\w[\w.]*+)(?: ++as ++(\w++))?")


class ImportedName(NamedTuple):
    name: str
    """As it is written after `import`."""
    alias: str | None


class ImportLine(NamedTuple):
    parent: str | None
    """What stands after `from`, without its leading dots. None for a plain `import`."""
    level: int
    """The number of leading dots."""
    names: tuple[ImportedName, ...]
    """Empty for `import *`."""
    start: int
    end: int
    is_indented: bool

    def modules(self) -> list[str]:
        """Each dotted name that may be a module, without leading dots: `a` and `a.b` for `from a import b`."""
        names = [each.name for each in self.names]
        return [self.parent, *(f"{self.parent}.{name}" for name in names)] if self.parent else names

    def source_of(self, imported: ImportedName) -> str:
        """The module that one of the names comes from: `.a` for `from .a import b`, and `a.b` for `import a.b`."""
        return imported.name if self.parent is None else "." * self.level + self.parent

    def bindings(self) -> Iterator[tuple[str, str]]:
        """Each name that the statement binds, with the dotted name that it then stands for."""
        for name, alias in self.names:
            if self.parent is not None:
                yield alias or name, "." * self.level + f"{self.parent}.{name}".lstrip(".")
            elif alias:
                yield alias, name
            else:
                package = name.partition(".")[0]
                yield package, package


def import_lines(text: str, where: Where = "code") -> Iterator[ImportLine]:
    """The statements, in order. Those inside strings are found too."""
    for found in _PATTERNS[where].finditer(f"\n{text}"):
        listed = _COMMENT.sub("", found["modules"] or found["members"])
        items = (_NAME.search(each) for each in listed.split(","))
        yield ImportLine(
            parent=found["parent"],
            level=len(found["dots"] or ""),
            names=tuple(ImportedName(each[1], each[2]) for each in items if each),
            start=found.end("lead") - 1,
            end=found.end() - 1,
            is_indented=bool(found["lead"]),
        )
