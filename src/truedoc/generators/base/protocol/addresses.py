"""Where a generator serves each file, and where its sites are published."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Mapping, Sequence

from truedoc.document.page import Site
from truedoc.generators.base.files import as_file, copied_files
from truedoc.generators.base.model import FrontMatter, Platform, Versioning
from truedoc.generators.base.protocol.sources import Sources
from truedoc.generators.base.view import SiteView
from truedoc.queries.project import Project
from truedoc.text.paths import relative_to


class Addresses(Sources):
    """It asks `Sources` which files are excluded."""

    # Where files are served

    routing_keys: tuple[str, ...] = ()
    """The keys of front matter that it reads, in `built_paths` or through `SiteView.front_matter`."""
    redirect_keys: tuple[str, ...] = ()
    """The keys of front matter that list a page's old URLs. The first that a page has counts."""
    has_urls_from_root = True
    """A page's URL is, as a rule, its source's path from `Site.root`."""
    made_urls: re.Pattern[str] | None = None
    """What a build may serve with no source, beside the sitemaps, feeds, styles and scripts that any may."""

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        """A page's file in the built site; several where that depends on how or when it is built."""
        return [f"{posixpath.splitext(relative_to(path, site.root))[0]}.html"]

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        """Each file of the built site that is no page, with its source."""
        return self.assets_in(project, site, site.root)

    def assets_in(self, project: Project, site: Site, folder: str | None) -> dict[str, str]:
        """The `static_files` of a folder that is copied to the site's top, but for its pages and what is excluded."""
        suffixes = tuple(site.suffixes)
        copied = copied_files(project, folder).items()
        return {url: path for url, path in copied if not path.endswith(suffixes) and not self.is_excluded(site, path)}

    def sourceless_files(self, project: Project, site: Site) -> Iterable[str]:
        """The files of the built site that the settings ask for, such as redirects."""
        return ()

    def redirected_files(self, folder: str, url: str) -> Iterable[str]:
        """The files that an old URL under `redirect_keys` may give. `folder` is that of its page, from the top."""
        return as_file(posixpath.normpath(posixpath.join("/", folder, url))), as_file(url)

    def fallback_files(self, url: str) -> Iterable[str]:
        """The files that its own server tries for a URL, after those that any web server does."""
        return ()

    def why_served(self, view: SiteView, url: str) -> str | None:
        """Why the site may serve a URL that is not among its routes."""
        return None

    def withheld_files(self, view: SiteView) -> Mapping[str, str]:
        """The files that the built site would have but for a setting, each with a clause that names the cause."""
        return {}

    def url_to_suggest(self, route: str, written: str) -> str:
        """How a link should name a file of the built site, in place of the URL `written`."""
        return route.removesuffix("index.html")

    # Where the site is published

    is_on_read_the_docs = False
    """Read the Docs builds it, and `.readthedocs.yaml` has a key of its `name`."""
    platform: Platform | None = None
    """Where all its sites are published, so that a link that starts with `/` is from the root of that host."""
    owns_root_links = False
    """A link that starts with `/` always leads into the site, never to another part of its host."""

    is_whole_of_its_host = False
    """Its host serves nothing among its pages, and follows no redirect, that the repository doesn't show."""

    def versioning(self, site: Site) -> Versioning:
        """Whether the published site's addresses start with a version."""
        return Versioning.NEVER

    def base_path(self, site: Site) -> str | None:
        """The site's folder on its host, where a setting states that apart from `Site.url`."""
        return None

    def customary_urls(self, site: Site, distribution: str) -> Iterable[str]:
        """Where the site of a distribution is published although no setting says so."""
        return ()

    def site_serving(self, site: Site, url: str, sites: Sequence[Site]) -> tuple[Site, str]:
        """Which of the project's sites serves a URL under this one's address, with the URL from that site's top."""
        return site, url
