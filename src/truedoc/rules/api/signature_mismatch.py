"""A docstring or hand-written reference lists a parameter that the code lacks, or states another default or exception.

A reader who trusts it gets a `TypeError`, or a result that they didn't ask for. This covers Google, NumPy and Sphinx
docstrings, Python directives, headings that are signatures, and lists or tables of a named callable's parameters. A
parameter that is listed twice is reported too: the second usually describes another one. A long list that is mostly
wrong is one mistake, and is reported once.

A docstring's own list and a directive are proved against the definition. The rest needs a witness to be `likely`:

| It rests on | Witness |
|---|---|
| Only the text around a list says whose it is | The rest of the list fits, and no namesake has the name |
| `**kwargs`, a decorator or a metaclass may take it | It is a slip for an unlisted parameter, or no source has it |
| The item may be a key, a remark or part of a nested list | It resembles an unlisted parameter |
| A factory of the class, or a subclass of something abstract, takes it | It resembles an unlisted parameter |
| A callee may raise the exception | The function raises another on that condition, and calls no code of the project |

A default that is loosely right (rounded, worded more or less fully, or `None` for `False`), that is a template's slot,
that may be another thing's, or that a decorator, a `partial`, an overload or a subclass may give, is only `possible`.
So is one that the module spells, where the signature's own is empty and may only mean that none was given, and a name
that differs only in leading underscores.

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
`None` in the code; on an exception that may come from something the function calls; on `**options` as shorthand for the
parameters that aren't listed; and on a positional parameter under another name, in a special method or in a
hand-written reference that makes a habit of it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from truedoc.document.blocks import Definition
from truedoc.document.model import Document
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.attributes import class_names
from truedoc.python.names import own_member
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.references.accepted import Accepted, accepted_by, why_overridden, why_supplied
from truedoc.references.defaults import agrees_with_code, stated_default, why_loosely_right, why_of_another_thing
from truedoc.references.inferred_lists import with_whose_list
from truedoc.references.parameters import Listed, ParameterList, parameter_lists
from truedoc.references.paraphrases import is_paraphrasing_a_habit, paraphrase_has_synonym
from truedoc.references.strays import why_no_parameter
from truedoc.rules.api._stated_exceptions import exception_verdicts
from truedoc.rules.base import Rule
from truedoc.syntax.python.literals import constant
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of
from truedoc.text.suggest import Likeness, did_you_mean, nearest
from truedoc.vocabulary.lookups import occurs

RULE = Rule("error", "code", needs=("fields", "api_entries", "headings"), skips_history=True)

_HTTP_FIELD = regex(r":(?:status(?:code)? \d{3}|(?:query|form)(?:param)? \w+|re[qs]header [\w-]+|[<>]json [\w ]+):")
_NO_NAME = frozenset({"None", "none", "Nothing", "N", "NA", "TODO"})
_TITLE_OR_POINTER = regex(r"returns?|raises|Returns?|Raises|Yields|Notes?|Examples?|(?:same|see)_(?:as|above)\w*")
_DEFAULTS = "stated defaults"
_FEWEST_FOR_ONE_MISTAKE = 6
_LONGEST_LIST = 500


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for listing in parameter_lists(project, document):
        if listing.raises and isinstance(listing.symbol, PyFunction):
            yield from exception_verdicts(project, listing.symbol, listing.raises)
        parameters = listing.parameters
        if len(parameters) > _LONGEST_LIST:
            yield Unverified(parameters[0].name.location(), f"the list has more than {_LONGEST_LIST} parameters")
        elif parameters:
            yield from _parameters(project, document, listing)


def _parameters(project: Project, document: Document, listing: ParameterList) -> Iterator[Outcome]:
    accepted = accepted_by(project, listing.symbol)
    names = {each.name.text for each in listing.parameters}
    unlisted = [name for name in accepted.slots if name not in names and name not in ("self", "cls")]
    sharing = Counter(each.about[-1].start for each in listing.parameters if each.about)
    seen: dict[str, Listed] = {}
    lacking: list[Problem] = []
    for listed in listing.parameters:
        name = listed.name.text
        first = seen.setdefault(name, listed)
        if "." in name or name in _NO_NAME:
            continue
        if first is not listed and name in accepted.slots and not _lists_variants(document, listing):
            yield _repeated(project, listing, listed, first, accepted, unlisted)
        elif name in accepted.slots:
            yield VERIFIED
            if not listed.about or sharing[listed.about[-1].start] == 1:
                yield from _default(project, listing, listed, accepted)
        elif name in accepted.tolerated:
            yield VERIFIED
        elif reason := _why_not_literal(project, document, listing, listed, accepted, unlisted):
            yield Unverified(listed.name.location(), reason)
        elif isinstance(outcome := _undeclared(project, document, listing, listed, accepted, unlisted), Problem):
            lacking.append(outcome)
        else:
            yield outcome
    # A doubt about one item says nothing of the others, so only those that rest on the same grounds are merged.
    alike = [each for each in lacking if not each.grounds.is_bare_guess]
    if len(alike) >= _FEWEST_FOR_ONE_MISTAKE and 2 * len(alike) > len(listing.parameters):
        lacking = [_as_one(alike), *(each for each in lacking if each.grounds.is_bare_guess)]
    yield from lacking


def _default(project: Project, listing: ParameterList, listed: Listed, accepted: Accepted) -> Iterator[Outcome]:
    owner, name = listing.symbol, listed.name.text
    slot = accepted.slots[name]
    default = stated_default(project, owner, listed, slot)
    if default is None:
        return
    location, claim = default.text.location(), f"`{name}` is said to default to `{default.text.text}`"
    subject, related = f"{owner.qualname} {name} default", (Related(slot.location, "defined here"),)
    if slot.is_required and any(each[:1] == "_" and not each.endswith("__") for each in owner.qualname.split(".")):
        yield Unverified(location, "a private helper may give the default of its public caller")
    elif slot.is_required:
        message = f"{claim}, but `{owner.qualname}` requires it"
        grounds = _of_default(project, listing, accepted, name, why_supplied(project, owner, slot))
        yield Problem(location, message, subject, related=related, severity="warning", grounds=grounds)
    elif agrees := agrees_with_code(owner, listed, default):
        yield Verified(cause=_DEFAULTS)
    elif agrees is False:
        shown = slot.default if slot.default and constant(slot.default) is not ... else repr(default.actual)
        message = f"{claim}, but its default is `{shown}`"
        doubt = (
            why_loosely_right(project, owner, name, default)
            or why_of_another_thing(listed, default, accepted.slots)
            or why_overridden(project, owner, name)
        )
        grounds = _of_default(project, listing, accepted, name, doubt)
        yield Problem(location, message, subject, related=related, fix=Fix.unsafe(location, shown), grounds=grounds)


def _of_default(project: Project, listing: ParameterList, accepted: Accepted, name: str, doubt: str | None) -> Grounds:
    """That the other defaults hold settles no doubt about this one, so they count only where there is none."""
    grounds = with_whose_list(project, listing, accepted, name, CERTAIN).doubted("context", doubt)
    return grounds if grounds.doubts else grounds.among(_DEFAULTS)


def _as_one(problems: list[Problem]) -> Problem:
    first, *others = problems
    return first._replace(
        message=f"{first.message}, nor {len(others)} more of those listed",
        help="the list may have been copied from elsewhere, or describe an earlier version",
        related=(*first.related, *(Related(each.location, "no such parameter") for each in others)),
        fix=None,
    )


def _why_not_literal(
    project: Project,
    document: Document,
    listing: ParameterList,
    listed: Listed,
    accepted: Accepted,
    unlisted: list[str],
) -> str | None:
    """Why a name that the code lacks isn't meant as the name of one of its parameters."""
    name, symbol = listed.name.text, listing.symbol
    if _TITLE_OR_POINTER.fullmatch(name):
        return "it is no parameter's name"
    if listed.stars and unlisted and (listing.is_signature or len(unlisted) > len(listing.parameters)):
        return "it stands for the parameters that aren't listed"
    if isinstance(symbol, PyClass) and not listing.is_signature and _is_about_a_method(project, listing, accepted):
        return "they may be the parameters of one of its methods"
    if unlisted and _is_called_by_python(symbol.qualname):
        return "Python passes it by position"
    if document.owner:
        return "they may be the parameters of a request" if _HTTP_FIELD.search(document.text.text) else None
    has_synonym = paraphrase_has_synonym(project, document.path).get((symbol.qualname, name))
    # Several names for one parameter show the several things that it may be.
    if has_synonym is not None and (has_synonym or is_paraphrasing_a_habit(project)):
        return "the reference gives positional parameters names of its own"
    return None


