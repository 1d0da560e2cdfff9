"""A page uses the syntax of another markup language, which its own renderer shows as raw text.

This happens when text moves between a README, a Sphinx site and an MkDocs site. In reST, the rule finds Markdown's
links, images, fences, headings, tables, admonitions and comments, and MyST's roles. In Markdown, it finds reST's
directives, roles and links, and the admonitions and directives of a generator other than the page's own. A docstring's
markup is that of the site with the API reference.

Wrong:

    -- README.rst --
    Shop
    ====

    Prices follow [the list](https://example.org/prices).

Right:

    -- README.rst --
    Shop
    ====

    Prices follow `the list <https://example.org/prices>`__.

A finding is `proved` where all that renders the page is known. Where a hook or an unlisted extension may rewrite
markup, it is `likely` unless the site's own code spells the syntax or many pages use it. Then it is `possible`, as it
is on a page of no site that may not be read on GitHub, and where the docstrings of several modules keep to another
dialect or a second site reads them in it. So it is in Markdown that lies in a site's folder but is read in the
repository: a page that the build excludes, or a README or `AGENTS.md` beside the index.

It stays silent inside code, and on text that only resembles a link, such as `handlers[name](event)`. A finding is only
`possible` in a docstring that no page is known to show, and in what may be more of a doctest's printed output.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.structure._faults import problems_of

RULE = Rule("error", "markup", needs=("faults",), yields_to=("unclosed-fence",))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    yield from problems_of(project, document, "wrong-dialect")
