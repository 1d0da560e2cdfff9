"""Where the links of a Jekyll page lead. GitHub Pages rewrites those that name a source."""

from __future__ import annotations

import posixpath

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Missing, Namespace
from truedoc.generators.base.config import text_setting
from truedoc.generators.base.effects import why_any_may
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.strict import recipes_near
from truedoc.generators.base.view import Answer
from truedoc.generators.jekyll import add_ons, outputs
from truedoc.queries.project import Project, query
from truedoc.syntax.values import mapping
from truedoc.text.paths import is_within, relative_to
from truedoc.text.regex import regex

_OVERRIDES_SETTINGS = regex(r"--baseurl|jekyll.* (?:-b|--config)\b")


def resolve(written: SiteLink) -> Answer:
    """Links to pages and static files are rewritten, but by default not in collections."""
    site = written.view.site
    if written.link.form == "html" or mapping(site.settings, "relative_links").get("enabled") is False:
        return _as_url(written)
    if site.has_page_suffix(written.path):
        return _to_unbuilt_page(written) or written.as_source_or_url()
    url = _as_url(written)
    is_in_collection = "/_" in f"/{relative_to(written.host, site.root)}"
    if not isinstance(url, Missing) or is_in_collection:
        return url
    return written.as_source() if written.source_path() in written.view.routes().values() else url


def _as_url(written: SiteLink) -> Answer:
    """Nothing puts `baseurl` before a link from `/`, so one that names a page without it misses that page."""
    project, site = written.view.project, written.view.site
    answer, url = written.as_url(), written.path.lstrip("/")
    if not isinstance(answer, Found) or not url or not written.path.startswith("/"):
        return answer
    base = _sure_base(project, site)
    if base is None or is_within(url.rstrip("/"), base):
        return answer
    rewritten = Namespace(open_to=why_any_may(add_ons.add_ons(project, site), "links"), is_site=True)
    return rewritten.lacks(url, f"the site's URLs start with its `baseurl`, `/{base}`", (f"{base}/{url}",))


@query
def _sure_base(project: Project, site: Site) -> str | None:
    """`baseurl` without its slashes, unless a domain of the site's own or its build may put another in its place."""
    if project.kind(posixpath.join(site.root, "CNAME")) or add_ons.further_settings(project, site):
        return None
    if any(map(_OVERRIDES_SETTINGS.search, recipes_near(project, site.config).values())):
        return None
    return text_setting(site.settings.get("baseurl")).strip("/") or None


def _to_unbuilt_page(written: SiteLink) -> Missing | None:
    """The miss of a link to a source that is there, but of which the site has no page to lead to."""
    project, site, path = written.view.project, written.view.site, written.source_path()
    if not path or not site.holds(path) or project.kind(path) != "file":
        return None
    reason = outputs.why_held_back(project, site, path)
    # Two pages that are both held back may come out together.
    if reason is None or outputs.why_held_back(project, site, written.host):
        return None
    pages = Namespace(open_to=why_any_may(add_ons.add_ons(project, site), "pages"), is_site=True)
    return pages.lacks("", f"the site has no page for `{path}`, which {reason}", path=path)
