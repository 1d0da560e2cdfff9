"""Which sources a link may name, and which file stands for each."""

from __future__ import annotations

import posixpath
from collections.abc import Collection

from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Missing, Namespace
from truedoc.generators.base.effects import why_any_may
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.view import Answer, Destination, SiteView
from truedoc.generators.mkdocs.add_ons import add_ons
from truedoc.generators.mkdocs.blog import blog_with_post
from truedoc.generators.mkdocs.files import is_beside_index, is_excluded
from truedoc.generators.mkdocs.languages import languages_of
from truedoc.queries.project import Project
from truedoc.syntax.values import mapping
from truedoc.text.paths import is_within, relative_to


def to_source(written: SiteLink) -> Answer | None:
    """Where a link leads that names a file of the repository, or a translation's original. None where it names none."""
    view, path = written.view, written.source_path()
    project, site = view.project, view.site
    if not path:
        return None
    if _lists_a_folder(written, path):
        return Found(Destination("", False))
    if version := translated(project, site, path, written.host):
        return _untranslated(written, version) or Found(Destination(version, False, written.fragment))
    if project.kind(path) != "file":
        return None
    # Two files that are both left out may be read together, in the repository or in a preview.
    is_host_left_out = is_excluded(site, written.host) or _is_draft_post(view, written.host)
    missing = None if is_within(path, site.root) and is_host_left_out else unserved(view, path)
    if missing is None:
        return written.as_source()
    url = written.as_url()
    return url if isinstance(url, Found) and not is_within(path, site.root) else missing


def is_url_from_root(written: SiteLink) -> bool:
    """Whether a link starts with `/` and is left as it is. `validation` can make such links name sources instead."""
    return written.path.startswith("/") and "relative_to_docs" not in str(written.view.site.settings.get("validation"))


def unserved(view: SiteView, path: str) -> Missing | None:
    """The miss of a file that the repository has, but that the site by itself wouldn't serve."""
    project, site = view.project, view.site
    if not is_within(path, site.root):
        files = Namespace(open_to=_why_more_is_served(project, site))
        return files.lacks("", f"`{path}` is outside `{site.root}`, so the site doesn't have it")
    if is_excluded(site, path):
        evidence = f"the site's settings exclude `{path}`"
    elif _is_draft_post(view, path):
        evidence = f"the site leaves `{path}` out, because it is a draft"
    elif is_beside_index(project, path):
        evidence = f"the site leaves `{path}` out, because `index.md` lies beside it"
    else:
        return None
    return _served_files(project, site).lacks("", evidence)


def _is_draft_post(view: SiteView, path: str) -> bool:
    blog = blog_with_post(view.site, relative_to(path, view.site.root)) if path.endswith(".md") else None
    return blog is not None and blog.is_draft(view.front_matter(path))


def _served_files(project: Project, site: Site) -> Namespace:
    return Namespace(open_to=_why_more_is_served(project, site), is_site=True)


def _why_more_is_served(project: Project, site: Site) -> str | None:
    enabled = add_ons(project, site)
    may_add_it = (each for each in enabled if not each.keeps_to_a_folder)
    return why_any_may(enabled, "links") or why_any_may(may_add_it, "pages")


def _lists_a_folder(written: SiteLink, path: str) -> bool:
    """Whether it is an entry of `literate-nav` that stands for all the pages of a folder."""
    options = written.view.site.extensions.get("literate-nav")
    is_listing = options is not None and posixpath.basename(written.host) == options.get("nav_file", "SUMMARY.md")
    return is_listing and written.path.endswith("/") and written.view.project.kind(path) == "folder"


def translated(project: Project, site: Site, path: str, host: str | None) -> str | None:
    """The file that the plugin `i18n` takes for a path on the page `host`, or without one in any language."""
    languages = languages_of(site)
    if languages is None or not is_within(path, site.root):
        return None
    versions = languages.versions(relative_to(path, site.root), host and relative_to(host, site.root))
    paths = (posixpath.join(site.root, each) for each in versions)
    return next((each for each in paths if project.kind(each) == "file" and not is_excluded(site, each)), None)


def _untranslated(written: SiteLink, version: str) -> Missing | None:
    """The miss of a link to a page that the host's language lacks, where the site doesn't fall back on another."""
    project, site = written.view.project, written.view.site
    languages = languages_of(site)
    if languages is None or not site.has_page_suffix(version):
        return None
    if not languages.lacks_translation(relative_to(version, site.root), relative_to(written.host, site.root)):
        return None
    evidence = f"the site has no translation of `{version}`, and `fallback_to_default` is off"
    return _served_files(project, site).lacks("", evidence)


def redirected_pages(site: Site) -> Collection[str]:
    """The old sources of the plugin `redirects`, from the site's folder."""
    return mapping(site.extensions.get("redirects"), "redirect_maps")
