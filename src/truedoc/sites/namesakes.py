"""Names that one page defines twice, so that no reference can tell which is meant."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.discovery.sites import is_built
from truedoc.document.claims import Anchor
from truedoc.document.defined import normal_name
from truedoc.document.model import Document
from truedoc.generators.catalogue import generator_of
from truedoc.markup.directives.names import is_known
from truedoc.markup.documents import documents
from truedoc.queries.project import Project
from truedoc.sites.targets import definitions
from truedoc.text import Fragment, Unreadable
from truedoc.text.regex import regex

_SUBSTITUTION = regex(r"\.\. \|([^|\n]++)\| ")
_OTHER_BRANCH = regex(r"(?m)^[ \t]*+\{%[-+]? *+(?:else|elif)\b")


class Clash(NamedTuple):
    kind: Literal["target", "substitution", "link text", "ambiguous reference", "circular reference"]
    text: Fragment
    """The later definition, or the reference that fits several."""
    other: Fragment
    """The earlier definition."""


def clashes_in(project: Project, document: Document) -> Iterator[Clash]:
    """The clashes among a page's names, and with those of the files that it includes whole, by docutils' rules."""
    own = [each for each in document.anchors if each.origin or each.kind == "label"]
    if not own:
        return
    namesakes: dict[tuple[bool, str], list[Anchor]] = defaultdict(list)
    for anchor in (*_shared_anchors(project, document), *_included_anchors(project, document), *own):
        is_substitution = anchor.kind == "substitution"
        # Unlike targets, substitutions may differ in case alone.
        name = anchor.name.text if is_substitution else normal_name(anchor.name.text)
        namesakes[is_substitution, name].append(anchor)
    repeated = {key: anchors for key, anchors in namesakes.items() if len(anchors) > 1}
    if not repeated or _has_branches(document):
        return
    maybe_quoted = _in_unknown_directives(document)
    uses: dict[str, list[Fragment]] = defaultdict(list)
    for reference in document.references:
        if reference.kind == "target":
            uses[normal_name(reference.target.text)].append(reference.target)
    for (_, name), anchors in repeated.items():
        live = [each for each in anchors if each not in maybe_quoted]
        yield from (each for each in _clashes(live, uses[name]) if each.text.source.path == document.path)


def _has_branches(document: Document) -> bool:
    """Whether Jinja chooses between parts of the page. Unlike those of `only`, the others never reach docutils."""
    places = (document.text.offset(match.end() - 1) for match in _OTHER_BRANCH.finditer(document.text.text))
    return not all(map(document.is_in_code_block, places))


def _clashes(anchors: list[Anchor], uses: list[Fragment]) -> Iterator[Clash]:
    """The clashes among namesakes. A name that is given on purpose overrides titles and the texts of links."""
    explicit = _distinct([each for each in anchors if each.origin in (None, "explicit")])
    if explicit:
        first, *later = explicit
        kind: Literal["substitution", "target"] = "substitution" if first.kind == "substitution" else "target"
        yield from (Clash(kind, each.name, first.name) for each in later)
        return
    titles = [each for each in anchors if each.origin == "title"]
    links = _distinct([each for each in anchors if each.origin == "link"])
    # Before docutils 0.22, one link overrides the titles, and one that leads to its own name reaches the title.
    is_circular = any(normal_name(each.destination or "") == f"{normal_name(each.name.text)}_" for each in links)
    rivals = links if links and not is_circular else [*titles, *links]
    if uses and len(rivals) > 1:
        worked_before = is_circular and len(titles) == len(links) == 1
        for use in uses:
            yield Clash("circular reference" if worked_before else "ambiguous reference", use, rivals[0].name)
    else:
        yield from (Clash("link text", each.name, links[0].name) for each in links[1:])


def _distinct(anchors: list[Anchor]) -> list[Anchor]:
    """The anchors, without any later one that leads to the same address as the first."""
    others = [each for each in anchors[1:] if not each.destination or each.destination != anchors[0].destination]
    return anchors[:1] + others


def _in_unknown_directives(document: Document) -> set[Anchor]:
    """The anchors in directives that may only show their bodies, or keep one body of several."""
    unknown = deque(each.text for each in document.directives if not is_known(each.name) and each.name != "eval-rst")
    inside: set[Anchor] = set()
    reached = 0
    for anchor in document.anchors:
        while unknown and unknown[0].start <= anchor.name.start:
            reached = max(reached, unknown.popleft().end)
        if anchor.name.start < reached:
            inside.add(anchor)
    return inside


def _shared_anchors(project: Project, document: Document) -> list[Anchor]:
    """The substitutions that the site's settings spell out for every page."""
    site = document.page.site
    shared = generator_of(site).shared_markup(site) if site else ""
    config = project.source(site.config) if site and "|" in shared and is_built(site, document.path) else None
    if config is None or document.page.dialect != "rst":
        return []
    names = set(_SUBSTITUTION.findall(shared))
    written = {match[1]: Fragment.of(config, *match.span(1)) for match in _SUBSTITUTION.finditer(config.text)}
    return [Anchor("substitution", text, "explicit") for name, text in written.items() if name in names]


def _included_anchors(project: Project, document: Document) -> list[Anchor]:
    """The names that are defined on purpose in the files that a reST page includes whole."""
    includes = [each for each in document.includes if each.form == "include"]
    if document.page.dialect != "rst" or not includes or any(each.options for each in includes):
        return []
    anchors = []
    for path in dict.fromkeys(definitions(project, document.path).includes):
        try:
            parts = documents(project, path) if path != document.path else ()
        except Unreadable:
            continue
        for part in parts:
            maybe_quoted = _in_unknown_directives(part)
            named = (each for each in part.anchors if each.origin == "explicit" and not part.owner)
            anchors += [each for each in named if each not in maybe_quoted]
    return anchors
