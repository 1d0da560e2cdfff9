"""A signature on a reference page has a parameter that is gone, lacks a required one, or has an old default.

A reader who calls it as shown gets a `TypeError`. This reads a block that holds nothing but signatures, such as
`add(self, sku: str) -> None` or a `def` without a body, under the heading of that function, its class or its module,
or anywhere under a dotted name. Python directives and headings are checked for a required parameter that they lack;
`signature-mismatch` reads the rest of those.

Wrong:

    -- shop/__init__.py --
    def price(sku: str, currency: str) -> int: ...
    -- README.md --
    ## `price`

    ```python
    price(sku: str) -> int
    ```

Right:

    -- README.md --
    ## `price`

    ```python
    price(sku: str, currency: str) -> int
    ```

It is never proved, since only the headings say what a block stands for, and a page may abridge. It is `likely` where at
least half of the written parameters are the code's, or the name is a slip. It is only `possible` where:

- the name has no dot, and the signature is right for another function or method of that name;
- a decorator may supply the parameter;
- a signature without annotations gives a positional parameter another name;
- the pages of its folder make a habit of leaving out keyword-only parameters;
- a default is loosely right.

It stays silent on:

- a block that may be a call, and one of several forms of a function;
- optional parameters that are left out, and names that `**kwargs` may take;
- a signature that is abridged with `...`, `*args`, `**kwargs` or empty brackets;
- special methods, whose arguments Python passes by position.
"""

from __future__ import annotations

import posixpath
from collections import Counter
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.binding import Slot
from truedoc.python.other_definitions import Definition, namesakes_of_word, with_namesakes
from truedoc.queries.project import Project
from truedoc.references.accepted import why_overridden, why_supplied
from truedoc.references.defaults import agrees_with_code, stated_default, why_loosely_right
from truedoc.references.parameters import Listed
from truedoc.references.written_signatures import (
    Written,
    as_signature_of,
    omits_keyword_only_by_habit,
    written_signatures,
)
from truedoc.rules.base import Rule
from truedoc.text.listing import in_backticks
from truedoc.text.plurals import noun_for
from truedoc.text.suggest import did_you_mean

RULE = Rule(
    "warning",
    "code",
    needs=("headings", "api_entries", "code_blocks"),
    skips_history=True,
    yields_to=("signature-mismatch", "bad-call"),
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    signatures = list(written_signatures(project, document))
    forms = Counter(each.symbol for each in signatures)
    for written in signatures:
        for outcome in _outcomes(project, document, written, is_only_form=forms[written.symbol] == 1):
            if isinstance(outcome, Problem) and written.is_bare:
                outcome = outcome._replace(grounds=_with_other_callables(project, document, written, outcome.grounds))
            yield outcome


def _outcomes(project: Project, document: Document, written: Written, *, is_only_form: bool) -> Iterator[Outcome]:
    if written.is_in_block:
        for listed in written.parameters:
            yield from _parameter(project, written, listed)
    # A renamed parameter is one mistake, and is reported at its old name.
    if is_only_form and not written.strangers and not written.is_abridged:
        yield from _lacking(project, document, written)


def _with_other_callables(project: Project, document: Document, written: Written, grounds: Grounds) -> Grounds:
    """The grounds, lowered where the whole signature is right for a function or method of the same name."""

    def accepts(namesake: Definition) -> bool:
        other = as_signature_of(project, written, namesake)
        outcomes = _outcomes(project, document, other, is_only_form=True)
        return not other.strangers and not any(isinstance(each, Problem) for each in outcomes)

    reason = f"the page doesn't say which `{written.symbol.facts.name}` it means"
    return with_namesakes(grounds, reason, namesakes_of_word(project, written.symbol), accepts)


def _grounds(written: Written, start: Grounds = CERTAIN) -> Grounds:
    doubt = f"only the text around it says that the block is the signature of `{written.symbol.qualname}`"
    grounds = start.doubted("referent", doubt if written.is_in_block else "a hand-written signature may be abridged")
    return grounds.witnessed("source", "the rest of the signature fits" if written.is_fitting else None)


def _parameter(project: Project, written: Written, listed: Listed) -> Iterator[Outcome]:
    name, accepted = listed.name.text, written.accepted
    if name in accepted.slots:
        yield Verified.at(listed.name.location())
        yield from _default(project, written, listed, accepted.slots[name])
    elif listed in written.strangers:
        yield _gone(written, listed)


def _gone(written: Written, listed: Listed) -> Outcome:
    name, title, location = listed.name.text, written.symbol.qualname, listed.name.location()
    message, unlisted = f"`{title}` has no parameter `{name}`", [each.name for each in written.unlisted]
    missing = written.accepted.lacks(name, message, unlisted)
    if written.accepted.open_because and not missing.slip():
        return Unverified(location, written.accepted.open_because)
    if written.is_called_by_python or any(each.kind == "positional-only" for each in written.unlisted):
        return Unverified(location, "it may be passed only by position, so docs may call it what they like")
    grounds = _grounds(written, missing.grounds())
    replaced = written.slot_in_place_of(listed)
    if replaced and replaced.is_required and not missing.slip() and not written.is_annotated:
        grounds = grounds.doubted("context", "the page may give a positional parameter a more telling name")
    if any(each.lstrip("_") == name.lstrip("_") for each in unlisted):
        grounds = grounds.doubted("context", "the code's name differs only in leading underscores")
    meant = missing.slip() or (replaced.name if replaced else None)
    related = (Related(written.accepted.location, "defined here"),)
    fix = Fix.unsafe(location, meant) if meant else None
    return Problem(location, message, f"{title} {name}", did_you_mean(meant), related, fix, grounds=grounds)


def _default(project: Project, written: Written, listed: Listed, slot: Slot) -> Iterator[Outcome]:
    owner, name = written.symbol, slot.name
    default = stated_default(project, owner, listed, slot)
    if default is None:
        return
    if slot.is_required:
        truth, doubt = f"`{owner.qualname}` requires it", why_supplied(project, owner, slot)
    elif agrees_with_code(owner, listed, default) is False:
        truth = f"its default is `{slot.default}`"
        doubt = why_loosely_right(project, owner, name, default) or why_overridden(project, owner, name)
    else:
        return
    yield Problem(
        default.text.location(),
        f"`{name}` is shown with the default `{default.text.text}`, but {truth}",
        f"{owner.qualname} {name} default",
        related=(Related(slot.location, "defined here"),),
        grounds=_grounds(written).doubted("context", doubt),
    )


def _lacking(project: Project, document: Document, written: Written) -> Iterator[Outcome]:
    required = [each for each in written.unlisted if each.is_required]
    if not required:
        return
    doubt = why_supplied(project, written.symbol, required[0])
    are_keyword_only = written.omits_keyword_only and all(each.kind == "keyword-only" for each in required)
    if are_keyword_only and omits_keyword_only_by_habit(project, posixpath.dirname(document.path)):
        doubt = "the reference leaves out the keyword-only parameters of other signatures too"
    title, names = written.symbol.qualname, in_backticks(each.name for each in required)
    yield Problem(
        written.text.location(),
        f"the signature of `{title}` lacks the required {noun_for(len(required), 'parameter')} {names}",
        f"{title} {required[0].name} lacking",
        related=(Related(required[0].location, "defined here"),),
        grounds=_grounds(written).doubted("context", doubt),
    )
