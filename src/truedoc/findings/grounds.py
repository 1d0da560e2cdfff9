"""What a problem rests on. A rule states the grounds, and the engine works out the confidence from them."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.text import Location

Confidence = Literal["proved", "likely", "possible"]

LEVELS: tuple[Confidence, ...] = ("proved", "likely", "possible")
"""From the highest to the lowest."""

Question = Literal["referent", "namespace", "context", "model"]
"""What a doubt is about.

- `referent`: does the text mean this thing?
- `namespace`: do we know all that could supply it, or change how it is read?
- `context`: does the page assert it of today's code, and does it matter?
- `model`: would the project's own checks have failed, if we had understood it rightly?
"""

Testimony = Literal["history", "slip", "peers", "source", "build"]
"""The kinds of witness. Two of one kind count as one.

- `history`: it held at the base of `--since`, or git shows the commit that took it away.
- `slip`: it is one slip from a member of the same namespace.
- `peers`: like claims hold. The engine counts that itself, from `cause`.
- `source`: another part of the repository agrees, apart from the lookup that failed.
- `build`: the built site shows it. That closes the namespace, and says nothing of the referent.
"""


class Doubt(NamedTuple):
    question: Question
    reason: str
    """A clause, such as "the plugin `shelves` may add anchors"."""


class Witness(NamedTuple):
    kind: Testimony
    reason: str
    """A clause, such as "commit 1a2b3c4 removed it"."""


class Lack(NamedTuple):
    """What a failed lookup looked for, and where. It has no bearing on confidence, but tells one cause from another."""

    name: str
    evidence: str
    where: Location | None
    bases: tuple[Location, ...] = ()
    path: str | None = None
    """Where the repository would have it, if it is a file or folder."""
    site_path: str | None = None
    """What a site was asked for, if it is a page or an address: from the site's top, or as a link spells it."""


class Grounds(NamedTuple):
    """Every step of a problem that rests on inference, and what agrees with it. Without a doubt, it is proved."""

    doubts: tuple[Doubt, ...] = ()
    witnesses: tuple[Witness, ...] = ()
    cause: str | None = None
    """What it shares with like claims of its rule, as a plural phrase: "links into `docs/prices.md`".

    The engine counts how many of those hold and fail in the whole project. See `Verified.cause`.
    """
    is_lookup: bool = False
    """A `Namespace` lacks the name. Otherwise the problem lies in how something is written."""
    is_harmless: bool = False
    """Only a build's log shows it, so a project that has it everywhere has chosen to live with it."""
    lack: Lack | None = None
    is_rare: bool = False
    """Anyone who looks at the page sees it, so a clump of its cause is a misreading, on however few pages."""
    is_indirect: bool = False
    """All the claims of its cause rest on one step that we may misread. Their failing can lower even a certain lookup,
    and their holding is no witness."""

    @property
    def is_bare_guess(self) -> bool:
        """Whether the referent is a guess for which the rule has no witness."""
        return self.doubt_about("referent") is not None and not self.witnesses

    @property
    def is_certain_lookup(self) -> bool:
        """Whether a certain referent is missing from a closed namespace."""
        return self.is_lookup and not self.doubt_about("referent") and not self.doubt_about("namespace")

    def doubt_about(self, question: Question) -> str | None:
        return next((doubt.reason for doubt in self.doubts if doubt.question == question), None)

    def witness(self, kind: Testimony) -> Witness | None:
        return next((witness for witness in self.witnesses if witness.kind == kind), None)

    def doubted(self, question: Question, reason: str | None) -> Grounds:
        """These grounds with one more doubt, or as they are where there is no reason."""
        return self._replace(doubts=(*self.doubts, Doubt(question, reason))) if reason else self

    def witnessed(self, kind: Testimony, reason: str | None) -> Grounds:
        """These grounds with one more witness, or as they are where there is no reason."""
        return self._replace(witnesses=(*self.witnesses, Witness(kind, reason))) if reason else self

    def closed(self) -> Grounds:
        """These grounds as they stand once the built site has answered for the namespace and for our model."""
        doubts = tuple(each for each in self.doubts if each.question not in {"namespace", "model"})
        witnesses = tuple(each for each in self.witnesses if each.kind != "build")
        return self._replace(doubts=doubts, witnesses=witnesses)

    def among(self, cause: str | None) -> Grounds:
        """These grounds, to be counted with the other claims of this cause."""
        return self._replace(cause=cause)


CERTAIN = Grounds()
