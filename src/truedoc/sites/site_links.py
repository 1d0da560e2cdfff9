"""How each generator resolves a link that names no host."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from typing import NamedTuple

from truedoc.document.claims import Link
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.queries.project import Project
from truedoc.sites.assembly import is_excluded
from truedoc.sites.destinations import Destination, in_repository, on_site
from truedoc.sites.labels import find_document, find_label
from truedoc.sites.own_urls import bare_address
from truedoc.sites.routes import built_paths, site_routes
from truedoc.sites.tooling import rewrites_sources
from truedoc.syntax.values import mapping, repository_path
from truedoc.text.paths import is_within, relative_to

Answer = Lookup[Destination]


class SiteLink(NamedTuple):
    project: Project
    site: Site
    host: str
    """The page that shows the link."""
    link: Link
    path: str
    """Percent-decoded, without the query and the fragment."""
    fragment: str
    is_markdown: bool

    def source_path(self) -> str | None:
        """The file that it names, with a leading `/` standing for the site's folder."""
        start = self.site.root if self.path.startswith("/") else posixpath.dirname(self.host)
        return repository_path(start, self.path.lstrip("/"))

    def as_source(self) -> Answer:
        return in_repository(self.project, self.site, self.source_path(), self.fragment)

    def as_url(self) -> Answer:
        """Where a browser ends up with the link as it is written."""
        if self.path.startswith("/"):
            return self._from_host_root()
        answers = []
        for built in built_paths(self.project, self.site, self.host):
            url = posixpath.normpath(posixpath.join(posixpath.dirname(built), self.path))
            if f"{url}/".startswith("../"):
                answers.append(self._beyond_site(url))
            else:
                url = "" if url == "." else url + "/" * self.path.endswith("/")
                answers.append(on_site(self.project, self.site, url, self.fragment))
        return first_of(*answers) if answers else Unknown("this page's URL isn't known")

    def _beyond_site(self, url: str) -> Answer:
        if url.endswith((".md", ".rst")):
            return Missing("it leads out of the site", "")
        return Unknown("it leads out of the site")

    def _from_host_root(self) -> Answer:
        site = self.site
        stated = site.settings.get("baseurl" if site.generator == "jekyll" else "baseUrl")
        base = str(stated or bare_address(site.url or "").partition("/")[2]).strip("/")
        url = self.path.lstrip("/")
        if base and is_within(url.rstrip("/"), base):
            return on_site(self.project, site, relative_to(url, base), self.fragment)
        answer = on_site(self.project, site, url, self.fragment)
        is_versioned = site.generator in {"sphinx", "doc-builder"} or "mike" in site.extensions
        if isinstance(answer, Missing) and site.generator != "docusaurus":
            if (base or is_versioned) and not url.endswith(".md"):
                return Unknown("it leads to another part of the host")
            if (
                not site.url
                and "/" in url
                and isinstance(on_site(self.project, site, url.partition("/")[2], ""), Found)
            ):
                return Unknown("the site's base URL isn't known")
        return answer


def first_of(*answers: Answer) -> Answer:
    """The first that is found, or else the first that is unknown, or else the first."""
    return min(answers, key=lambda answer: (not isinstance(answer, Found), isinstance(answer, Missing)))


def resolve_on_site(written: SiteLink) -> Answer:
    answer = _RESOLVERS[written.site.generator](written)
    if isinstance(answer, Missing) and rewrites_sources(written.project, written.site):
        in_repo = in_repository(written.project, None, written.source_path(), "")
        from_root = in_repository(written.project, None, repository_path("", written.path.lstrip("/")), "")
        if isinstance(in_repo, Found) or isinstance(from_root, Found):
            return Unknown("code of the site's own may rewrite the link")
    return answer


def _source_or_url(written: SiteLink) -> Answer:
    source = written.as_source()
    if isinstance(source, Found) and written.project.kind(source.value.path) == "file":
        return source
    url = written.as_url()
    names_file = posixpath.splitext(written.path)[1] not in {"", ".html"} and not written.path.startswith("/")
    if isinstance(source, Found) or isinstance(url, Found) or not names_file:
        return url
    return source if written.path.endswith(".md") else first_of(source, url)


def _sphinx(written: SiteLink) -> Answer:
    project, site, link = written.project, written.site, written.link
    if link.form == "html" or not (written.is_markdown or link.form == "directive" or link.is_image):
        return written.as_url()
    source = written.as_source()
    if link.is_image or link.form == "directive":
        return _sphinx_file(written, source)
    if site.settings.get("myst_all_links_external") or written.path.endswith((".html", "/")):
        return first_of(written.as_url(), source) if isinstance(source, Found) else written.as_url()
    if isinstance(source, Found) or written.path.endswith(tuple(site.suffixes)):
        if isinstance(source, Missing):
            stem = posixpath.splitext(written.path)[0]
            if isinstance(generated := find_document(project, site, written.host, stem), Unknown):
                return generated
        return source
    # MyST takes anything else for a document's name, a label or an object.
    named = find_document(project, site, written.host, written.path)
    if isinstance(named, Missing):
        named = find_label(project, site, written.path)
        is_file = "/" in written.path or re.search(
            r"\.(?:md|rst|py|txt|ipynb|ya?ml|json|toml|sh|pdf|png)$", written.path
        )
        if is_file and not isinstance(named, Found):
            return first_of(source, written.as_url())
        if isinstance(named, Missing) and re.fullmatch(r"[\w.]+", written.path) and site.docstrings:
            return Unknown(f"`{written.path}` may name an object")
    if isinstance(named, Missing):
        return Missing(f"the site has no file, document or label `{written.path}`", "")
    return Found(Destination(named.value, False, written.fragment)) if isinstance(named, Found) else named


