"""Where a link leads. Hugo leaves its target as it is written, unless a render hook looks it up."""

from __future__ import annotations

from truedoc.evidence.lookup import Found, Missing, Namespace, Unknown
from truedoc.generators.base.effects import AddOn
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.view import Answer, first_of
from truedoc.generators.hugo.content import CONTENT, MARKDOWN
from truedoc.generators.hugo.layouts import link_hook
from truedoc.generators.hugo.references import find_page
from truedoc.generators.hugo.urls import is_draft
from truedoc.text.paths import is_within


def resolve(written: SiteLink) -> Answer:
    view = written.view
    if written.link.form == "directive":
        answer = find_page(view, written.host, written.path, written.fragment)
    else:
        answer = written.as_url()
        if isinstance(answer, Found) and (missing := _without_base(written)):
            answer = missing
        hook = None if isinstance(answer, Found) else link_hook(view.project, view.site)
        if hook and (written.link.form != "html" or hook.effects):
            answer = _through(hook, written, answer)
    if isinstance(answer, Missing) and is_draft(view.site, view.front_matter(written.host)):
        return Unknown("the page is a draft, so the site leaves it out")
    return answer


def _without_base(written: SiteLink) -> Missing | None:
    """The miss of a link from `/` that leaves out the site's folder on its host, where nothing puts that in."""
    site, url = written.view.site, written.path.lstrip("/")
    base = "/".join((site.url or "").split("/")[3:]).strip("/")
    if not base or not url or not written.path.startswith("/") or is_within(url.rstrip("/"), base):
        return None
    if any(map(site.settings.get, ("canonifyurls", "relativeurls", "has_other_base"))):
        return None
    if link_hook(written.view.project, site):
        return None
    evidence = f"the site is served under `/{base}/`, which Hugo doesn't add"
    return Namespace(open_to="the host may serve more than the site", is_site=True).lacks(
        url, evidence, (f"{base}/{url}",)
    )


def _through(hook: AddOn, written: SiteLink, as_url: Answer) -> Answer:
    """Where a hook may lead a link that fails as a URL: to a page, to a file beside the source, or from the top."""
    view, path = written.view, written.path
    as_page = find_page(view, written.host, path, written.fragment)
    if isinstance(as_page, Found):
        return as_page
    source = written.source_path()
    is_a_file = bool(source) and view.project.kind(source or "") == "file"
    if path.endswith(MARKDOWN) and not is_a_file:
        return as_page  # Whatever a template does with a link to a page's source, it needs that file.
    if is_a_file and view.site.holds(source or "") and not path.endswith(CONTENT):
        return written.as_source()
    others = [view.follow(written.host, f"../{path}", ""), view.at_url(path.lstrip("./"))]
    answer = first_of(as_url, *others) if written.link.is_image else as_url
    if isinstance(answer, Missing) and hook.effects:
        return answer.opened_to(f"{hook.title} may rewrite links")
    return answer