def _is_called_by_python(qualname: str) -> bool:
    """Whether it is a special method, other than those that are handed the keywords of a call or a class statement."""
    return qualname.endswith("__") and not qualname.endswith(("__init__", "__new__", "__call__", "__init_subclass__"))


def _is_about_a_method(project: Project, listing: ParameterList, accepted: Accepted) -> bool:
    """Whether a class that only inherits its constructor lists the parameters of the method that does its work."""
    cls, names = listing.symbol, {each.name.text for each in listing.parameters}
    if not isinstance(cls, PyClass) or names & accepted.slots.keys() or own_member(project, cls, "__init__"):
        return False
    methods = (own_member(project, cls, name) for name in class_names(project, cls))
    taken = ({each.name for each in method.facts.parameters} for method in methods if isinstance(method, PyFunction))
    return any(2 * len(names & each) >= len(names) for each in taken)


def _lists_variants(document: Document, listing: ParameterList) -> bool:
    """Whether the text goes through the parameters once for each way of calling."""
    terms = Counter(each.term.text.lower() for each in document.blocks if isinstance(each, Definition))
    if document.owner and any(terms[title] > 1 for title in ("args", "arguments", "parameters", "returns", "return")):
        return True
    return listing.is_inferred and any(each.default for each in listing.parameters)


