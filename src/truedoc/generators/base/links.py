"""A link on a site's page, and the two ways to read it: as a source file or as a URL."""

from __future__ import annotations

import posixpath
from typing import NamedTuple

from truedoc.document.claims import Link
from truedoc.evidence.lookup import Found
from truedoc.generators.base.files import linked_path
from truedoc.generators.base.view import Answer, SiteView, first_of


class SiteLink(NamedTuple):
    """A link that has a path and names no host."""

    view: SiteView
    host: str
    """The page that shows the link."""
    link: Link
    path: str
    """Percent-decoded, without the query and the fragment."""
    fragment: str
    is_markdown: bool

    def source_path(self) -> str | None:
        """The file that it names, with a leading `/` standing for the site's folder."""
        return linked_path(self.view.site.root, self.host, self.path)

    def as_source(self) -> Answer:
        """Where it leads if the generator rewrites it to the address of the file that it names."""
        return self.view.at_path(self.source_path(), self.fragment)

    def as_url(self) -> Answer:
        """Where it leads if the generator leaves it as it is written."""
        return self.view.follow(self.host, self.path, self.fragment)

    def as_source_or_url(self) -> Answer:
        """Where it leads if the generator rewrites only links to files that exist, as most do."""
        source = self.as_source()
        if isinstance(source, Found) and self.view.project.kind(source.value.path) == "file":
            return source
        url = self.as_url()
        names_file = posixpath.splitext(self.path)[1] not in {"", ".html"} and not self.path.startswith("/")
        if isinstance(source, Found) or isinstance(url, Found) or not names_file:
            return url
        # Neither is there, so the message speaks of the one that the author had in mind.
        return source if self.path.endswith(".md") else first_of(source, url)
