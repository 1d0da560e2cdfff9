"""Weighs a listed name that the code doesn't declare."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.context.lexicon.parameters import TITLE_OR_POINTER
from truedoc.document.model import Document
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified
from truedoc.python.attributes import class_names
from truedoc.python.names import own_member
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.references.accepted import Accepted
from truedoc.references.inferred_lists import with_whose_list
from truedoc.references.list_subjects import keywords_of
from truedoc.references.parameters import Listed, ParameterList
from truedoc.references.paraphrases import is_paraphrasing_a_habit, paraphrase_has_synonym
from truedoc.references.strays import why_no_parameter
from truedoc.references.successors import has_another_type, is_about
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.regex import regex
from truedoc.text.spelling import dropped_word, is_renaming, words_of
from truedoc.text.suggest import Likeness, did_you_mean, if_akin, nearest, weigh
from truedoc.vocabulary.lookups import occurs

_SHORTEST_FAMILY_NAME = 2
_HTTP_FIELD = regex(r":(?:status(?:code)? \d{3}|(?:query|form)(?:param)? \w+|re[qs]header [\w-]+|[<>]json [\w ]+):")


class Compared(NamedTuple):
    """A list of parameters beside its definition."""

    document: Document
    listing: ParameterList
    accepted: Accepted
    unlisted: list[str]
    """The declared parameters that the list leaves out."""


def lacking_verdict(project: Project, compared: Compared, listed: Listed) -> Outcome:
    """The verdict on a name that the definition neither declares nor gives a reason to list."""
    reason = _why_not_literal(project, compared, listed)
    return Unverified(listed.name.location(), reason) if reason else _undeclared(project, compared, listed)


def _why_not_literal(project: Project, compared: Compared, listed: Listed) -> str | None:
    """Why a name that the code lacks isn't meant as the name of one of its parameters."""
    document, listing, accepted, unlisted = compared
    name, symbol = listed.name.text, listing.symbol
    if TITLE_OR_POINTER.fullmatch(name):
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


def _undeclared(project: Project, compared: Compared, listed: Listed) -> Outcome:
    """The verdict on a name that is meant as a parameter: a problem, unless a catch-all may take it."""
    document, listing, accepted, unlisted = compared
    name, title, location = listed.name.text, listing.symbol.qualname, listed.name.location()
    message, subject = f"`{title}` has no parameter `{'*' * listed.stars}{name}`", f"{title} {name}"
    missing = accepted.lacks(name, message, [] if listed.stars else unlisted)
    grounds = missing.grounds()
    if accepted.is_decorated and not occurs(project, name):
        grounds = grounds.witnessed("source", "no source has that word")
    renamed = _renamed_to(project, compared, listed) if accepted.open_because else None
    grounds = grounds.witnessed("source", renamed and f"it stands in the place of `{renamed}`, which isn't listed")
    if accepted.open_because and not grounds.witnesses:
        return Unverified(location, accepted.open_because)
    if any(accepted.slots[each].kind == "positional-only" for each in unlisted):
        return Unverified(location, "docs may call a positional-only parameter what they like")
    related = (Related(accepted.location, "defined here"),)
    if swapped := next((each.text for each in listed.about[:-1] if each.text in unlisted), None):
        order = f"the name is `{swapped}`, and the type `{name}`"
        return Problem(location, f"{message}: its type and name are swapped", subject, order, related, grounds=grounds)
    akin = [each for each in unlisted if _is_related(name, each)]
    meant = missing.slip() or renamed or nearest(name, akin, cutoff=Likeness.FAINT)
    if not listing.is_signature and (stray := why_no_parameter(project, document, listing, listed, accepted)):
        grounds = grounds.doubted("referent", stray)
        is_alike = meant is not None and nearest(name, [meant], cutoff=Likeness.CLOSE) is not None
    else:
        grounds = with_whose_list(project, listing, accepted, name, grounds)
        is_alike = meant is not None and grounds.is_lookup
    grounds = grounds.witnessed("source", f"it resembles `{meant}`, which isn't listed" if is_alike else None)
    if unused := next((each for each in unlisted if each.lstrip("_") in ("", name.lstrip("_"))), None):
        grounds = grounds.doubted("context", f"`{unused}` may be this parameter, marked as unused or private")
    grounds = grounds.doubted("context", _why_a_family(name, unlisted))
    help, fix = _advice(compared, listed, meant)
    return Problem(location, message, subject, help, related, fix, grounds=grounds)