def _sphinx_file(written: SiteLink, source: Answer) -> Answer:
    path = written.source_path()
    if path and path.endswith(".*"):
        folder, name = posixpath.split(path[:-1])
        variants = [each for each in written.project.listing(folder) if each.startswith(name)]
        return Found(Destination(posixpath.join(folder, variants[0]), False)) if variants else source
    return source


def _mkdocs(written: SiteLink) -> Answer:
    project, site = written.project, written.site
    if written.link.form == "html" and not site.config.endswith(".toml") and not written.host.endswith(".ipynb"):
        return written.as_url()
    if written.path.startswith("/") and "relative_to_docs" not in str(site.settings.get("validation")):
        return written.as_url()
    path = written.source_path()
    if path and project.kind(path) == "file":
        if not is_within(path, site.root):
            url = written.as_url()
            return (
                url
                if isinstance(url, Found)
                else Missing(f"`{path}` is outside `{site.root}`, so the site doesn't have it", "")
            )
        if is_excluded(site, path) and not is_excluded(site, written.host):
            return Missing(f"the site's settings exclude `{path}`", "")
    elif path and (stand_in := mkdocs_stand_in(project, site, path)):
        return stand_in
    return _source_or_url(written)


def mkdocs_stand_in(project: Project, site: Site, path: str) -> Answer | None:
    """What a plugin puts in the place of a file that isn't there."""
    inner = relative_to(path, site.root)
    if inner in mapping(site.extensions.get("redirects"), "redirect_maps"):
        return Found(Destination("", False))
    if "i18n" not in site.extensions:
        return None
    folder, name = posixpath.split(path)
    stem, suffix = posixpath.splitext(name)
    others = [posixpath.join(folder, each) for each in project.listing(folder) if each.startswith(f"{stem}.")]
    others += [posixpath.join(site.root, each, inner.partition("/")[2]) for each in project.listing(site.root)]
    others += [posixpath.join(site.root, inner.partition("/")[2])]
    translated = next((each for each in others if each.endswith(suffix) and project.kind(each) == "file"), None)
    return Found(Destination(translated, False)) if translated else None


def _jekyll(written: SiteLink) -> Answer:
    # GitHub Pages rewrites Markdown links to pages' sources and to static files, but by default not in collections.
    if written.link.form == "html":
        return written.as_url()
    if written.path.endswith(tuple(written.site.suffixes)):
        return _source_or_url(written)
    url, path = written.as_url(), written.source_path()
    is_in_collection = "/_" in f"/{relative_to(written.host, written.site.root)}"
    if (
        isinstance(url, Missing)
        and not is_in_collection
        and path in site_routes(written.project, written.site).values()
    ):
        return written.as_source()
    return url


def _docusaurus(written: SiteLink) -> Answer:
    project, site, path = written.project, written.site, written.path
    home = posixpath.dirname(site.config)
    if path.startswith("@site/"):
        return in_repository(project, site, repository_path(home, path.removeprefix("@site/")), written.fragment)
    if written.link.form == "html":
        return written.as_url()
    if path.endswith((".md", ".mdx")):
        roots = [folder for folder in (site.root, *site.folders) if is_within(written.host, folder)]
        roots += re.findall(r"^.*?versioned_docs/[^/]+|^.*?/current(?=/)", written.host)
        others = [repository_path(folder, path.lstrip("/")) for folder in (*roots, home)]
        if not path.startswith(".") and (found := next((each for each in others if each and project.kind(each)), None)):
            # A leading `/` stands for the folder of the page's own version.
            in_root = Found(Destination(found, False, written.fragment))
            return in_root if path.startswith("/") else first_of(written.as_source(), in_root)
        return Unknown("a translation falls back on the original") if "i18n/" in written.host else written.as_source()
    return _source_or_url(written)


def _doc_builder(written: SiteLink) -> Answer:
    return _source_or_url(written) if written.link.is_image else written.as_url()


_RESOLVERS: dict[str, Callable[[SiteLink], Answer]] = {
    "sphinx": _sphinx,
    "mkdocs": _mkdocs,
    "jekyll": _jekyll,
    "docusaurus": _docusaurus,
    "quarto": _source_or_url,
    "doc-builder": _doc_builder,
}
