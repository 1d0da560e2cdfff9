"""What a generator may ask about one of its sites.

A page can be parsed only once its generator is known, so generators lie below the readers. What rests on parsed pages
reaches them through `SiteView`, which `truedoc.sites.view` implements.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from truedoc.document.defined import Definitions
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.queries.project import Project


class Destination(NamedTuple):
    """Where a link leads."""

    path: str
    """The file or folder of the repository. Empty for its root, or where a redirect or the generator supplies it."""
    on_github: bool
    """The reader sees it in the repository, not on its site."""
    fragment: str = ""
    """Percent-decoded. Empty where there is none, or none to check."""
    is_published: bool = False
    """A full URL leads to it, so a server may know redirects that the repository doesn't."""


Answer = Lookup[Destination]


def first_of(*answers: Answer) -> Answer:
    """The best of several readings of a link: the first that is found, or else unknown, or else the very first."""
    return min(answers, key=lambda answer: (not isinstance(answer, Found), isinstance(answer, Missing)))


class SiteView(Protocol):
    """One site, with all that is read from its pages. A `path` is from the repository's root, a `url` from its top."""

    @property
    def project(self) -> Project: ...

    @property
    def site(self) -> Site: ...

    def pages(self) -> tuple[str, ...]:
        """The pages in the site's folders, also those that it only includes."""

    def assembled(self, path: str) -> tuple[Definitions, ...]:
        """The definitions of a page, of all that it includes, and of what the site adds to every page."""

    def front_matter(self, path: str) -> dict[str, Any]:
        """The part of a page's front matter that generators ask for: their `routing_keys` and `redirect_keys`."""

    def files_of(self, path: str) -> list[str]:
        """A page's own file, then each file that it includes."""

    def labels(self) -> dict[str, str]:
        """Each name that `Generator.labels_in` gives, with its page."""

    def why_labels_unseen(self) -> str | None:
        """What may define labels beside those: an add-on, a directive, or an include that isn't known."""

    def labels_outside_pages(self) -> dict[str, str]:
        """Each label of a docstring, a gallery script or a template, with its file."""

    def stub_folders(self) -> dict[str, tuple[str, ...]]:
        """Each page that has `Definitions.stub_folders`, with them."""

    def routes(self) -> dict[str, str]:
        """Each file of the built site, with its source."""

    def serves(self, url: str) -> bool:
        """Whether a web server finds one of the `routes` for the URL."""

    def at_url(self, url: str, fragment: str = "") -> Answer:
        """What the built site has there. In `Missing`, the name and the candidate are URLs."""

    def at_path(self, path: str | None, fragment: str = "") -> Answer:
        """Where a link to a source file or folder leads. None stands for a path that leaves the repository."""

    def follow(self, host: str, href: str, fragment: str) -> Answer:
        """Where a browser ends up with a relative or absolute `href` on the page that is built from `host`."""

    def absent_file(self, path: str) -> Missing | Unknown:
        """The answer for a file that isn't there. The candidate is the path that was likely meant."""

    def may_supply(self, path: str) -> bool:
        """Whether a file that isn't in the repository may be there when the site is built."""

    def find_entry(self, entry: str, suffixes: Sequence[str] = ("",)) -> Lookup[str]:
        """The source that a navigation lists, from the site's folder. The candidate is the entry as it should be."""

    def find_stated(self, folders: Sequence[str], value: str, *, before_build: bool = False) -> Lookup[str]:
        """A path in a setting, from the first folder that has it. The candidate is the value as it should be.

        With `before_build`, it is needed before any plugin of the site could write it.
        """
