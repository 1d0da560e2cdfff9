"""A link leads to a page, file, image or workflow that doesn't exist, or only in another letter case.

Each link is followed as its reader would follow it: by the rules of the site's generator for source paths, index pages,
permalinks and redirects, or else as on GitHub. Nothing is fetched, but a URL into the project's own site or its
repository's default branch is looked up in the repository. A docstring's relative link is read from each page that may
show it, generated ones included.

A target that was never filled in is reported too: a note such as `TODO`, nothing at all, or a path in someone's home
folder. That is `proved` on any page but a template.

Wrong:

    -- README.md --
    See the [guide](docs/giude.md).
    -- docs/guide.md --
    Pay at the till.

Right:

    -- README.md --
    See the [guide](docs/guide.md).

It is `proved` where nothing else can supply the target. It needs a witness to be `likely` where:

- an add-on of the site may add pages or rewrite links;
- the site lacks the URL's whole folder, or the host may redirect a full URL;
- a link from the host's root, such as `/account`, starts in none of the site's folders, since the host may serve more;
- the page belongs to no known site, and nothing shows that it is read on GitHub.

The witnesses are the commit that removed the file, a slip in its name, a file of the same name elsewhere, and like
links into the same folder that hold. For a file outside the site, it is that other pages give such files' full URLs. A
URL into another fork, or into a `master` that may not be the default branch, is at most `likely`. A page of the same
name is no witness against a link such as `/latest/till/`, whose first folder neither the site nor the repository has.

A page of no site may be written for another folder. So relative links are only `possible` in:

- a fragment of release notes, and a project template that a package ships;
- a README outside `docs` and the top folder, if none of its links holds and three or more files are missing without a
  trace. That doesn't apply where git shows that they were there.

Where git shows that the target moved, the fix is safe, unless the file changed its name and much of its text. There is
no fix where the moved file lacks the link's anchor, or a name that the sentence looks for in it.

It stays silent on:

- URLs that are pinned to a tag, a commit or a version, and full URLs in changelogs and blog posts;
- templates, and a site's link definitions that nothing refers to;
- pages that a translation doesn't have yet;
- files that git ignores, that lie in a submodule, or that the build may generate;
- a link from `/` that holds from a folder with its own licence or packaging, which may be another repository's root.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

from truedoc.discovery.sites import all_sites
from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.document.claims import Link
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import Fix, Outcome, Problem, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.generators.catalogue import generator_of
from truedoc.history.hindsight import meant_path
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.link._built import settled
from truedoc.rules.link._displaced import with_displacement
from truedoc.rules.link._host_layout import host_grounds, rests_on_host
from truedoc.rules.link._moved import Use, page_departure, with_history
from truedoc.rules.link._placeholders import placeholder_problem
from truedoc.rules.link._unused import NO_CLAIM, UNUSED, is_unused_definition
from truedoc.rules.link._witnesses import like_paths, like_urls, path_grounds, why_links_stay_as_written, with_reading
from truedoc.sites.built.verdicts import link_as_built
from truedoc.sites.fragments import resolve_fragment
from truedoc.sites.labels import site_labels
from truedoc.sites.links import links_in, resolve_link
from truedoc.sites.own_urls import inferred_reading
from truedoc.sites.readership import why_not_on_github, with_inferred_reader
from truedoc.sites.repository_urls import Reading, repository_path_of
from truedoc.sites.targets import definitions
from truedoc.sites.view import view_of
from truedoc.syntax.values import repository_path
from truedoc.text import Location
from truedoc.text.paths import FULL_URL, bare_address, respelled, split_target
from truedoc.text.regex import regex
from truedoc.text.suggest import Suggestion, did_you_mean, weigh_stated_path

RULE = Rule("error", "link", needs=("links", "references", "templates"))

_HOST_NAME = regex(r"www\.|[\w.-]+\.(?:com|org|net|io|ai|dev|co|edu)(?:/|$)")
_LINE_ANCHOR = regex(r"#L\d")
_EMAIL = regex(r"[\w.+-]+@[\w-]+\.[\w.]+")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for link in links_in(project, document):
        answer = resolve_link(project, document, link)
        placeholder = None if isinstance(answer, Found) else placeholder_problem(project, document, link)
        if placeholder and not is_unused_definition(project, document, link):
            yield placeholder
            continue
        report = partial(_problem, project, document, link)
        settle = partial(settled, project, as_built=partial(link_as_built, project, document, link), report=report)
        match answer:
            case Found(destination) if not destination.fragment:
                yield Verified.at(link.target.location(), _cause(project, document, link))
            case Unknown(reason):
                yield settle(Unverified(link.target.location(), reason))
            case Missing() if is_unused_definition(project, document, link):
                yield Unverified(link.target.location(), UNUSED, NO_CLAIM)
            case Missing() as missing if missing.is_of_site:
                yield settle(report(missing))
            case Missing() as missing:
                use = _use(project, document, link)
                yield settle(with_history(project, document.page.site, report(missing), missing.name, use))


def check_project(project: Project) -> Iterator[Outcome]:
    for site in all_sites(project):
        for (written, location), answer in generator_of(site).setting_links(view_of(project, site)):
            match answer:
                case Found():
                    yield Verified()
                case Unknown(reason):
                    yield Unverified(location, reason)
                case Missing() as missing:
                    yield _in_settings(project, written, location, missing)


def _in_settings(project: Project, written: str, location: Location, missing: Missing) -> Problem:
    grounds = path_grounds(missing).witnessed("history", missing.open_to and page_departure(project, missing.name))
    meant = next(iter(missing.candidates), None)
    grounds = grounds.witnessed("source", meant and f"the site has `{meant}`")
    help = did_you_mean(weigh_stated_path(missing.name, meant))
    return Problem(location, f"this link leads nowhere: {missing.evidence}", written, help, grounds=grounds)


def _problem(project: Project, document: Document, link: Link, missing: Missing) -> Problem:
    written = split_target(link.target.text)[0]
    is_as_written = link.target.end - link.target.start >= len(link.target)
    location = link.target.location(0, len(written) if is_as_written else None)
    meant = _meant(project, document, link, written, missing)
    if meant and not _would_work(project, document, link, meant.name + link.target.text[len(written) :]):
        meant = None
    return Problem(
        location,
        f"this {'image' if link.is_image else 'link'} leads nowhere: {missing.evidence}",
        subject=written,
        help=did_you_mean(meant),
        fix=Fix.suggested(location, meant) if is_as_written else None,
        grounds=_grounds(project, document, link, missing),
    )


def _grounds(project: Project, document: Document, link: Link, missing: Missing) -> Grounds:
    site, written = document.page.site, split_target(link.target.text)[0]
    is_full = bool(FULL_URL.match(written))
    knows_the_paths = is_full or site is not None or why_not_on_github(project, document.path) is None
    grounds = path_grounds(missing, knows_the_paths=knows_the_paths).among(_cause(project, document, link))
    if rests_on_host(project, site, written, missing):
        grounds = host_grounds(missing)
    if not is_full and not written.endswith((".md", ".rst")):  # Any renderer needs a page's source.
        grounds = with_inferred_reader(project, document.page, grounds)
    if address := _as_address(document, written):
        return grounds.witnessed("slip", f"it is one slip from `{address}`")
    if missing.open_to and _is_a_label(project, document, written):
        return grounds.witnessed("source", f"`{written}` is one of the site's labels or targets, not a path")
    if missing.is_of_site:
        if written.startswith("/") and project.kind(missing.name):
            grounds = grounds.witnessed("source", "it is a path of the repository, which the site doesn't serve")
        if is_full and "/" not in missing.name.strip("/"):
            grounds = grounds.among(None)  # Short links and other services share the top of a host with the docs.
        return grounds.witnessed("history", missing.open_to and page_departure(project, missing.name))
    if reading := _repository_reading(project, written):
        return with_reading(grounds, reading)
    if is_full:
        return grounds
    grounds = with_displacement(project, document, grounds)
    if link.form == "html":
        return grounds
    source = repository_path(posixpath.dirname(document.path), unquote(written))
    if site and missing.open_to and source and project.kind(source) and not site.holds(source):
        grounds = grounds.witnessed("source", why_links_stay_as_written(project, site.root))
    return grounds.doubted("model", why_build_would_fail(project, site, document.path, "file"))


def _is_a_label(project: Project, document: Document, written: str) -> bool:
    site, name = document.page.site, normal_name(written)
    if site is None or "/" in written:
        return False
    is_rst_target = document.page.dialect == "rst" and name in definitions(project, document.path).targets
    return is_rst_target or name in site_labels(project, site)


def _repository_reading(project: Project, written: str) -> Reading | None:
    """The inferred step of a URL into the repository. What a site lacks needs a witness in any case."""
    is_ours = FULL_URL.match(written) and repository_path_of(project, bare_address(written), "") is not None
    return inferred_reading(project, written) if is_ours else None


def _cause(project: Project, document: Document, link: Link) -> str | None:
    written = split_target(link.target.text)[0]
    if reading := _repository_reading(project, written):
        return like_urls(reading)
    if FULL_URL.match(written):
        return f"links under `{written.rstrip('/').rpartition('/')[0]}`"
    return like_paths("links to", document.path, written) if written and not document.owner else None


def _would_work(project: Project, document: Document, link: Link, target: str) -> bool:
    """Whether the suggested target has the link's anchor, if any. A page that lacks it is hardly the one meant."""
    mended = replace(link, target=link.target.replaced(target))
    answer = resolve_link(project, document, mended) if "#" in target else None
    return not (
        isinstance(answer, Found) and isinstance(resolve_fragment(project, document, mended, answer.value), Missing)
    )


