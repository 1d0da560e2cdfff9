"""The anchors, labels and roles that a generator gives a page."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from truedoc.document.claims import Reference
from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.evidence.lookup import Lookup, Unknown
from truedoc.generators.base import slugs
from truedoc.generators.base.model import SiteNames
from truedoc.generators.base.view import SiteView
from truedoc.queries.project import Project


class Names:
    made_anchors: re.Pattern[str] | None = None
    """The ids that it makes up, such as those of footnotes."""
    takes_titles_from_labels = False
    """A reference without a title of its own is no link unless its label stands before a heading or a caption."""
    needs_settings_for_names = False
    """Extensions that its settings list may add anchors and names to any page."""

    def is_unreadable(self, site: Site) -> bool:
        """Whether any anchor or name may exist, since nothing at all is known of the settings."""
        return self.needs_settings_for_names and not site.settings and ALL_SETTINGS in site.dynamic

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        """The ids that it makes for a page, beside those that the page states."""
        titles = slugs.titles_in(parts)
        slugger = self.slugger(site)
        return slugs.heading_ids(titles, slugger) | slugs.typeset_ids(titles, slugger)

    def further_anchors(self, view: SiteView, path: str) -> Iterable[str]:
        """The ids that a page answers to and that its definitions don't show, such as those that components make."""
        return ()

    def is_plain_component(self, project: Project, site: Site, path: str, name: str) -> bool:
        """Whether an MDX component on a page makes no id beyond `anchors` and `further_anchors`."""
        return False

    def slugger(self, site: Site) -> slugs.Slugger:
        """What turns the text of a Markdown heading into its id."""
        return slugs.github

    def has_unknown_slugs(self, site: Site) -> bool:
        """Whether the settings put a way of their own in place of `slugger`."""
        return False

    def may_write_anchor(self, project: Project, site: Site, path: str, fragment: str) -> bool:
        """Whether code of the site's own edits a page so that it may have this id."""
        return False

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        """Why a page's own markup may make an id that `anchors` lacks."""
        return None

    def pages_sharing_ids(self, view: SiteView, path: str) -> Sequence[str]:
        """The other pages to which a bare `#id` on this one is sent, where one of their headings has it."""
        return ()

    cites_any_label = False
    """`@name` may refer to any label, whatever that starts with."""

    def find_cross_reference(self, view: SiteView, host: str, label: str) -> Lookup[str]:
        """The page that has the label of `@fig-till`, as the page `host` sees it."""
        return Unknown("the site has no such cross-references")

    def why_defined(self, project: Project, site: Site, path: str, reference: Reference) -> str | None:
        """A sign that the build gives a page this very link label, target or substitution, which no source defines."""
        return None

    def site_names(self, view: SiteView) -> SiteNames | None:
        """The lookups for the site's labels and documents. None where pages refer to each other only by links."""
        return None

    def find_role(self, project: Project, site: Site, role: str) -> Lookup[str] | None:
        """Whether anything defines a role. In `Missing`, the candidate is the role that it is a slip for."""
        return None

    def resolve_role(self, view: SiteView, role: str, name: str) -> Lookup[str] | None:
        """What a role names that refers to no label, document or Python object. None where it is no such reference."""
        return None

    def labels_in(self, site: Site, path: str, part: Definitions) -> Iterable[str]:
        """The labels that a part of a built page gives the whole site, as `normal_name` spells them."""
        return ()

    def makes_titles_labels(self, site: Site) -> bool:
        """Whether the title of every section is a label too."""
        return False