def _why_a_family(name: str, unlisted: list[str]) -> str | None:
    """Why a name may be shorthand for several parameters that differ from it, and from each other, in one letter."""
    for index, letter in enumerate(name if len(name) >= _SHORTEST_FAMILY_NAME else ""):
        start, end = name[:index], name[index + 1 :]
        fitting = [each for each in unlisted if each.startswith(start) and each[index:].endswith(end)]
        fillings = [each[index : len(each) - len(end)] for each in fitting]
        if letter.isalpha() and sum(len(each) == 1 or each.isdigit() for each in fillings) > 1:
            return f"its `{letter}` may stand for any of several parameters, such as `{fitting[0]}`"
    return None


def _advice(compared: Compared, listed: Listed, near: str | None) -> tuple[str | None, Fix | None]:
    """The help and the fix, given the unlisted parameter that the name resembles, if any."""
    _, listing, accepted, unlisted = compared
    strangers = [each for each in listing.parameters if each.name.text not in accepted.slots]
    is_only_one_left = len(strangers) == len(unlisted) == 1 and not listed.stars
    meant = near or (unlisted[0] if is_only_one_left else None)
    if meant is None:
        return None, None
    question = f"`{meant}` isn't listed; is this one about it?"
    if is_about(listed, accepted.slots[meant], listing, unlisted):
        return did_you_mean(near) or question, Fix.unsafe(listed.name.location(), meant)
    if has_another_type(listed, accepted.slots[meant]) or kinship(listed.name.text, meant) is Kinship.CONTRARY:
        return None, None
    if _shares_only_a_family_name(listed.name.text, meant, unlisted):
        return None, None
    return did_you_mean(weigh(listed.name.text, near, is_singled_out=True)) or question, None


def _shares_only_a_family_name(name: str, near: str, unlisted: list[str]) -> bool:
    """Whether another unlisted parameter has all that the two have in common, as with several `*_settings`."""
    shared = set(words_of(name)) & set(words_of(near))
    has_rival = any(each != near and shared <= set(words_of(each)) for each in unlisted)
    return bool(shared) and has_rival and if_akin(name, near) is None


def _renamed_to(project: Project, compared: Compared, listed: Listed) -> str | None:
    """The unlisted parameter that the name resembles, and that is due at its place in the list.

    Docs list the keywords of `**kwargs` too, and those share words with their neighbours. So the name must be unknown
    to what the keywords are handed to, and the list must leave out no public parameter without naming another.
    """
    _, listing, accepted, unlisted = compared
    name, order = listed.name.text, list(accepted.slots)
    left = [each for each in unlisted if not accepted.slots[each].kind.startswith("var-") and each[0] != "_"]
    alike = [each for each in left if is_renaming(name, each) or dropped_word(name, each) is not None]
    strangers = [each for each in listing.parameters if each.name.text not in accepted.slots]
    if listed.stars or len(alike) != 1 or len(left) > len(strangers):
        return None
    if name in keywords_of(project, listing.symbol):
        return None
    if len(strangers) == 1:
        return alike[0]
    earlier = [each.name.text for each in listing.parameters[: listing.parameters.index(listed)]]
    due = next((order.index(each) + 1 for each in reversed(earlier) if each in order), 0)
    following = [each for each in order[due:] if each not in RECEIVERS]
    return alike[0] if following[:1] == alike else None


def _is_related(name: str, other: str) -> bool:
    """Whether two names share a word or a beginning. Without that, short ones resemble each other by chance."""
    return name[:3] == other[:3] or name in (other[1:], f"_{other}") or bool({*words_of(name)} & {*words_of(other)})
