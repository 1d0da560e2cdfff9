"""Recognises URLs that lead into the project's own repository or its own sites."""

from __future__ import annotations

import posixpath
import re
from typing import NamedTuple
from urllib.parse import quote, unquote

from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.generators.base.files import LANGUAGE_CODE, in_english, page_name
from truedoc.generators.base.hosting import hosting_file
from truedoc.generators.base.model import Versioning
from truedoc.generators.catalogue import generator_of
from truedoc.history.branches import default_branches, is_evidently_default, may_be_default_elsewhere
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.sites.routes import find_route
from truedoc.syntax.values import mapping
from truedoc.text.path_kinds import is_example
from truedoc.text.paths import split_target
from truedoc.text.regex import regex

_REPOSITORY = regex(r"(?i)(github\.com|gitlab\.com)[/:]([\w.-]+)/([\w.-]+?)(?:\.git)?(?:[/#?]|$)")
_FILE_URL = regex(
    r"(?i)(?:(?:github\.com|colab\.research\.google\.com/github|nbviewer\.(?:jupyter\.)?org/github|gitlab\.com)"
    r"/([^/]+/[^/]+)/(?:-/)?(?:blob|tree|raw|edit|blame)|raw\.githubusercontent\.com/([^/]+/[^/]+))"
    r"/(?:refs/heads/)?([^/]+)(?:/(.*))?"
)
_WORKFLOW_URL = regex(
    r"(?i)(?:github\.com/([^/]+/[^/]+)/actions/workflows|img\.shields\.io/github/actions/workflow/status/([^/]+/[^/]+))"
    r"/([^/]+\.ya?ml)(?:/badge\.svg|\.svg|/)?"
)
_FRONT_PAGE_URL = regex(r"(?i)github\.com/([^/]+/[^/]+?)/?")
_PINNED = regex(r"[\da-f]{7,64}|v?\d+(?:\.\d+)+")
_SOURCE_LABEL = regex(r"source|repo|code|github|home")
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


class Reading(NamedTuple):
    """An inferred step from a full URL to this revision's files."""

    doubt: str
    witness: str | None
    """What agrees with it, apart from the other links that rest on it."""
    base: str
    """The start of the addresses that rest on it."""


def bare_address(url: str) -> str:
    """The URL without its scheme and `www.`, and with the host in lower case."""
    host, slash, path = url.partition("//")[2].partition("/")
    return host.lower().removeprefix("www.") + slash + path


def _repository(url: object) -> str | None:
    match = _REPOSITORY.search(url) if isinstance(url, str) else None
    return f"{match[2]}/{match[3]}".lower() if match and match[2] != "sponsors" else None


@query
def own_repositories(project: Project) -> frozenset[str]:
    """Each `owner/name` of this repository, in lower case. It has several after a fork or a move."""
    if project.config.repository:
        return frozenset(filter(None, [_repository(project.config.repository)]))
    remotes = set(filter(None, map(_repository, project.remotes())))
    own = [each for each in distributions(project) if each.name][:1]
    stated = [url for each in own for label, url in each.urls.items() if _SOURCE_LABEL.search(label)]
    for site in all_sites(project) if own or remotes else ():
        context = mapping(site.settings, "html_context")
        stated += [str(site.settings.get("repo_url")), f"github.com/{site.settings.get('repository')}"]
        if "github_user" in context:
            stated.append(f"github.com/{context['github_user']}/{context.get('github_repo')}")
    claimed = list(filter(None, map(_repository, stated)))
    # A plugin's or a docs repository's settings often name the main project instead.
    names = {_last_name(remote) for remote in remotes} or {canonical_name(each.name or "") for each in own}
    namesakes = {each for each in claimed if _last_name(each) in names}
    return frozenset((remotes | namesakes) or claimed)


def remote_file_url(project: Project, path: str, lines: range) -> str | None:
    """Where GitHub or GitLab shows these lines of a file at this revision. None without such a remote."""
    urls = [project.config.repository] if project.config.repository else project.remotes()
    match = next(filter(None, map(_REPOSITORY.search, urls)), None)
    revision = (project.git("rev-parse", "HEAD") or "").strip()
    if match is None or not revision:
        return None
    host = match[1].lower()
    folder = (project.git("rev-parse", "--show-prefix") or "").rstrip("\n")
    file = f"{revision}/{quote(folder + path, errors='replace')}?plain=1"
    if host == "gitlab.com":
        return f"https://{host}/{match[2]}/{match[3]}/-/blob/{file}#L{lines[0]}-{lines[-1]}"
    return f"https://{host}/{match[2]}/{match[3]}/blob/{file}#L{lines[0]}-L{lines[-1]}"


def _last_name(repository: str) -> str:
    return canonical_name(repository.partition("/")[2])


def repository_path_of(project: Project, address: str, query_string: str) -> str | None:
    """The file that a `bare_address` names on this repository's default branch."""
    if "git" not in address:
        return None
    if match := _FILE_URL.fullmatch(address):
        is_own = (match[1] or match[2]).lower() in own_repositories(project)
        if not is_own or match[3] not in default_branches(project):
            return None
        return match[4] or ""
    if (match := _WORKFLOW_URL.fullmatch(address)) and (match[1] or match[2]).lower() in own_repositories(project):
        branch = re.search(r"branch=([^&]+)", query_string)
        is_current = branch is None or branch[1] in default_branches(project)
        return f".github/workflows/{match[3]}" if is_current else None
    match = _FRONT_PAGE_URL.fullmatch(address)
    return "" if match and match[1].lower() in own_repositories(project) and not query_string else None


