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

Role = Literal["history", "migration", "older version", "proposal", "translation", "generated", "contributors", "raw"]
"""Of a page or a region of it. What has none is current."""

Stance = Literal["past", "future", "counter-example", "output", "stand-in"]
"""Of a block or sentence. What has none is asserted."""


class Sign(NamedTuple):
    """Evidence of a role or a stance."""

    kind: Role | Stance
    reason: str
    """A clause, such as "its headings are falling version numbers"."""


_ALL: tuple[Claim, ...] = ("code", "syntax", "link", "markup", "layout")

EXPLAINS: dict[Role | Stance, tuple[Claim, ...]] = {
    "history": ("code", "layout"),
    "migration": ("code",),
    "older version": _ALL,
    "proposal": ("code",),
    "translation": (),
    "generated": _ALL,
    "contributors": (),
    "raw": ("markup", "layout"),
    "past": ("code",),
    "future": ("code",),
    "counter-example": ("code", "syntax"),
    "output": ("code", "syntax"),
    "stand-in": ("code",),
}
