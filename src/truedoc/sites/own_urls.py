"""Recognises URLs that lead into the project's own sites."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple

from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.generators.base.files import LANGUAGE_CODE, in_english, page_name
from truedoc.generators.base.hosting import hosting_file
from truedoc.generators.base.model import Versioning
from truedoc.generators.catalogue import generator_of
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.sites.repository_urls import Reading, reading_of_repository, repository_name, revision_in
from truedoc.sites.routes import find_route
from truedoc.text.path_kinds import is_example
from truedoc.text.paths import bare_address, split_target
from truedoc.text.regex import regex

_CURRENT = r"latest|main|master|dev|devel|development|nightly"
_VERSION = rf"{_CURRENT}|stable|v?\d[\w.-]*"
_EDITION = regex(rf"(?:(?P<language>{LANGUAGE_CODE})/)?(?P<version>{_VERSION})(?:/|$)")
# Short links, a company's pages and downloads, which often share a host with the docs.
_BESIDE_DOCS = regex(
    r"(?:discord|slack|chat|join|forum|community|newsletter|blog|pricing|sign-?up|login|careers|jobs|contact|privacy"
    r"|terms|cloud|demo|playground|sponsors?|donate|survey|simple|whl|wheels|schemas?|downloads?|coverage)(?:/|$)"
    r"|[\w-]+\.(?:sh|ps1)$"
)
_TRAILING_EDITION = regex(rf"/(?:{LANGUAGE_CODE}/)?(?:{_VERSION})/?$")


class SiteUrl(NamedTuple):
    site: Site
    path: str
    """From the site's top."""
    doubt: str | None
    """Why the published site may have pages that this revision lacks."""


class _Address(NamedTuple):
    base: str
    """A `bare_address` without language and version."""
    site: Site
    is_stated: bool
    """The site's settings, or its generator's custom, give it. Otherwise it is guessed from the packaging."""


@query
def _site_addresses(project: Project) -> tuple[_Address, ...]:
    """Where each site is published, the longest address first."""
    sites = [site for site in all_sites(project) if not is_example(site.config)]
    stated = [(site.url, site, True) for site in sites if site.url]
    own = next((each for each in distributions(project) if each.name), None)
    hosted = [site for site in sites if generator_of(site).is_on_read_the_docs]
    if own and own.name and len(hosted) == 1:
        urls = [url for label, url in own.urls.items() if label.startswith("doc") and not repository_name(url)]
        if hosting_file(project) and not urls:
            urls.append(f"https://{canonical_name(own.name)}.readthedocs.io")
        stated += [(url, hosted[0], False) for url in urls]
    if own and own.name:
        stated += [(url, site, True) for site in sites for url in generator_of(site).customary_urls(site, own.name)]
    addresses = [
        _Address(_TRAILING_EDITION.sub("", bare_address(url)).rstrip("/"), site, is_stated)
        for url, site, is_stated in stated
    ]
    return tuple(sorted((each for each in addresses if each.base), key=lambda each: -len(each.base)))


def _claimants(project: Project, address: str) -> list[_Address]:
    """The sites whose own address is the longest start of this one. A stated address outranks a guessed one."""
    above = [each for each in _site_addresses(project) if f"{address}/".startswith(f"{each.base}/")]
    nearest = [each for each in above if each.base == above[0].base]
    return [each for each in nearest if each.is_stated] or nearest


def may_start_with_base(project: Project, site: Site, url: str) -> bool:
    """Whether the first folder of a URL from the host's root may be the site's own, which no setting states."""
    top, slash, rest = url.partition("/")
    if site.url or not slash:
        return False
    if rest:
        return find_route(project, site, rest) is not None
    names = (posixpath.basename(site.root), *(each.name or "" for each in distributions(project)))
    return canonical_name(top) in map(canonical_name, names)


def site_urls(project: Project, address: str) -> list[SiteUrl]:
    """The page that a `bare_address` names on each site that claims it. Empty for a numbered version."""
    urls = (
        _under(project, site, base, address[len(base) + 1 :], is_stated=is_stated)
        for base, site, is_stated in _claimants(project, address)
    )
    by_root = {url.site.root: url for url in urls if url}
    # Translations share their original's settings, and the address without a language is the original's.
    return [url for root, url in by_root.items() if in_english(root) == root or in_english(root) not in by_root]


def inferred_reading(project: Project, url: str) -> Reading | None:
    """What has to be assumed to look one of the project's own URLs up in this revision. None where nothing has."""
    address = bare_address(split_target(url)[0])
    if revision := revision_in(address):
        return reading_of_repository(project, *revision)
    claimants = _claimants(project, address)
    if not claimants or claimants[0].is_stated:
        return None
    base, site, _ = claimants[0]
    # Any site has a front page.
    is_deep = any(page_name(each.path) not in {"", "index"} for each in site_urls(project, address))
    witness = "the site has a page at that path" if is_deep else None
    return Reading(f"no setting says that `{site.config}` is what builds `{base}`", witness, base)


def _under(project: Project, site: Site, base: str, path: str, *, is_stated: bool) -> SiteUrl | None:
    """What a path under a site's address `base` names on that site. None for another language or a numbered version."""
    generator = generator_of(site)
    versioning = generator.versioning(site)
    edition = None if versioning is Versioning.NEVER else _EDITION.match(path)
    if edition and not _starts_in_sources(project, site, path) and not edition["version"].endswith(".html"):
        version = edition["version"]
        if not re.fullmatch(f"{_CURRENT}|stable", version) or edition["language"] not in {None, "en"}:
            return None
        path = path[edition.end() :]
        is_release = version == "stable" or (version == "latest" and versioning is Versioning.BY_RELEASE)
        doubt = f"`{version}` is the last release, not this revision" if is_release else None
    elif path and (not is_stated or versioning is Versioning.BY_RELEASE or _TRAILING_EDITION.search(site.url or "")):
        doubt = "the address may belong to another part of the host"
    else:
        doubt = _why_beside_site(project, site, base, path)
    return SiteUrl(*generator.site_serving(site, path, all_sites(project)), doubt)


def starts_with_edition(path: str) -> bool:
    """Whether a path starts with a version or an alias such as `latest`, perhaps after a language."""
    return _EDITION.match(path) is not None


def _why_beside_site(project: Project, site: Site, base: str, path: str) -> str | None:
    """Why a site at the root of its host may not be what serves a path there."""
    if path and base.endswith(".github.io") and not _starts_in_sources(project, site, path):
        return "the address may belong to another repository's site"
    if "/" not in base and _BESIDE_DOCS.match(path) and not _starts_in_sources(project, site, path):
        return "the host may serve or forward this address by itself"
    return None


def _starts_in_sources(project: Project, site: Site, path: str) -> bool:
    """Whether the site's folder has the first part of a URL's path."""
    return project.kind(f"{site.root}/{path.partition('/')[0]}") is not None
