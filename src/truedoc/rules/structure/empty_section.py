"""A heading has nothing under it, or an admonition has no body.

The table of contents promises something that the page doesn't give. An empty admonition usually has a body that
wasn't indented, so the page shows a bare "Warning" box and the warning itself as ordinary text.

An admonition is proved where unindented text follows it. An empty heading is often meant: it labels the sections after
it, shares the next one's body, or is a slot of a template. So it is only possible, unless one of these agrees:

- Neighbouring pages have all the headings beside it, and none of them leaves this one empty.
- It names an object, no section beside it follows, and the page's other sections that name one have content.
  That doesn't hold for a module among others whose members are subsections.

Wrong:

    -- docs/conf.py --
    project = "shop"
    -- docs/index.rst --
    Shop
    ====

    .. warning::
    Lock the door.

Right:

    -- docs/index.rst --
    Shop
    ====

    .. warning::
       Lock the door.

It stays silent on headings with no blank line between them, on a heading that is itself the content (a link, a
signature or a sentence), on a page's title, and on an admonition whose title says it all.
"""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from truedoc.context.lexicon.roles import UNRELEASED_HEADING
from truedoc.document.blocks import Block, Directive, Heading, Paragraph
from truedoc.document.model import Document
from truedoc.document.sections import Outline, Section, outline
from truedoc.findings import VERIFIED, Edit, Fix, Outcome, Problem, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.structure._numbers import leading_number
from truedoc.rules.structure._page_templates import pages_laid_out_alike
from truedoc.text.regex import regex

RULE = Rule("warning", "layout", needs=("headings", "directives"), yields_to=("snippet",))