def may_fail_in_a_full_clone(project: Project, url: str) -> bool:
    """Whether a URL isn't looked up only since this checkout doesn't know its own repository or default branch."""
    address, _, fragment = url.partition("#")
    address, _, query_string = bare_address(unquote(address)).partition("?")
    if match := _FILE_URL.fullmatch(address):
        repository, branch = match[1] or match[2], match[3]
        holds_anyway = not fragment and project.kind(match[4] or "") is not None
        if holds_anyway or _PINNED.fullmatch(branch):
            return False
    elif match := _WORKFLOW_URL.fullmatch(address):
        repository, branch = match[1] or match[2], query_string.partition("branch=")[2].partition("&")[0]
    elif fragment and (match := _FRONT_PAGE_URL.fullmatch(address)):
        repository, branch = match[1], "HEAD"
    else:
        return False
    knows_its_names = bool(project.config.repository or project.remotes())
    if knows_its_names and repository.lower() not in own_repositories(project):
        return False
    return may_be_default_elsewhere(project, branch) and repository_path_of(project, address, query_string) is None


@query
def _site_addresses(project: Project) -> tuple[tuple[str, Site, bool], ...]:
    """Each site's address without language and version, and whether its settings state it; the longest first."""
    sites = [site for site in all_sites(project) if not is_example(site.config)]
    stated = [(site.url, site, True) for site in sites if site.url]
    own = next((each for each in distributions(project) if each.name), None)
    hosted = [site for site in sites if generator_of(site).is_on_read_the_docs]
    if own and own.name and len(hosted) == 1:
        urls = [url for label, url in own.urls.items() if label.startswith("doc") and not _repository(url)]
        if hosting_file(project) and not urls:
            urls.append(f"https://{canonical_name(own.name)}.readthedocs.io")
        stated += [(url, hosted[0], False) for url in urls]
    if own and own.name:
        stated += [(url, site, True) for site in sites for url in generator_of(site).customary_urls(site, own.name)]
    addresses = [
        (_TRAILING_EDITION.sub("", bare_address(url)).rstrip("/"), site, is_sure) for url, site, is_sure in stated
    ]
    return tuple(sorted((each for each in addresses if each[0]), key=lambda each: -len(each[0])))


def _claimants(project: Project, address: str) -> list[tuple[str, Site, bool]]:
    """Those `_site_addresses` that are the longest start of an address. What a site states outranks a guess."""
    above = [each for each in _site_addresses(project) if f"{address}/".startswith(f"{each[0]}/")]
    nearest = [each for each in above if each[0] == above[0][0]]
    return [each for each in nearest if each[2]] or nearest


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
    """What is taken on trust in looking a URL of the project's own up in this revision. None where nothing is."""
    address = bare_address(split_target(url)[0])
    if match := _FILE_URL.fullmatch(address):
        return _of_repository(project, (match[1] or match[2]).lower(), match[3])
    if match := _FRONT_PAGE_URL.fullmatch(address):
        return _of_repository(project, match[1].lower(), "HEAD")
    claimants = _claimants(project, address)
    if not claimants or claimants[0][2]:
        return None
    base, site, _ = claimants[0]
    # Any site has a front page.
    is_deep = any(page_name(each.path) not in {"", "index"} for each in site_urls(project, address))
    witness = "the site has a page at that path" if is_deep else None
    return Reading(f"no setting says that `{site.config}` is what builds `{base}`", witness, base)


def _of_repository(project: Project, repository: str, branch: str) -> Reading | None:
    base = f"{repository}@{branch}"
    remotes = set(filter(None, map(_repository, project.remotes())))
    if remotes and repository not in remotes and not project.config.repository:
        return Reading(f"this may be a fork that differs from `{repository}`", "the project calls that its own", base)
    if not remotes and not project.config.repository and not _is_named_after_project(project, repository):
        return Reading(f"without a remote, `{repository}` may be a related project's repository", None, base)
    if branch == "master" and not is_evidently_default(project, branch):
        return Reading("`master` may be an old branch that was kept", "it is mostly the default, or leads there", base)
    return None


def _is_named_after_project(project: Project, repository: str) -> bool:
    """`acme/shop-python` is, for the distribution `shop`. `acme/shop` isn't, for its plugin `shop-coupons`."""
    names = (canonical_name(each.name) for each in distributions(project) if each.name)
    return any(name.replace("-", "") in _last_name(repository).replace("-", "") for name in names)


def _under(project: Project, site: Site, base: str, path: str, *, is_stated: bool) -> SiteUrl | None:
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


def _why_beside_site(project: Project, site: Site, base: str, path: str) -> str | None:
    """Why a site at the root of its host may not be what serves a path there."""
    if path and base.endswith(".github.io") and not _starts_in_sources(project, site, path):
        return "the address may belong to another repository's site"
    if "/" not in base and _BESIDE_DOCS.match(path) and not _starts_in_sources(project, site, path):
        return "the host may serve or forward this address by itself"
    return None


def _starts_in_sources(project: Project, site: Site, path: str) -> bool:
    return project.kind(f"{site.root}/{path.partition('/')[0]}") is not None
