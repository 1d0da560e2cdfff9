"""The types in which a generator is asked, and answers."""

from __future__ import annotations

import enum
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol

from truedoc.document.page import SettingString
from truedoc.evidence.lookup import Lookup
from truedoc.generators.base.view import Answer

FrontMatter = Callable[[str], dict[str, Any]]
"""Gives the `routing_keys` and `redirect_keys` of a page's front matter. It parses the page, so ask only if need be."""

FIRST_HEADING = "#"
"""A further key in what `FrontMatter` gives: the page's first heading as it is written, if that is of level 1."""

BuildFault = Literal["file", "anchor", "label", "object", "import", "setting"]
"""What a build may warn of.

- `file`: a source file that a link, an image, an include or the navigation names is missing.
- `anchor`: a Markdown link to a source file has a fragment that the page lacks.
- `label`: a label, document, target or substitution isn't defined.
- `object`: a reference to an object of the code isn't resolved.
- `import`: the object of an API entry can't be loaded.
- `setting`: a setting has a wrong value, or names a missing path.
"""

Runner = Literal["notebook", "jupyter-execute", "doctest", "ipython", "plot"]
"""What runs a page's blocks, in a namespace of its own. `notebook` stands for MyST's and Quarto's cells too."""

BodyUse = Literal["markdown", "verbatim", "dropped"]
"""A shortcode renders its body, puts it out as it is written, or shows none of it."""

FROM_ANOTHER_PROJECT = "intersphinx may supply it"
"""As `Missing.open_to`: the name may well be another project's, so it takes a witness to be listed at all."""

COMMON_REDIRECT_KEYS = ("redirect_from", "aliases")


class Versioning(enum.Enum):
    """Whether a published site's addresses start with a version, as `/en/latest/` does."""

    NEVER = enum.auto()
    POSSIBLE = enum.auto()
    USUAL = enum.auto()
    """So a link from the host's root likely leaves the site."""
    BY_RELEASE = enum.auto()
    """The settings say so, and `latest` is the last release rather than this revision."""


class Platform(NamedTuple):
    """A host that serves the sites of many projects."""

    url: str
    name: str


class Entry(NamedTuple):
    """A page that a site's navigation lists. In `Missing`, the candidate is the entry as it should be written."""

    written: SettingString
    answer: Lookup[str]


class SettingLink(NamedTuple):
    """A link that a site's settings put on its pages."""

    written: SettingString
    answer: Answer


class NeededPath(NamedTuple):
    """A path in a site's settings. In `Missing`, the candidate is the path as it should be written."""

    setting: str
    written: SettingString
    answer: Lookup[str]


class Strictness(NamedTuple):
    stated_in: str
    """The file that makes the build strict."""
    faults: frozenset[BuildFault]
    """Those on which it fails."""


class SiteNames(Protocol):
    """The names by which any page of a site refers to another, with no path or URL. Each lookup finds a page."""

    def find_label(self, written: str) -> Lookup[str]:
        """The page with a label, as `:ref:` takes it."""

    def find_document(self, host: str, written: str) -> Lookup[str]:
        """The page with a document's name, as `:doc:` or a toctree on the page `host` takes it."""

    def find_matching(self, host: str, pattern: str) -> Lookup[str]:
        """A page whose name matches a glob of documents' names."""