# What shows nothing: a label for the next heading, a link definition, or a reminder to write the section.
_BLANK = regex(
    r"(?:\s|^\.\. _[^\n]{1,300}$|^\([\w.:-]{1,200}\)=$|^\[[^^\]\n]{1,200}\]: \S+$"
    r"|<!--\s*(?:TODO|TBD|FIXME)\b[^>]{0,500}-->|^\.\. (?:TODO|TBD|FIXME)\b(?!::)[^\n]*$)*+",
    re.MULTILINE,
)
_IS_CONTENT = regex(r"\]\(|\]\[|https?://|`_|<\w|\{[{%]|:\w+:`|\w\(.*\)|\w@\w|[.!]\W{0,3}$|: \S")
_NAME = regex(r"`*(?=\S*(?:[a-z][A-Z]|\w[._]\w))[\w.]+`*")
"""A title that can only be a name from the code: `CashDrawer`, `open_till`."""
_HAS_REMARK = regex(r"[)\]]$")
_FEWEST_PAGES_ALIKE = 2
_PEERS_COMPARED = 3
_MOST_WORDS_IN_TITLE = 9
"""A longer heading is a sentence that says it all."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if document.directives:
        yield from _admonitions(document)
    if document.owner:
        return
    shape = outline(project, document)
    entries = f"sections of `{document.path}` that name an object"
    for section, following in pairwise((*shape.sections, None)):
        if section is None:
            continue
        heading = section.heading
        cause = entries if _NAME.fullmatch(heading.title.text) else None
        if shape.children_of(section) or not _is_blank(document, section, following):
            yield Verified(cause=cause)
        elif section is not shape.sections[0] and not _is_content(heading) and not _is_stacked(section, following):
            grounds = _grounds(project, document, shape, section, following)
            yield Problem(
                heading.title.location(),
                f"the section `{heading.plain}` is empty",
                heading.plain,
                "write it, or remove the heading",
                grounds=grounds if _may_share_a_body(section, following) else grounds.among(cause),
            )


def _grounds(
    project: Project, document: Document, shape: Outline, section: Section, following: Section | None
) -> Grounds:
    grounds = CERTAIN.doubted("referent", "an empty heading may be a label or a slot, or share the next one's text")
    title = section.heading.plain
    if any(UNRELEASED_HEADING.match(each.heading.plain) for each in section.lineage()):
        return grounds.doubted("context", "the notes of a coming release start empty")
    if _HAS_REMARK.search(title):
        return grounds.doubted("context", "the remark in its title may say why it is empty")
    if following and (number := leading_number(following.heading.title)) and number.parts[-1] <= 1:
        return grounds.doubted("context", "it may be the label of the numbered sections after it")
    siblings = shape.children_of(section.parent) if section.parent else ()
    if _NAME.fullmatch(section.heading.title.text) and _are_groups_of_members(shape, section):
        return grounds.doubted("context", "like headings only group members, and this module may have none to show")
    beside = {each.heading.plain for each in siblings} - {title}
    alike = pages_laid_out_alike(project, document.path, beside)
    if twin := next((path for path, has_content in alike.items() if has_content.get(title) is False), None):
        return grounds.doubted("context", f"`{twin}` leaves it empty too, so it is a slot of their template")
    if len(alike) < _FEWEST_PAGES_ALIKE:
        return grounds
    return grounds.witnessed("source", f"{len(alike)} pages with the same layout have no such gap")


def _are_groups_of_members(shape: Outline, section: Section) -> bool:
    """Whether it has a dotted name, and the sections just before it at its level are named so and have subsections."""
    level = section.heading.level
    before = (each for each in reversed(shape.sections) if each.heading.text.start < section.heading.text.start)
    peers = list(islice((each for each in before if each.heading.level == level), _PEERS_COMPARED))
    are_dotted = all("." in each.heading.plain for each in (section, *peers))
    return are_dotted and any(map(shape.children_of, peers))


def _is_blank(document: Document, section: Section, following: Section | None) -> bool:
    if document.page.kind == "notebook":
        return not section.blocks
    text = section.heading.text
    end = following.heading.text.start if following else document.text.end
    return bool(_BLANK.fullmatch(text.source.text, text.end, max(end, text.end)))


def _is_content(heading: Heading) -> bool:
    is_prose = len(heading.plain.split()) > _MOST_WORDS_IN_TITLE or not heading.plain.strip()
    return bool(heading.parent or is_prose or _IS_CONTENT.search(heading.title.text))


def _may_share_a_body(section: Section, following: Section | None) -> bool:
    return following is not None and following.heading.level == section.heading.level


def _is_stacked(section: Section, following: Section | None) -> bool:
    """Whether the next heading follows with no blank line, as another name for the same body."""
    if following is None or not _may_share_a_body(section, following):
        return False
    first, second = section.heading.text, following.heading.text
    return "\n\n" not in first.source.text[first.end - 1 : second.start + 1]


def _admonitions(document: Document) -> Iterator[Outcome]:
    for block, following in pairwise((*document.blocks, None)):
        if not (isinstance(block, Directive) and block.is_admonition):
            continue
        stray = _stray_body(block, following)
        has_title = bool(block.argument and block.argument.text.strip()) or "title" in block.options
        if (block.body and block.body.text.strip()) or (following and following.parent is block):
            yield VERIFIED
        elif not has_title or (stray and stray.text.line == block.text.line + 1):
            yield _empty_admonition(block, following)


def _stray_body(admonition: Directive, following: Block | None) -> Paragraph | None:
    """The paragraph that would be the body if it were indented."""
    return following if isinstance(following, Paragraph) and _could_be_body(admonition, following) else None


def _could_be_body(admonition: Directive, following: Block | None) -> bool:
    is_indented_form = admonition.text.text.lstrip().startswith(("!!!", "???", ".."))
    is_next = following is not None and following.parent is admonition.parent
    return is_indented_form and is_next and not isinstance(following, (Heading, Directive))


def _empty_admonition(admonition: Directive, following: Block | None) -> Problem:
    opening = admonition.text.strip().lines()[0]
    problem = Problem(
        opening.location(), f"this `{admonition.name}` has no body", opening.text, "write it, or remove it"
    )
    if not _could_be_body(admonition, following):
        return problem._replace(grounds=CERTAIN.doubted("referent", "a bare box may be meant as a label"))
    stray = _stray_body(admonition, following)
    # The block that such a paragraph announces would be left behind.
    if stray is None or stray.text.text.endswith(":"):
        return problem
    indent = " " * (3 if opening.text.startswith("..") else 4)
    edits = [Edit(line.location(0, 0), indent) for line in stray.text.lines()]
    return problem._replace(help="indent the text that belongs in it", fix=Fix("unsafe", tuple(edits)))
