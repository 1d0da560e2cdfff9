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
theme's own links, and where a rule that reads the sources has found the same link broken.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.findings import Outcome, Problem, Unverified, Verified
from truedoc.queries.project import Project, query
from truedoc.rules.base import Rule
from truedoc.sites.built.html import BuiltLink, built_page
from truedoc.sites.built.origins import origins
from truedoc.sites.built.pairing import Build, the_build
from truedoc.sites.links import split_target
from truedoc.sites.themes import template_files
from truedoc.text import Location
from truedoc.text.paths import FULL_URL, is_within, relative_to
from truedoc.text.regex import regex
from truedoc.text.suggest import did_you_mean, nearest

RULE = Rule(
    "error", "policy", yields_to=("link", "invalid-docs-setting", "leaked-markup", "wrong-dialect"), counts="pages"
)

_BUILT = Namespace(open_to=None)
"""The built site shows all that any extension has added."""
_SCRIPTED = regex(r"(?i)top|:~:.*|[!/].*|.*[=&].*|only-(?:dark|light)|id\d+|system-message-\d+")
_PAGE_ENDING = regex(r"(?:/?index\.html|\.html|/)$")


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
            address, _, fragment = split_target(link.url)
            fragment = unquote(fragment) if link.in_content and not link.is_asset else ""
            answer = _file_at(project, posixpath.dirname(path), unquote(address)) if address else Found(path)
            if isinstance(answer, Found) and fragment and not _SCRIPTED.fullmatch(fragment):
                answer = _anchor_in(project, build, answer.value, fragment)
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


@query
def _file_at(project: Project, folder: str, address: str) -> Lookup[str]:
    """What a web server gives for a path, from a page in that folder."""
    build = the_build(project)
    assert build is not None
    if address.startswith("/"):
        prefix = re.sub(r"^\w+://[^/]*", "", build.site.url or "").rstrip("/")
        if not (build.site.url and is_within(address, prefix)):
            return Unknown(f"`{address}` may lie outside this site, on the same host")
        folder, address = build.top, address[len(prefix) :].lstrip("/")
    path = posixpath.normpath(posixpath.join(folder, address))
    if not is_within(path, build.top):
        return Unknown(f"`{address}` leads above the top of the site")
    tried = [f"{path}/index.html"] if address.endswith("/") else [path, f"{path}/index.html", f"{path}.html"]
    if found := next((each for each in tried if project.kind(each) == "file"), None):
        return Found(found)
    inner = relative_to(path, build.top)
    return _BUILT.lacks(inner, f"the built site has nothing at `/{inner}`")


def _anchor_in(project: Project, build: Build, path: str, fragment: str) -> Lookup[str]:
    if not path.endswith(".html"):
        return Found(path)
    page = built_page(project, path)
    if page and fragment in page.ids:
        return Found(path)
    inner = relative_to(path, build.top)
    if page is None or page.is_redirect or path not in build.pages.values():
        return Unknown(f"`/{inner}` may get its anchors from elsewhere")
    return _BUILT.lacks(f"#{fragment}", f"the built page `/{inner}` has no anchor `#{fragment}`", tuple(page.ids))


def _problems(project: Project, build: Build, source: str, link: BuiltLink, missing: Missing) -> Iterator[Problem]:
    message = f"this {'asset' if link.is_asset else 'link'} leads nowhere: {missing.evidence}"
    meant = nearest(missing.name[1:], missing.candidates) if missing.candidates else None
    help = did_you_mean(meant and f"#{meant}")
    places = _written_at(project, source, link.url, missing) if link.in_content else []
    places = places or _in_settings(build, missing) or _in_templates(project, build, missing)
    for place in places:
        yield Problem(place, message, missing.name, help, grounds=missing.grounds())
    if not places:
        message = f"the built page has a link that leads nowhere: {missing.evidence}"
        help = help or f"it is `{link.url}` in the HTML, and comes from a template or an extension"
        yield Problem(
            Location.of_line(source), message, missing.name, help, group=missing.evidence, grounds=missing.grounds()
        )


def _written_at(project: Project, source: str, url: str, missing: Missing) -> list[Location]:
    """Where the sources write a built link.

    The generator rewrites paths, so it is known by its last name and fragment.
    """
    name, fragment = _gist(url)
    for needle in dict.fromkeys((fragment or name, split_target(url)[2] or name)):
        for document in origins(project, source, needle):
            targets = [each.target for each in document.links] + [each.target for each in document.references]
            alike = [target for target in targets if target.text == url]
            alike = alike or [target for target in targets if _gist(target.text) == (name, fragment)]
            if not alike and missing.name.startswith("#"):
                alike = [target for target in targets if fragment in (_gist(target.text)[1], target.text.lstrip("~"))]
            if alike := [target for target in alike if not FULL_URL.match(target.text)]:
                return [target.location() for target in alike]
    return []


def _gist(url: str) -> tuple[str, str]:
    address, _, fragment = map(unquote, split_target(url))
    name = posixpath.basename(_PAGE_ENDING.sub("", re.sub(r"\.(?:md|rst)$", ".html", address)))
    return name.strip("."), fragment


def _in_settings(build: Build, missing: Missing) -> list[Location]:
    strings = (each for listed in build.site.strings.values() for each in listed)
    path = f"/{missing.name}"
    named = (each for each in strings if "." in each.value and path.endswith(f"/{each.value.lstrip('./')}"))
    return [each.location for each in named][:1]


def _in_templates(project: Project, build: Build, missing: Missing) -> list[Location]:
    quoted = re.compile(rf"""(?<=["'/]){re.escape(missing.name.removeprefix("_static/"))}(?=["'/])""")
    for source in filter(None, map(project.source, template_files(project, build.site))):
        if missing.name and (match := quoted.search(source.text)):
            return [source.location(*match.span())]
    return []
