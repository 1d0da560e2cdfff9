"""The three answers of every lookup, and the `Namespace` that alone may say that something is missing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeAlias, TypeVar

from truedoc.findings.grounds import Grounds, Lack
from truedoc.text import Location

T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Found(Generic[T_co]):
    value: T_co


@dataclass(frozen=True, slots=True, kw_only=True)
class Namespace:
    """What a name is looked for in: a module, the anchors of a page, the options of a program."""

    open_to: str | None
    """What else may add to it, as a clause: "the plugin `shelves` may add anchors". None says that nothing can."""
    where: Location | None = None
    """Its definition."""
    bases: tuple[Location, ...] = ()
    """The definitions of the namespaces that it inherits from."""
    is_site: bool = False
    """It is what a site serves. A name that it lacks is then a URL or a page's name, and no repository path."""

    def lacks(
        self,
        name: str,
        evidence: str,
        candidates: tuple[str, ...] = (),
        *,
        path: str | None = None,
        site_path: str | None = None,
    ) -> Missing:
        """The answer for a name that isn't among the members that we can see. `Lack` describes the two paths."""
        return Missing(evidence, name, candidates, self.where, self.open_to, self.bases, self.is_site, path, site_path)


@dataclass(frozen=True, slots=True)
class Missing:
    """A name that its namespace doesn't show. That is proof only where the namespace is closed.

    Only `Namespace.lacks` makes one.
    """

    evidence: str
    """A clause for the finding, such as "`shop.Cart` has no attribute `clear`"."""
    name: str
    """The part of what was asked for that is missing."""
    candidates: tuple[str, ...]
    """What is there in its place, to draw a suggestion from."""
    where: Location | None
    """The definition of the namespace that lacks it."""
    open_to: str | None
    """What else may supply it."""
    bases: tuple[Location, ...] = ()
    is_of_site: bool = False
    """A site doesn't serve it, whether or not the repository has such a file."""
    path: str | None = None
    site_path: str | None = None

    @property
    def lack(self) -> Lack:
        return Lack(self.name, self.evidence, self.where, self.bases, self.path, self.site_path)

    def restated(self, name: str, candidates: tuple[str, ...]) -> Missing:
        """The same miss, with the name and candidates as the page would write them."""
        return replace(self, name=name, candidates=candidates)

    def opened_to(self, reason: str | None) -> Missing:
        """The same miss in a namespace that `reason` may add to as well. An earlier reason is kept."""
        return replace(self, open_to=self.open_to or reason)

    def slip(self) -> str | None:
        """The candidate that the name is a slip of the pen for."""
        from truedoc.text.spelling import first_typo_of

        return first_typo_of(self.name, self.candidates)

    def grounds(self, *, is_in_sentence: bool = False) -> Grounds:
        """The grounds of a problem that reports this miss. The rule adds what it knows of referent and witnesses.

        Where the name ends a word of a sentence, grammar explains an ending more or less, so that is no slip.
        """
        from truedoc.text.spelling import is_inflection

        meant = self.slip()
        if meant and is_in_sentence and (is_inflection(self.name, meant) or is_inflection(meant, self.name)):
            meant = None
        grounds = Grounds(is_lookup=True, lack=self.lack).doubted("namespace", self.open_to)
        return grounds.witnessed("slip", meant and f"it is one slip from `{meant}`")


@dataclass(frozen=True, slots=True)
class Unknown:
    """There is no telling. This is never a finding."""

    reason: str


Lookup: TypeAlias = Found[T_co] | Missing | Unknown


def first_not_missing(answers: Sequence[Lookup[T_co]]) -> Lookup[T_co]:
    """The first answer that is found or unknown. Where all are missing, the first of them."""
    return next((each for each in answers if not isinstance(each, Missing)), answers[0])
