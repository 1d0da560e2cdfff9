"""Two sibling sections have one title, evidently by a slip.

It comes of a merge, or of copying a section as a template and leaving its title. Readers can't tell the two apart in
the table of contents, and every link to the title leads to the first. In a changelog, two entries for one version
count, whatever their dates.

It is a warning, and rests on the title standing exactly twice among siblings that otherwise don't repeat, or on the
two sections having the same text.

Wrong:

    -- README.md --
    # Shop

    ## Opening the till

    Turn the key.

    ## Opening the till

    Count the cash and lock the drawer.

Right:

    -- README.md --
    # Shop

    ## Opening the till

    Turn the key.

    ## Closing the till

    Count the cash and lock the drawer.

It stays silent on titles that recur by design, such as "Example" or "Parameters" after each entry, on sections under
different parents or in different tabs, on those with ids of their own, on the branches of a template, and on a
changelog's rubrics unless their text is the same too.
"""

import re
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.findings import Outcome, Problem, Related, Verified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.text.regex import regex

RULE = Rule("warning", "layout", needs=("headings",))

_RELEASE = regex(
    r"(?:version |release )?\[?v?(\d+(?:\.\w+)+(?:[-+][a-z][\w.]*)?)\]?(?=$|\W+\d{4}-?|\W+\w+ \d)", re.IGNORECASE
)
_RECURRING = regex(
    r"(?:for |code |usage |expected |sample )?(?:examples?|output|results?|notes?|warning|tip|parameters|arguments|"
    r"options|returns?|raises|request|response|usage|syntax|description|see also|before|after|solution|answer|"
    r"exercise|question|problem|cause|input|methods|attributes|properties|references?|summary|code|or|and)\W*",
    re.IGNORECASE,
)
_CONDITION = regex(r"\{%-?\s*(?:else|elif|elsif|endif|when)\b|</\w|^:::", re.MULTILINE)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for siblings in outline(project, document).sibling_groups():
        by_title: dict[str, list[Section]] = {}
        for section in siblings:
            by_title.setdefault(_title(section), []).append(section)
        repeated = [same for title, same in by_title.items() if title and len(same) > 1]
        yield Verified(len(by_title) - len(repeated) if len(siblings) > 1 else 0)
        for first, second, *more in repeated:
            if more or _are_told_apart(first, second):
                continue
            is_copy = bool(first.blocks) and _body(first) == _body(second)
            is_adjacent = siblings.index(second) == siblings.index(first) + 1
            is_release = bool(_RELEASE.match(first.heading.plain))
            # Entries are added to a changelog one by one, and a second "Fixed" misleads nobody.
            recurs = document.page.is_history or _RECURRING.fullmatch(first.heading.plain)
            if is_release or (is_adjacent and is_copy) or (not recurs and len(repeated) == 1):
                yield _problem(first, second, is_copy)


def _title(section: Section) -> str:
    # Letter case tells `Client` from `client`, and a link's target tells two titles apart.
    title = " ".join(section.heading.title.text.split())
    release = _RELEASE.match(section.heading.plain)
    return release[1] if release else title


def _body(section: Section) -> list[list[str]]:
    return [block.text.text.split() for block in section.blocks]


def _are_told_apart(first: Section, second: Section) -> bool:
    if first.heading.explicit_id != second.heading.explicit_id:
        return True
    text = first.heading.text.source.text
    return bool(_CONDITION.search(text, first.heading.text.end, second.heading.text.start))


def _problem(first: Section, second: Section, is_copy: bool) -> Problem:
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
    )
