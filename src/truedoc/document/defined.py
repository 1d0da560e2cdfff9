"""What one file defines for links and references to point at, as plain data."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple


class Title(NamedTuple):
    plain: str
    level: int
    explicit_id: str | None
    written: str


class Element(NamedTuple):
    """A component of an MDX page."""

    name: str
    options: dict[str, str]
    """Its attributes that are plain text. Like its name, theirs are in lower case."""


class Tab(NamedTuple):
    """A tab of a MkDocs page."""

    label: str
    heading: int | None
    """Which of its file's `titles` it stands under."""


class Definitions(NamedTuple):
    """Labels, targets and substitutions are as `normal_name` gives them."""

    titles: tuple[Title, ...] = ()
    ids: frozenset[str] = frozenset()
    labels: frozenset[str] = frozenset()
    targets: frozenset[str] = frozenset()
    substitutions: frozenset[str] = frozenset()
    footnotes: frozenset[str] = frozenset()
    includes: tuple[str, ...] = ()
    """The files whose markup it pulls in."""
    api_targets: tuple[str, ...] = ()
    directives: frozenset[str] = frozenset()
    tabs: tuple[Tab, ...] = ()
    stub_folders: tuple[str, ...] = ()
    """Where its `autosummary` directives write their pages, from the page's folder."""
    routing: Any = None
    """The front matter that bears on its URL."""
    unseen: str | None = None
    """Why it may define more than this."""
    has_standard_include: bool = False
    """It includes one of docutils' files of substitutions."""
    titled_labels: frozenset[str] = frozenset()
    """Those of `labels` that surely belong to a heading or a caption."""
    untitled_labels: frozenset[str] = frozenset()
    """Those that surely don't."""
    elements: tuple[Element, ...] = ()


def normal_name(name: str) -> str:
    """A name as docutils compares it: in lower case, with one space between its words."""
    return " ".join(name.lower().split())


def why_unseen(parts: Iterable[Definitions]) -> str | None:
    """Why one of the parts of a page may define more than it shows."""
    return next((part.unseen for part in parts if part.unseen), None)
