"""Numbered headings, steps or list items repeat or skip a number, or the text cites a section that isn't there.

A reader who is told to go back to step 2 finds two of them, and one who sees step 4 after step 2 looks for what was
lost. The rule also reports a `4.1` under `5`, and "see section 3.2" on a page whose numbered sections include none.

That the numbers are one count is a guess. A skip is likely where most of them count up by one and nothing in between
bears the missing number, and a repeat where the two titles are no variants of each other. A slip inside a Markdown list
is only possible, since the renderer counts by itself. So is a cited section, unless the page's other citations hold.

The unsafe fix renumbers the section, those after it and their subsections, and updates this page's links to their
anchors.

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
count that starts again or goes on after a code block, on steps marked as alternatives, and on "section 3.2 of"
another text.
"""

from collections.abc import Iterator

from truedoc.context.role_signs.marks import is_marked_past
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.findings import Outcome, Problem, Verified
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.structure._numbered_headings import NumberedHeadings
from truedoc.rules.structure._numbered_lists import list_outcomes
from truedoc.rules.structure._numbers import dotted
from truedoc.rules.structure._section_mentions import section_mentions

RULE = Rule("warning", "layout", needs=("has_names",), yields_to=("link",))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    yield from list_outcomes(document)
    # In a docstring, only paragraphs such as "Step 2" or "step 2" are numbered.
    if document.owner and "tep" not in document.text.text:
        return
    is_past = is_marked_past(project, document.path)
    headings = NumberedHeadings(document, outline(project, document), may_be_versions=is_past)
    yield from headings.outcomes()
    # An included file may bring the section, and a lone number is no numbering.
    if len(headings.counted) < 2 or document.includes:
        return
    cause = f"citations of a section in `{document.path}`"
    for mention in section_mentions(document):
        parts = tuple(map(int, mention.text.split(".")))
        if headings.has(parts):
            yield Verified(cause=cause)
        elif headings.is_citable(parts):
            near = sorted({each for each in headings.counted if each[:-1] == parts[:-1]})
            known = f"it has {', '.join(map(dotted, near))}" if near else None
            grounds = CERTAIN.doubted("referent", "it may cite a section of another text")
            message = f"this page has no section {mention.text}"
            yield Problem(
                mention.location(), message, mention.text, known, grounds=grounds.among(cause if near else None)
            )
