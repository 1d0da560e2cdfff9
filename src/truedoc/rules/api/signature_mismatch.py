"""A docstring or hand-written reference lists a parameter that the code lacks, or states another default or exception.

A reader who trusts it gets a `TypeError`, or a result that they didn't ask for. This covers Google, NumPy and Sphinx
docstrings, Python directives, headings that are signatures, and lists or tables of a named callable's parameters. A
parameter that is listed twice is reported too: the second usually describes another one.

It is a warning where it rests on less than proof: only the surrounding text says whose parameters a list holds; the
name is one slip away from an unlisted parameter, beside `**kwargs`; or the function raises one exception that isn't
listed, on the condition that the docs give for another.

Wrong:

    -- shop/__init__.py --
    def price(sku, count=1):
        '''Return the cost.

        Args:
            amount: How many to buy.
        '''

Right:

    -- shop/__init__.py --
    def price(sku, count=1):
        '''Return the cost.

        Args:
            count: How many to buy.
        '''

It stays silent on undocumented parameters and on style; on names that `*args`, `**kwargs`, an overload, a decorator or
an unknown base class may take; on attributes among a class's parameters; on a default that is computed, conditional or
`None` in the code; and on an exception that may come from something the function calls.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from truedoc.analysis.outline import speaks_of_the_past
from truedoc.analysis.python import PyFunction
from truedoc.analysis.references.accepted import Accepted, accepted_by
from truedoc.analysis.references.parameters import Listed, ParameterList, parameter_lists
from truedoc.analysis.spelling import is_typo
from truedoc.analysis.suggest import did_you_mean, nearest
from truedoc.analysis.vocabulary import occurs
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.model.blocks import Definition
from truedoc.model.document import Document
from truedoc.model.project import Project
from truedoc.rules.api._stated_defaults import default_verdicts
from truedoc.rules.api._stated_exceptions import exception_verdicts
from truedoc.rules.base import Rule

RULE = Rule("error", needs=("fields", "api_entries", "headings"), skips_history=True)

_REMOVED = re.compile(r"\b(?:removed|no longer|renamed)\b(?: in| since| to|\.| supported| accepted)", re.IGNORECASE)
_NO_NAME = frozenset({"None", "none", "Nothing", "N", "NA", "TODO"})


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for listing in parameter_lists(project, document):
        if listing.raises and isinstance(listing.symbol, PyFunction):
            yield from exception_verdicts(project, listing.symbol, listing.raises)
        parameters = listing.parameters
        if parameters and not (listing.is_inferred and speaks_of_the_past(project, document, parameters[0].name)):
            yield from _parameters(project, document, listing)


def _parameters(project: Project, document: Document, listing: ParameterList) -> Iterator[Outcome]:
    accepted = accepted_by(project, listing.symbol)
    names = {each.name.text for each in listing.parameters}
    unlisted = [name for name in accepted.slots if name not in names and name not in ("self", "cls")]
    sharing = Counter(each.about[-1].start for each in listing.parameters if each.about)
    seen: dict[str, Listed] = {}
    for listed in listing.parameters:
        name = listed.name.text
        first = seen.setdefault(name, listed)
        if "." in name or name in _NO_NAME:
            continue
        if first is not listed and name in accepted.slots and not _lists_variants(document, listing):
            yield _repeated(listing, listed, first, accepted, unlisted)
        elif slot := accepted.slots.get(name):
            yield VERIFIED
            if not listed.about or sharing[listed.about[-1].start] == 1:
                yield from default_verdicts(project, listing.symbol, listed, slot)
        elif name in accepted.tolerated:
            yield VERIFIED
        else:
            yield _undeclared(project, listing, listed, accepted, unlisted)


def _lists_variants(document: Document, listing: ParameterList) -> bool:
    """Whether the text goes through the parameters once for each way of calling."""
    terms = Counter(each.term.text.lower() for each in document.blocks if isinstance(each, Definition))
    if document.owner and any(terms[title] > 1 for title in ("args", "arguments", "parameters", "returns", "return")):
        return True
    return listing.is_inferred and any(each.default for each in listing.parameters)


def _repeated(
    listing: ParameterList, listed: Listed, first: Listed, accepted: Accepted, unlisted: list[str]
) -> Problem:
    name, title = listed.name.text, listing.symbol.qualname
    left = [each for each in unlisted if not accepted.slots[each].kind.startswith("var-")]
    meant = left[0] if len(left) == 1 else None
    return Problem(
        listed.name.location(),
        f"the parameter `{name}` of `{title}` is listed twice",
        f"{title} {name} twice",
        f"`{meant}` isn't listed; is this one about it?" if meant else None,
        (Related(first.name.location(), "first listed here"), Related(accepted.location, "defined here")),
        severity="warning" if listing.is_inferred else None,
    )


def _undeclared(
    project: Project, listing: ParameterList, listed: Listed, accepted: Accepted, unlisted: list[str]
) -> Outcome:
    name, title, location = listed.name.text, listing.symbol.qualname, listed.name.location()
    slip = next((each for each in unlisted if is_typo(name, each) and not listed.stars), None)
    is_never_added = accepted.is_decorated and not occurs(project, name)
    if accepted.open_because and not is_never_added and not (slip and _is_named(accepted, slip)):
        return Unverified(location, accepted.open_because)
    if any(accepted.slots[each].kind == "positional-only" for each in unlisted):
        return Unverified(location, "docs may call a positional-only parameter what they like")
    if any(_REMOVED.search(each.text) for each in listed.about):
        return Unverified(location, "the text says that it is gone")
    missing = [each for each in listing.parameters if each.name.text not in accepted.slots]
    meant = slip or nearest(name, unlisted, cutoff=60)
    if meant is None and len(missing) == len(unlisted) == 1 and not listed.stars:
        meant = unlisted[0]
    return Problem(
        location,
        f"`{title}` has no parameter `{'*' * listed.stars}{name}`",
        f"{title} {name}",
        did_you_mean(meant),
        (Related(accepted.location, "defined here"),),
        Fix.unsafe(location, meant) if meant else None,
        "warning" if listing.is_inferred or accepted.open_because else None,
    )


def _is_named(accepted: Accepted, name: str) -> bool:
    return not accepted.slots[name].kind.startswith("var-")
