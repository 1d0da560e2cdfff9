"""Groups the unchecked claims by why they weren't checked."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from truedoc.findings.coverage import Coverage, Cure, Unchecked
from truedoc.report import View
from truedoc.text import Location
from truedoc.text.regex import regex

NOT_COUNTED = "These weren't checked either, but aren't counted, since they say nothing of the project's code:"

_LONGEST_QUOTE = 80
_QUOTED = regex(r"`([^`]*)`")


class Reason(NamedTuple):
    text: str
    cure: Cure | None
    claims: list[Unchecked]

    def detail_of(self, claim: Unchecked, view: View) -> str | None:
        """What sets one claim apart from the others of this reason.

        That is its own reason where that says more, or the names for which `text` has `…`, or else what the page says.
        """
        if claim.gap and claim.gap.is_summary:
            return claim.reason
        pairs = zip(_QUOTED.findall(self.text), _QUOTED.findall(_sentence(claim)), strict=True)
        return ", ".join(f"`{own}`" for shared, own in pairs if own != shared) or _written(claim.location, view)


def by_reason(claims: Iterable[Unchecked]) -> list[Reason]:
    """The reasons, the one with the most claims first.

    Claims share a reason where they have one gap. Without a gap, they do where their sentences differ only in what
    they quote, and the reason then has `…` for that.
    """
    groups: defaultdict[tuple[str, Cure | None], list[Unchecked]] = defaultdict(list)
    for claim in claims:
        cure = claim.gap.cure if claim.gap else None
        # One build settles all links, whichever add-on or name each of them waits for.
        is_exact = claim.gap is not None and claim.topic == "code"
        groups[_sentence(claim) if is_exact else _QUOTED.sub("``", _sentence(claim)), cure].append(claim)
    reasons = [Reason(_in_common(map(_sentence, group)), cure, group) for (_, cure), group in groups.items()]
    return sorted(reasons, key=lambda reason: (-len(reason.claims), reason.cure is None, reason.text))


def largest(reasons: list[Reason], most: int, *, further_cures: int) -> list[Reason]:
    """The first reasons, and a few of the smaller ones that the user can do something about."""
    curable = [reason for reason in reasons[most:] if reason.cure]
    return reasons[:most] + curable[:further_cures]


def counted_claims(coverage: Coverage) -> list[Unchecked]:
    return [claim for claim in coverage.unchecked if claim.topic]


def uncounted_claims(coverage: Coverage) -> list[Unchecked]:
    return [claim for claim in coverage.unchecked if not claim.topic]


def reasons_by_page(coverage: Coverage) -> dict[str, list[Reason]]:
    """The reasons of each page that has unchecked claims."""
    claims: defaultdict[str, list[Unchecked]] = defaultdict(list)
    for claim in counted_claims(coverage):
        claims[claim.location.path].append(claim)
    return {path: by_reason(each) for path, each in claims.items()}


def _written(place: Location, view: View) -> str | None:
    source = view.source(place.path)
    if source is None or place.end_line != place.line:
        return None
    written = source.line_text(place.line)[place.column - 1 : place.end_column - 1]
    return f"`{written}`" if 0 < len(written) <= _LONGEST_QUOTE and "`" not in written else None


def _sentence(claim: Unchecked) -> str:
    return claim.gap.reason if claim.gap else claim.reason


def _in_common(sentences: Iterable[str]) -> str:
    """One sentence for several of one shape: "`…` has no `size`" for "`a` has no `size`" and "`b` has no `size`"."""
    columns = zip(*map(_QUOTED.split, set(sentences)), strict=True)
    parts = [column[0] if len(set(column)) == 1 else "…" for column in columns]
    return "".join(f"`{part}`" if index % 2 else part for index, part in enumerate(parts))
