"""A directive or admonition is mistyped, so it turns into a comment or into plain text.

In reST, anything that starts with two dots and isn't a well-formed directive is a comment. One missing colon or space
therefore removes a warning or a whole API entry from the page, and even `sphinx-build -n -W` passes. The rule also
finds:

- a directive with no blank line before it, or inside a block of code;
- content or options that are glued to their directive, or have come apart from it;
- a label that lacks its colon or underscore;
- on a reST page, what makes a directive of docutils or Sphinx fail: no content or no argument, content where it takes
  none, a wrong or repeated option, a value that the option refuses, and a `list-table` with uneven rows;
- in Markdown, admonitions that the site's renderer doesn't recognise, such as `!!! Note:`, and alerts that are
  mistyped, such as `> [!TIP}`, or that GitHub refuses where they stand.

Wrong:

    -- README.rst --
    Shop
    ====

    .. warning: Glass breaks.

Right:

    -- README.rst --
    Shop
    ====

    .. warning:: Glass breaks.

A finding is `proved` where all that renders the page is known. It is `likely` where an add-on may rewrite markup, or a
page of no site may not be read on GitHub. Syntax whose extension seems to be off is weighed as in `wrong-dialect`.

These are only `possible`:

- a directive's name with no colon at all, which may be a comment on purpose;
- a condition such as `only`, which may be meant to hide its text;
- a name that a sentence follows in place of its argument, and a note that speaks to the page's editors;
- a header that would show nothing anyway, such as `moduleauthor`, or `module` in a docstring;
- a label without its underscore, if nothing refers to it;
- an option that resembles none of the directive's own, where an extension may add it;
- a fault in a private docstring that no page is known to show.

Dropping a colon is also a way to switch a directive off, so putting it back is a safe fix only for a version note or a
block of code.

It stays silent on comments such as `.. TODO: ...` or `.. NOTE: ...`, on names that are no known directive, and on
directives that a page about writing reST quotes.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.structure._faults import problems_of

RULE = Rule(
    "error", "markup", needs=("faults",), yields_to=("unclosed-fence", "wrong-dialect"), is_seen_in_editors=True
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    yield from problems_of(project, document, "malformed-directive")