def _use(project: Project, document: Document, link: Link) -> Use:
    ending = link.target.text[len(split_target(link.target.text)[0]) :]

    def lacks(path: str) -> str | None:
        return None if _would_work(project, document, link, path + ending) else f"`#{ending.partition('#')[2]}`"

    return Use(lacks, counts_lines=bool(_LINE_ANCHOR.search(ending)), label=link.label, is_url=True)


def _as_address(document: Document, written: str) -> str | None:
    """What was meant, where it is no path at all: a URL or an address without its scheme, or a reST target."""
    if _HOST_NAME.match(written):
        return f"https://{written}"
    if _EMAIL.fullmatch(written) and not re.search(r"@\dx\.", written):
        return f"mailto:{written}"
    if document.page.dialect == "rst" and re.fullmatch(r"_[\w-]+", written):
        return f"{written[1:]}_"
    return None


def _meant(project: Project, document: Document, link: Link, written: str, missing: Missing) -> Suggestion | None:
    if address := _as_address(document, written):
        return Suggestion(address)
    meant = meant_path(project, missing.name, next(iter(missing.candidates), None))
    if meant is None or "{" in written or (link.is_image and not _may_be_an_image(project, missing.name, meant.name)):
        return None
    plain = unquote(written)
    path = respelled(plain.rstrip("/"), missing.name.rstrip("/"), meant.name)
    if not path or path == plain:
        return None
    # A page doesn't link to itself by its name.
    is_sure = meant.is_sure and (meant.name != document.path or "#" in link.target.text)
    return Suggestion(path.replace(" ", "%20"), is_sure)


def _may_be_an_image(project: Project, path: str, meant: str) -> bool:
    return project.kind(meant) != "folder" and bool(posixpath.splitext(meant)[1] or not posixpath.splitext(path)[1])
