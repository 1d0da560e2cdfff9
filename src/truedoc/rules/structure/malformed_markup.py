"""A link, role, table, list, heading or front matter is mistyped, so the page shows it as raw text.

Few builds fail on these, and what counts as a slip depends on the renderer. A list right under a paragraph is fine on
GitHub and is running text in MkDocs; `#Title` is the other way round. Each page is judged by the renderer of its own
site. Among the slips are doubled, swapped or spaced brackets in a link, a delimiter row that doesn't match its header,
cells that the table drops, a missing blank line, a reST role without its backticks, and front matter that is invalid
or doesn't start on the first line.

In Markdown it reports the first item of a list that shows otherwise than it is written: numbers that start again at 1
after an unindented block, and items that lose their nesting, for which MkDocs needs four spaces. It also finds a
fence's opening line that MkDocs refuses or that cites a file in place of a language, and Markdown inside raw HTML. In
any markup it finds the markers of a merge conflict.

On a reST page it also reports what docutils warns of: a short underline, a title that skips a level, blocks with no
blank line between them, a line that falls out of its list, `::` without code, and emphasis that never ends. Where the
page is still shown as it was meant, that is a warning, and only `possible` in a project that lives with five or more.
It finds a `#.` list that starts again at 1 because a step's code isn't indented, and in a docstring
that numpydoc renders, a title that numpydoc doesn't take for a section.

On a Sphinx site it also finds a role that nothing defines. Where an add-on's roles aren't known, that takes a slip from
a known one, such as `:fucn:`, or `:method:` for `:meth:`.

Wrong:

    -- README.md --
    # Shop

    | Item | Price | Stock |
    | ---- | ----- |
    | tea  | 3.00  | 40    |

Right:

    -- README.md --
    # Shop

    | Item | Price | Stock |
    | ---- | ----- | ----- |
    | tea  | 3.00  | 40    |

A finding is `proved` where all that renders the page is known, and `likely` where an add-on may rewrite markup or a
page of no site may not be read on GitHub. Words after a fence's language that the renderer refuses are weighed as in
`wrong-dialect`, since an add-on may read them.

It stays silent on markup that the page's own renderer accepts, and on code, comments and templates. A finding is only
`possible` in a docstring that no page is known to show, beside a line of Jinja in reST, and for inline reST on a site
that sets `character_level_inline_markup`. So is a conflict in a block of code, where the page is about conflicts or
no marker has a name of git's, such as `HEAD`. Lists are left alone where an extension such as `mdx_truly_sane_lists`
has rules of its own. Faults in docstrings that are written in another dialect are `possible` where that is a habit.

A hashtag such as `#Python` is no heading, and `- Ada Lovelace` under a quotation is no list. Where a lone word after
one `#`, or a lone name after a dash, could be either, the finding is only `possible`.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.structure._faults import problems_of
from truedoc.rules.structure._unknown_roles import unknown_roles

RULE = Rule(
    "error",
    "markup",
    needs=("faults", "references"),
    yields_to=("unclosed-fence", "wrong-dialect", "malformed-directive"),
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    yield from problems_of(project, document, "malformed-markup")
    yield from unknown_roles(project, document)
