"""A heading has nothing under it, or an admonition has no body.

The table of contents promises something that the page doesn't give. An empty admonition usually has a body that
wasn't indented, so the page shows a bare "Warning" box and the warning itself as ordinary text.

It is a warning: it rests on there being no text, subsection, include or placeholder before the next heading, and on
nothing showing that the two headings belong together.

Wrong:

    -- README.md --
    # Shop

    ## Opening

    Turn the key.

    ## Closing

Right:

    -- README.md --
    # Shop

    ## Opening

    Turn the key.

    ## Closing

    Lock the door.

It stays silent on a stack of headings that share one body, on a heading that is itself the content (a link, a
signature or a sentence), on a page's title, on "Unreleased" and the rest of a changelog, on a page that says it is
generated, and on an admonition whose title says it all.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from truedoc.document.blocks import Block, Directive, Heading, Paragraph
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.findings import VERIFIED, Edit, Fix, Outcome, Problem
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.text.regex import regex

RULE = Rule("warning", "layout", needs=("headings", "directives"), yields_to=("snippet",))

# What shows nothing: a label for the next heading, a link definition, or a reminder to write the section.
_BLANK = regex(
    r"(?:\s|^\.\. _[^\n]{1,300}$|^\([\w.:-]{1,200}\)=$|^\[[^^\]\n]{1,200}\]: \S+$"
    r"|<!--\s*(?:TODO|TBD|FIXME)\b[^>]{0,500}-->|^\.\. (?:TODO|TBD|FIXME)\b(?!::)[^\n]*$)*+",
    re.MULTILINE,
)
_IS_CONTENT = regex(r"\]\(|\]\[|https?://|`_|<\w|\{[{%]|:\w+:`|\w\(.*\)|\w@\w|[.!]\W{0,3}$|: \S")
_AWAITS_CONTENT = regex(r"\b(?:unreleased|upcoming|next|main|master|dev|development)\b|^\W*v?\d+\.\d", re.IGNORECASE)
_CODE_LIKE = regex(r"[`_]|^--?\w|^\S*(?:[a-z][A-Z]|\w[./]\w)\S*$|^[A-Z\d ]+$|^[a-z][\w-]*$|\?$|^\d{3}\b")
_SPEAKS_OF_SEVERAL = regex(
    r"\b(?:both|either|neither|these|the two|all (?:of|three|four)|the same|each of)\b", re.IGNORECASE
)
_PLATFORM = regex(r"\b(?:linux|mac ?os|os ?x|windows|ubuntu|debian|fedora|centos|rhel|bash|zsh|wsl)\b", re.IGNORECASE)
_USAGE = regex(r"(?i)^(?:usage|how to use|(?:code )?(?:examples?|samples?)(?: code| usage)?)$")
_GENERATED = regex(r"(?i)\b(?:was|is|auto|automatically)[ -]?generated (?:by|from|with)\b|\bdo not edit\b")
_WORD = regex(r"[^\W\d]{4,}")
_MOST_WORDS_IN_TITLE = 9
"""A longer heading is a sentence that says it all."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if document.directives:
        yield from _admonitions(document)
    if document.owner or document.page.is_history or _GENERATED.search(document.text.text, 0, 1000):
        return
    shape = outline(project, document)
    sections = shape.sections
    bodies = _next_bodies(sections)
    for index, section in enumerate(sections):
        following = sections[index + 1] if index + 1 < len(sections) else None
        heading = section.heading
        if shape.children_of(section) or not _is_blank(document, section, following):
            yield VERIFIED
        elif (
            index and not _is_deliberate(section) and not (following and _is_stacked(section, following, bodies[index]))
        ):
            message = f"the section `{heading.plain}` is empty"
            yield Problem(heading.title.location(), message, heading.plain, "write it, or remove the heading")


def _next_bodies(sections: list[Section]) -> list[str]:
    """The start of the first text at or after each section."""
    bodies = [""]
    for section in reversed(sections):
        bodies.append(section.blocks[0].text.text[:400] if section.blocks else bodies[-1])
    return bodies[:0:-1]


def _is_blank(document: Document, section: Section, following: Section | None) -> bool:
    if document.page.kind == "notebook":
        return not section.blocks
    text = section.heading.text
    end = following.heading.text.start if following else document.text.end
    return bool(_BLANK.fullmatch(text.source.text, text.end, max(end, text.end)))


def _is_deliberate(section: Section) -> bool:
    heading = section.heading
    is_prose = len(heading.plain.split()) > _MOST_WORDS_IN_TITLE or not heading.plain.strip()
    return bool(
        heading.parent or is_prose or _IS_CONTENT.search(heading.title.text) or _AWAITS_CONTENT.search(heading.plain)
    )


def _is_stacked(section: Section, following: Section, body: str) -> bool:
    """Whether the next heading is another name for the same body."""
    first, second = section.heading, following.heading
    if first.level != second.level:
        return False
    if "\n\n" not in first.text.source.text[first.text.end - 1 : second.text.start + 1]:
        return True
    if any(all(kind.search(each.title.text) for each in (first, second)) for kind in (_CODE_LIKE, _PLATFORM, _USAGE)):
        return True
    words = _words(first)
    return bool(words & _words(second) or _SPEAKS_OF_SEVERAL.search(body) or first.plain.lower() in body.lower())


def _words(heading: Heading) -> set[str]:
    return set(_WORD.findall(heading.plain.lower())) - {"step", "with", "from", "your", "using"}


def _admonitions(document: Document) -> Iterator[Outcome]:
    for block, following in pairwise((*document.blocks, None)):
        if not (isinstance(block, Directive) and block.is_admonition):
            continue
        stray = _stray_body(block, following)
        has_title = bool(block.argument and block.argument.text.strip()) or "title" in block.options
        if (block.body and block.body.text.strip()) or (following and following.parent is block):
            yield VERIFIED
        elif not has_title or (stray and stray.text.line == block.text.line + 1):
            yield _empty_admonition(block, stray)


def _stray_body(admonition: Directive, following: Block | None) -> Paragraph | None:
    """The paragraph that would be the body if it were indented."""
    is_indented_form = admonition.text.text.lstrip().startswith(("!!!", "???", ".."))
    is_next = isinstance(following, Paragraph) and following.parent is admonition.parent
    return following if is_indented_form and is_next and isinstance(following, Paragraph) else None


def _empty_admonition(admonition: Directive, stray: Paragraph | None) -> Problem:
    opening = admonition.text.strip().lines()[0]
    problem = Problem(
        opening.location(), f"this `{admonition.name}` has no body", opening.text, "write it, or remove it"
    )
    if stray is None:
        return problem
    indent = " " * (3 if opening.text.startswith("..") else 4)
    edits = [Edit(line.location(0, 0), indent) for line in stray.text.lines()]
    return problem._replace(help="indent the text that belongs in it", fix=Fix("unsafe", tuple(edits)))
