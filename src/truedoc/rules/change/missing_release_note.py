"""The change breaks or deprecates something public, and adds no release note that names it.

A new default of a public parameter, option, config key or environment variable needs one too, and so does a raised
Python floor. Users learn of a break from the notes, by searching them for the name in their traceback. A note is text
that the change adds to a changelog, or to a fragment in a folder such as `changelog.d/`, `releasenotes/` or
`docs/release-notes/`.

It is `likely` because it rests on the project's habit: a fragment tool's folder, an "Unreleased" section, or a history
in which notes arrive together with code.

Wrong:

    -- README.md --
    Call `shop.price("tea")` for the cost of an item.
    -- @old/shop/__init__.py --
    def price(sku, rounded=False):
        return len(sku)
    -- @new/shop/__init__.py --
    def price(sku):
        return len(sku)
    -- @old/CHANGELOG.md --
    ## Unreleased
    -- @new/CHANGELOG.md --
    ## Unreleased

    - Simplify the pricing.

Right:

    -- @new/CHANGELOG.md --
    ## Unreleased

    - `price()` no longer takes `rounded`.

It stays silent where the project keeps no notes, or writes them only when it releases, and on a default that is only
spelled another way, as by a `None` for which the body fills in the old value.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.changes.model import Change
from truedoc.findings import VERIFIED, Outcome, Problem
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.change._shared import changes, documented_at, is_noted, notes_home
from truedoc.text.deprecation import has_the_word

RULE = Rule("warning", "policy")

_WORDS_OF_A_HEADING = 4


def check_project(project: Project) -> Iterator[Outcome]:
    for change in changes(project):
        if change.kind == "doubt":
            continue
        if is_noted(project, change):
            yield VERIFIED
        elif notes := notes_home(project, change):
            where = f"a fragment in {notes.path}/" if notes.is_folder else f"an entry in {notes.path}"
            message = f"{change.message}, and no release note of this change names it"
            help = f"add {where} that names `{change.words[0]}`"
            grounds = Grounds().doubted("namespace", "the note may be written elsewhere, or later")
            grounds = grounds.witnessed("source", f"the project adds its notes to {notes.path} as it goes")
            grounds = grounds.doubted("context", change.unnoticed or _why_it_may_be_noted(project, change))
            related = documented_at(project, change)
            yield Problem(change.location, message, change.subject, help, related, grounds=grounds)


def _why_it_may_be_noted(project: Project, change: Change) -> str | None:
    """A note often calls a deprecated thing by its feature, and not by its name."""
    from truedoc.changes.notes import added_notes, names

    if change.kind != "deprecation":
        return None
    known = [word for each in changes(project) for word in each.words]
    sentences = (line for line in added_notes(project).split("\n") if len(line.split()) > _WORDS_OF_A_HEADING)
    is_unexplained = any(has_the_word(each) and not any(names(each, word) for word in known) for each in sentences)
    return "a new note speaks of a deprecation that nothing else explains" if is_unexplained else None
