"""A link, role, table, list, heading or front matter is mistyped, so the page shows it as raw text.

Few builds fail on these, and what counts as a slip depends on the renderer. A list right under a paragraph is fine on
GitHub and is running text in MkDocs; `#Title` is the other way round. Each page is judged by the renderer of its own
site.

In general, the rule finds:

- doubled, swapped or spaced brackets in a link;
- a table's delimiter row that doesn't match its header, and cells that the table drops;
- a missing blank line, and the markers of a merge conflict;
- front matter that is invalid, or doesn't start on the first line.

In Markdown:

- the first item of a list that shows otherwise than it is written: numbers that start again at 1 after an unindented
  block, and items that lose their nesting, for which MkDocs needs four spaces;
- a fence's opening line that MkDocs refuses, or that cites a file in place of a language;
- Markdown inside raw HTML.

In reST:

- a role without its backticks;
- what docutils warns of: a short underline, a title that skips a level, blocks with no blank line between them, a line
  that falls out of its list, `::` without code, and emphasis that never ends;
- a `#.` list that starts again at 1 because a step's code isn't indented;
- in a docstring that numpydoc renders, a title that numpydoc doesn't take for a section.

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

A finding is `proved` where all that renders the page is known. It is `likely` where an add-on may rewrite markup, or a
page of no site may not be read on GitHub. Words after a fence's language that the renderer refuses are weighed as in
`wrong-dialect`, since an add-on may read them. What docutils warns of is only a warning if the page still shows as it
was meant.

These are only `possible`:

- such harmless warnings, in a project that lives with five or more;
- a fault in a docstring that no page is known to show, or in docstrings that are habitually in another dialect;
- a fault that GitHub doesn't have, on a page in a site's folder that is read in the repository;
- reST beside a line of Jinja, and inline reST on a site that sets `character_level_inline_markup`;
- a conflict in a block of code, where the page is about conflicts or no marker has a name of git's, such as `HEAD`;
- a lone word after one `#` that may be a hashtag, and a lone name after a dash that may sign a quotation.

It stays silent on:

- markup that the page's own renderer accepts, and code, comments and templates;
- lists, where an extension such as `mdx_truly_sane_lists` has rules of its own;
- an evident hashtag such as `#Python`, and `- Ada Lovelace` under a quotation.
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
