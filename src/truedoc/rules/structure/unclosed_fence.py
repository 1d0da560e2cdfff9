"""A code fence is not closed, so it swallows the text after it.

Headings, links and prose then show as code. A later block's fence often hides the slip by closing the first one, and
from there on code and text change places. A closing fence that is too short, outdented or glued to the last line of
code does the same, and so does a block that holds a fence as long as its own. A formatter hides the slip by making
the first fence longer than those that it swallowed. The page is read on as its author meant it, so the slip draws one
finding.

Wrong:

    -- README.md --
    # Shop

    ```text
    tea  3.00

    A refund looks like this:

    ```text
    tea  -3.00
    ```

Right:

    -- README.md --
    # Shop

    ```text
    tea  3.00
    ```

    A refund looks like this:

    ```text
    tea  -3.00
    ```

A finding is `proved` where all that renders the page is known, and `likely` where an add-on may rewrite markup or a
page of no site may not be read on GitHub.

It stays silent where a longer fence holds whole blocks, and where the renderer ends an open block at the end of its
page, list item or quote with no text swallowed. MkDocs, Jekyll and Quarto don't do that: they show the fence as text.
A block that the renderer does close is reported only where it shows part of the page as code, and once a page at most.
A block between lines of `:::` or `///` is closed as its renderer closes it: in Quarto, by three or more colons,
whatever opened it. Elsewhere one may end with the block that holds it, or with the page if it has a single paragraph.
Fences in a string, in a quoted prompt or with an ending of their own are its content.
In a docstring that no page is known to show, a finding is `likely` if the object is public, since editors show it.
Otherwise it is only `possible`, as it is where an escape breaks one of the docstring's lines, and in a module's
docstring that the project's site leaves out. Eight or more faults of one kind in a project are `possible` too, unless
`--since` shows that a change brought them: so many are rather a misreading of its markup.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.structure._faults import problems_of

RULE = Rule("error", "markup", needs=("faults",), is_seen_in_editors=True)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    yield from problems_of(project, document, "unclosed-fence")
