"""Numbered headings, steps or list items repeat or skip a number, or the text cites a section that isn't there.

A reader who is told to go back to step 2 finds two of them, and one who sees step 4 after step 2 looks for what was
lost. The rule also reports a `4.1` under `5`, and "see section 3.2" on a page whose numbered sections include none.

It is a warning, because it rests on the other numbers: most of them must count up by one. The unsafe fix renumbers
the section, those after it and their subsections, and updates this page's links to their anchors.

Wrong:

    -- README.md --
    # Shop

    ## 1. Stock the shelves

    Unpack the crates.

    ## 3. Open the doors

    Turn the sign around.

Right:

    -- README.md --
    # Shop

    ## 1. Stock the shelves

    Unpack the crates.

    ## 2. Open the doors

    Turn the sign around.

It stays silent on versions, years, status codes and quantities, on a list whose items all carry one number, on a
count that starts again or goes on after a code block, on steps marked as alternatives, and on a section of another
text, such as a paper or an RFC.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.findings import VERIFIED, Outcome, Problem
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.structure._numbered_headings import NumberedHeadings
from truedoc.rules.structure._numbered_lists import list_outcomes
from truedoc.rules.structure._numbers import dotted
from truedoc.rules.structure._section_mentions import section_mentions

RULE = Rule("warning", "layout", needs=("has_names",), yields_to=("link",))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    yield from list_outcomes(document)
    if document.owner and "tep" not in document.text.text:
        return
    headings = NumberedHeadings(document, outline(project, document))
    yield from headings.outcomes()
    # An included file may bring the section, and a lone number is no numbering.
    if len(headings.counted) < 2 or document.includes:
        return
    for mention in section_mentions(document):
        parts = tuple(map(int, mention.text.split(".")))
        if headings.has(parts):
            yield VERIFIED
        elif headings.is_citable(parts):
            near = sorted({each for each in headings.counted if each[:-1] == parts[:-1]})
            known = f"it has {', '.join(map(dotted, near))}" if near else None
            yield Problem(mention.location(), f"this page has no section {mention.text}", mention.text, known)