def _repeated(
    project: Project, listing: ParameterList, listed: Listed, first: Listed, accepted: Accepted, unlisted: list[str]
) -> Problem:
    name, title = listed.name.text, listing.symbol.qualname
    left = [each for each in unlisted if not accepted.slots[each].kind.startswith("var-")]
    meant = left[0] if len(left) == 1 else None
    has_two_types = listed.is_typed and first.is_typed and listed.about[0].text != first.about[0].text
    doubt = "it may be described once for each type that it takes" if has_two_types and not left else None
    return Problem(
        listed.name.location(),
        f"the parameter `{name}` of `{title}` is listed twice",
        f"{title} {name} twice",
        f"`{meant}` isn't listed; is this one about it?" if meant else None,
        (Related(first.name.location(), "first listed here"), Related(accepted.location, "defined here")),
        grounds=with_whose_list(project, listing, accepted, name, CERTAIN).doubted("context", doubt),
    )


def _undeclared(
    project: Project,
    document: Document,
    listing: ParameterList,
    listed: Listed,
    accepted: Accepted,
    unlisted: list[str],
) -> Outcome:
    name, title, location = listed.name.text, listing.symbol.qualname, listed.name.location()
    message, subject = f"`{title}` has no parameter `{'*' * listed.stars}{name}`", f"{title} {name}"
    missing = accepted.lacks(name, message, [] if listed.stars else unlisted)
    grounds = missing.grounds()
    if accepted.is_decorated and not occurs(project, name):
        grounds = grounds.witnessed("source", "no source has that word")
    if accepted.open_because and not grounds.witnesses:
        return Unverified(location, accepted.open_because)
    if any(accepted.slots[each].kind == "positional-only" for each in unlisted):
        return Unverified(location, "docs may call a positional-only parameter what they like")
    related = (Related(accepted.location, "defined here"),)
    if swapped := next((each.text for each in listed.about[:-1] if each.text in unlisted), None):
        order = f"the name is `{swapped}`, and the type `{name}`"
        return Problem(location, f"{message}: its type and name are swapped", subject, order, related, grounds=grounds)
    meant = missing.slip() or nearest(name, [e for e in unlisted if _is_related(name, e)], cutoff=Likeness.FAINT)
    if not listing.is_signature and (stray := why_no_parameter(project, document, listing, listed, accepted)):
        grounds = grounds.doubted("referent", stray)
        is_alike = meant is not None and nearest(name, [meant], cutoff=Likeness.CLOSE) is not None
    else:
        grounds = with_whose_list(project, listing, accepted, name, grounds)
        is_alike = meant is not None and grounds.is_lookup
    grounds = grounds.witnessed("source", f"it resembles `{meant}`, which isn't listed" if is_alike else None)
    if unused := next((each for each in unlisted if each.lstrip("_") in ("", name.lstrip("_"))), None):
        grounds = grounds.doubted("context", f"`{unused}` may be this parameter, marked as unused or private")
    help = did_you_mean(meant)
    strangers = [each for each in listing.parameters if each.name.text not in accepted.slots]
    if meant is None and len(strangers) == len(unlisted) == 1 and not listed.stars:
        meant = unlisted[0]
        help = f"`{meant}` isn't listed; is this one about it?"
    fix = Fix.unsafe(location, meant) if meant else None
    return Problem(location, message, subject, help, related, fix, grounds=grounds)


def _is_related(name: str, other: str) -> bool:
    """Whether two names share a word or a beginning. Without that, short ones resemble each other by chance."""
    return name[:3] == other[:3] or name in (other[1:], f"_{other}") or bool({*words_of(name)} & {*words_of(other)})
