"""The roles that a page may have, the stances that its text may take, and what each of them explains."""

from __future__ import annotations

from typing import Literal, NamedTuple

Claim = Literal["code", "syntax", "link", "markup", "layout", "policy"]
"""What a rule's claims are about. A role or stance excuses only the kinds that it explains.

- `code`: a name, call, command, setting or path exists and works.
- `syntax`: a block parses in its language.
- `link`: a link, label, include or API entry leads somewhere.
- `markup`: the page renders as its author meant.
- `layout`: its sections and numbers are in order.
- `policy`: what holds wherever it is written, such as a banned term.
"""

Role = Literal[
    "history", "record", "loose record", "archive", "migration", "older version", "proposal", "outlook", "generated",
    "rewritten", "borrowed", "raw", "unread",
]  # fmt: skip
"""Of a page or a region of it. What has none is current.

- `history`: release notes that are still being written or read, such as the newest entry of a changelog.
- `record`: an earlier entry or a dated post. Nobody keeps it true, but it still has to render, and the site's build
  complains of its links.
- `loose record`: a record that no site builds. It still has to render where it is read.
- `archive`: a proposal that no site builds, or a page or module that was put away.
- `migration`: a guide that names what is gone on purpose. Readers still copy its blocks.
- `older version`: the docs of another release.
- `proposal`: a plan or draft, whose code is a sketch.
- `outlook`: a section of a current page on what is yet to come.
- `generated`: a tool writes it, so a fix there would be lost.
- `rewritten`: a bot converts it from the source, so only the bot could mend its markup. Its examples are still the
  authors' own.
- `borrowed`: a docstring that is kept as another project wrote it. It still has to render.
- `raw`: instructions that an agent reads as plain text. What they say of the code still matters.
- `unread`: no reader of the docs comes to it. It is a program's data, a working note or another project's page.

A translation that people write has no role, since its mistakes are mended like any other. Nor has a page for
contributors.
"""

Stance = Literal["past", "future", "counter-example", "output", "sketch", "stand-in"]
"""Of a block or sentence. What has none is asserted."""


class Sign(NamedTuple):
    """Evidence of a role or a stance."""

    kind: Role | Stance
    reason: str
    """A clause, such as "its headings are falling version numbers"."""


_ALL_BUT_LINKS: tuple[Claim, ...] = ("code", "syntax", "markup", "layout")
_ALL: tuple[Claim, ...] = (*_ALL_BUT_LINKS, "link")

EXPLAINS: dict[Role | Stance, tuple[Claim, ...]] = {
    "history": ("code",),
    "record": ("code", "syntax", "layout"),
    "loose record": ("code", "syntax", "layout", "link"),
    "archive": _ALL,
    "migration": ("code",),
    "older version": _ALL,
    "proposal": _ALL_BUT_LINKS,
    "outlook": ("code",),
    "generated": _ALL,
    "rewritten": ("markup", "layout"),
    "borrowed": ("code",),
    "raw": ("markup", "layout"),
    "unread": _ALL,
    "past": ("code", "link"),
    "future": ("code", "link"),
    "counter-example": ("code", "syntax"),
    "output": ("code", "syntax"),
    "sketch": ("code", "syntax"),
    "stand-in": ("code", "link"),
}
