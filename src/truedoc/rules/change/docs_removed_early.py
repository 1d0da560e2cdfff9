"""The change deletes the reference entry of something that the code or schema still accepts.

Users who have the name in their code or config then find nothing about it, not even what replaces it. Keep the entry
and mark it deprecated, until the thing itself goes. This covers API entries, config keys and options.

It is `likely` because it rests on how entries are recognised: API directives, and headings, terms, bullets and table
rows that are named after a key or option.

Wrong:

    -- shop/__init__.py --
    def price(sku):
        "Return the cost of an item."
    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    -- @old/docs/index.rst --
    The API.

    .. autofunction:: shop.price
    -- @new/docs/index.rst --
    The API.

Right:

    -- @new/docs/index.rst --
    The API.

    .. autofunction:: shop.price

       .. deprecated:: 2.0

It stays silent where the entry has moved to another page or taken another form, where another entry now renders the
thing, where the page now calls the name a former one, and for private names.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.findings import Outcome, Problem, Related
from truedoc.findings.grounds import Grounds
from truedoc.history.line_diff import place_now
from truedoc.queries.project import Project
from truedoc.rules.base import Rule

RULE = Rule("warning", "policy")

_GROUNDS = (
    Grounds()
    .doubted("namespace", "the docs may still describe it in a form that isn't recognised as an entry")
    .witnessed("history", "the base of the change had an entry in a form that is")
)


def check_project(project: Project) -> Iterator[Outcome]:
    if (base := project.base) is None:
        return
    from truedoc.changes.entries import dropped_entries

    for dropped in dropped_entries(project, base):
        message = f"this change deletes the reference entry of `{dropped.name}`, but {dropped.clause}"
        related = (Related(dropped.accepted_at, "still declared here"),) if dropped.accepted_at else ()
        help = "keep the entry, and mark it deprecated"
        yield Problem(place_now(project, dropped.entry), message, dropped.name, help, related, grounds=_GROUNDS)
