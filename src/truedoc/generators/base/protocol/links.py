"""How a generator reads the links, includes and templates of a page."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from truedoc.document.page import Site
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.model import BodyUse, SettingLink
from truedoc.generators.base.view import Answer, SiteView
from truedoc.queries.project import Project


class Links:
    has_partials = False
    """A file in `_includes`, or whose name starts with `_`, is there to be included in pages that aren't known."""
    serves_plain_markdown = False
    """It also publishes the Markdown in its folder that `renders` leaves to GitHub."""
    allows_space_before_label = False
    """Unlike in CommonMark, `[text] [label]` is one link."""
    includes_start_at_host = False
    """An include in an included file is from the page that is built, not from that file."""

    imports_start_at_root = False
    """An MDX import that starts with `/` is from the site's folder."""
    link_attributes: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """Its own MDX components or MyST directives that take URLs, each with those attributes in lower case."""
    snippet_folders: tuple[str, ...] = ()
    """Where `<Snippet file="…" />` looks, from the site's folder. Empty where that element includes nothing."""

    def resolve_link(self, written: SiteLink) -> Answer:
        """Where a link leads that has a path and names no host."""
        return written.as_source_or_url()

    def resolve_scheme(self, view: SiteView, target: str) -> Answer | None:
        """Where a target leads that starts with a scheme of its own. None for any other scheme."""
        return None

    def tagged_source(self, project: Project, site: Site, target: str) -> tuple[str, str] | None:
        """The file that a template tag in a link's target names, and the fragment after the tag."""
        return None

    def why_withheld(self, project: Project, site: Site, path: str) -> str | None:
        """Why the site has no page for a source that a template tag names, as a clause about that source."""
        return None

    def without_base(self, target: str) -> str:
        """A link's target, with `/` in place of a template that stands for the site's top."""
        return target

    def link_roles(self, project: Project, site: Site) -> dict[str, str]:
        """The roles that are short for a URL, each with that URL. `%s` stands for the role's text."""
        return {}

    def setting_links(self, view: SiteView) -> Iterable[SettingLink]:
        """The links that the site's settings put on its pages, each with where it leads."""
        return ()

    # Templates and shared markup

    def expands_templates(self, site: Site) -> bool:
        """Whether `{{ … }}` may be expanded on a page although its dialect has no templates."""
        return False

    def use_of_body(self, site: Site, shortcode: str) -> BodyUse | None:
        """What a shortcode does with the text between its tags. None where its template isn't known."""
        return None

    def shared_markup(self, site: Site) -> str:
        """The text that the settings add to every page."""
        return ""

    def why_shared_markup_unseen(self, site: Site) -> str | None:
        """Why they may add more than `shared_markup` shows."""
        return None
