"""An internal link, anchor or asset of the built site leads nowhere.

The HTML shows what no reading of the sources can: anchors that extensions make, files that the build copies, and links
that a theme or a template adds. A link is reported where it is written: in a page, a docstring, the site's settings or
one of its templates. One that the theme puts on every page is one finding.

Wrong:

    -- mkdocs.yml --
    site_name: Shop
    -- docs/index.md --
    Welcome to the shop.
    -- site/index.html --
    <link rel="stylesheet" href="till.css"><main><p>Welcome to the shop.</p></main>

Right:

    -- site/till.css --
    p { color: green }

It stays silent on other hosts, on paths above the site's top, on fragments that a script may handle, on anchors in the
theme's own links, on what a stale or partial build may lack, and where a rule that reads the sources has found
the same link broken.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.document.claims import Link, Reference
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import Outcome, Problem, Unverified, Verified
from truedoc.generators.base.slugs import skeleton
from truedoc.queries.project import Project, query
from truedoc.rules.base import Rule
from truedoc.sites.built.currency import is_verbatim
from truedoc.sites.built.following import find_file, find_id, link_ending
from truedoc.sites.built.html import BuiltLink, built_page
from truedoc.sites.built.origins import origins
from truedoc.sites.built.pairing import Build, the_build
from truedoc.sites.links import resolve_link
from truedoc.sites.navigation import navigation_entries
from truedoc.sites.themes import template_files
from truedoc.text import Fragment, Location
from truedoc.text.kinship import Kinship
from truedoc.text.paths import FULL_URL, split_target
from truedoc.text.suggest import did_you_mean, suggest

RULE = Rule(
    "error", "policy", yields_to=("link", "invalid-docs-setting", "leaked-markup", "wrong-dialect"), counts="pages"
)


def check_project(project: Project) -> Iterator[Outcome]:
    build = the_build(project)
    if build is None:
        return
    verified = 0
    reported: set[tuple[Location, str]] = set()
    for source, path in build.pages.items():
        page = built_page(project, path)
        for link in page.links if page else ():
            if FULL_URL.match(link.url):
                continue
            answer = find_file(project, build, path, link.url)
            if isinstance(answer, Found) and link.in_content and not link.is_asset:
                answer = find_id(project, build, answer.value, link_ending(link.url)[1])
            if isinstance(answer, Found):
                verified += 1
            elif isinstance(answer, Unknown):
                yield Unverified(Location.of_line(source if link.in_content else build.site.config), answer.reason)
            else:
                for problem in _problems(project, build, source, link, answer):
                    if (problem.location, problem.subject) not in reported:
                        reported.add((problem.location, problem.subject))
                        yield problem
    yield Verified(verified)


def _problems(
    project: Project, build: Build[Site], source: str, link: BuiltLink, missing: Missing
) -> Iterator[Problem]:
    message = f"this {'asset' if link.is_asset else 'link'} leads nowhere: {missing.evidence}"
    meant = suggest(missing.name[1:], missing.candidates, least=Kinship.PARTIAL)
    help = did_you_mean(meant and meant.spelled("#{}".format))
    places = _written_at(project, build, source, link.url, missing) if link.in_content else []
    places = places or _in_navigation(project, build, link) or _in_settings(build, missing)
    places = places or _in_templates(project, build, missing)
    for place in places:
        yield Problem(place, message, missing.name, help, grounds=missing.grounds())
    # A link that its page no longer has may have been mended since the build.
    if not places and (not link.in_content or is_verbatim(project, source, build.pages[source])):
        message = f"the built page has a link that leads nowhere: {missing.evidence}"
        help = help or f"it is `{link.url}` in the HTML, and comes from a template or an extension"
        yield Problem(
            Location.of_line(source), message, missing.name, help, group=missing.evidence, grounds=missing.grounds()
        )


def _written_at(project: Project, build: Build[Site], source: str, url: str, missing: Missing) -> list[Location]:
    """Where the sources write a built link.

    The generator rewrites paths, so it is known by its last name, its fragment and its text.
    """
    name, fragment = link_ending(url)
    page = built_page(project, build.pages[source])
    texts = {text for text, each in page.labelled_links if text and each == url} if page else set()
    for needle in dict.fromkeys((fragment or name, split_target(url)[2] or name)):
        for document in origins(project, source, needle):
            if targets := _likeliest(project, document, _alike(document, url, missing), texts):
                return [target.location() for target in targets]
    return []


def _alike(document: Document, url: str, missing: Missing) -> list[Link | Reference]:
    """The links and references that may have become a URL."""
    name, fragment = link_ending(url)
    claims: list[Link | Reference] = [*document.links, *document.references]
    claims = [each for each in claims if not FULL_URL.match(each.target.text)]
    alike = [each for each in claims if link_ending(each.target.text) == (name, fragment)]
    if alike or not missing.name.startswith("#"):
        return alike
    return [each for each in claims if fragment in (link_ending(each.target.text)[1], each.target.text.lstrip("~"))]


def _likeliest(project: Project, document: Document, alike: list[Link | Reference], texts: set[str]) -> list[Fragment]:
    """Of links to pages of one name, those with a dead link's text, and then those that the sources don't bear out."""
    alike = [each for each in alike if each.label and skeleton(each.label.text) in texts] or alike
    links = (each for each in alike if isinstance(each, Link))
    doubted = [each for each in links if not isinstance(resolve_link(project, document, each), Found)]
    return [each.target for each in doubted or alike]


def _in_navigation(project: Project, build: Build[Site], link: BuiltLink) -> list[Location]:
    """The dead entry of the site's navigation that a link of the theme stands for."""
    return [] if link.in_content else _dead_entries(project, build.site).get(link_ending(link.url)[0], [])


@query
def _dead_entries(project: Project, site: Site) -> dict[str, list[Location]]:
    by_name: dict[str, list[Location]] = {}
    for written, answer in navigation_entries(project, site):
        if not isinstance(answer, Found):
            by_name.setdefault(link_ending(written.value)[0], []).append(written.location)
    return by_name


def _in_settings(build: Build[Site], missing: Missing) -> list[Location]:
    strings = (each for listed in build.site.strings.values() for each in listed)
    path = f"/{missing.name}"
    named = (each for each in strings if "." in each.value and path.endswith(f"/{each.value.lstrip('./')}"))
    return [each.location for each in named][:1]


def _in_templates(project: Project, build: Build[Site], missing: Missing) -> list[Location]:
    quoted = re.compile(rf"""(?<=["'/]){re.escape(missing.name.removeprefix("_static/"))}(?=["'/])""")
    for source in filter(None, map(project.source, template_files(project, build.site))):
        if missing.name and (match := quoted.search(source.text)):
            return [source.location(*match.span())]
    return []
