"""Two sibling sections have one title, evidently by a slip.

It comes of a merge, or of copying a section as a template and leaving its title. Readers can't tell the two apart in
the table of contents, and every link to the title leads to the first. In a changelog, two entries for one version
count, whatever their dates.

A title may recur on purpose, as "Example" does after each entry, so a repeat alone is only possible. It is likely where
the title is a release's, where the two sections have the same text, or where the first is empty and the second follows
at once.

Wrong:

    -- README.md --
    # Shop

    ## Opening the till

    Turn the key.

    ## Opening the till

    Turn the key.

Right:

    -- README.md --
    # Shop

    ## Opening the till

    Turn the key.

    ## Closing the till

    Count the cash and lock the drawer.

It stays silent on a title that stands three times or beside other repeated ones, on sections under different parents
or in different tabs, on those with ids of their own, and on the branches of a template.
"""

import re
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.document.sections import Outline, Section, outline
from truedoc.findings import Outcome, Problem, Related, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.text.regex import regex

RULE = Rule("warning", "layout", needs=("headings",))

_RELEASE = regex(
    r"(?:version |release )?\[?v?(\d+(?:\.\w+)+(?:[-+][a-z][\w.]*)?)\]?(?=$|\W+\d{4}-?|\W+\w+ \d)", re.IGNORECASE
)
_CONDITION = regex(r"\{%-?\s*(?:else|elif|elsif|endif|when)\b|</\w|^:::", re.MULTILINE)
_SHORTEST_COPY = 40
"""In characters. A shorter text, such as "None.", may be the same by chance."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    shape = outline(project, document)
    for siblings in shape.sibling_groups():
        by_title: dict[str, list[Section]] = {}
        for section in siblings:
            by_title.setdefault(_title(section), []).append(section)
        repeated = [same for title, same in by_title.items() if title and len(same) > 1]
        yield Verified(len(by_title) - len(repeated) if len(siblings) > 1 else 0)
        for first, second, *more in repeated:
            if more or _are_told_apart(first, second):
                continue
            body = _body(shape, first)
            is_copy = bool(body) and body == _body(shape, second)
            is_adjacent = siblings.index(second) == siblings.index(first) + 1
            is_alone = len(repeated) == 1
            grounds = CERTAIN.doubted("referent", "a title may recur on purpose")
            if _RELEASE.match(first.heading.plain):
                grounds = grounds.witnessed("source", "a version is released only once")
            elif is_copy and (is_adjacent or (is_alone and len(body) >= _SHORTEST_COPY)):
                grounds = grounds.witnessed("source", "their text is the same too")
            elif is_adjacent and not body:
                grounds = grounds.witnessed("source", "nothing stands between the two")
            if grounds.witnesses or is_alone:
                yield _problem(first, second, grounds, is_copy=is_copy)


def _title(section: Section) -> str:
    # Letter case tells `Client` from `client`, and a link's target tells two titles apart.
    title = " ".join(section.heading.title.text.split())
    release = _RELEASE.match(section.heading.plain)
    return release[1] if release else title


def _body(shape: Outline, section: Section) -> str:
    """Its text and that of its subsections, whatever the spacing."""
    own = [word for block in section.blocks for word in block.text.text.split()]
    inner = [f"{child.heading.plain} {_body(shape, child)}" for child in shape.children_of(section)]
    return " ".join([*own, *inner])


def _are_told_apart(first: Section, second: Section) -> bool:
    if first.heading.explicit_id != second.heading.explicit_id:
        return True
    text = first.heading.text.source.text
    return bool(_CONDITION.search(text, first.heading.text.end, second.heading.text.start))


def _problem(first: Section, second: Section, grounds: Grounds, *, is_copy: bool) -> Problem:
    release = _RELEASE.match(second.heading.plain)
    message = f"another section is also titled `{second.heading.plain}`"
    if release:
        message = f"two sections describe version {release[1]}"
    # The newest release comes first, and it is the one that was copied from the last.
    wrong, other = (first, second) if release and not is_copy else (second, first)
    return Problem(
        wrong.heading.title.location(),
        message,
        subject=_title(wrong),
        help="their text is the same too, so remove one" if is_copy else "retitle one of them, or merge them",
        related=(Related(other.heading.title.location(), "the other one is here"),),
        grounds=grounds,
    )
