"""The problems of keywords that a callee doesn't take, or that fall into a catch-all which has no use for them."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Namespace
from truedoc.examples.additions import why_keyword_is_added
from truedoc.examples.guesses import Guess, weaker, with_guess
from truedoc.examples.own_definitions import guess_at_toy
from truedoc.examples.uses import CallUse
from truedoc.findings import Fix, Problem, Related
from truedoc.findings.grounds import Grounds
from truedoc.history.keywords import lost_keywords
from truedoc.python.binding import Bound, CatchAll, Fate
from truedoc.python.callables import signatures
from truedoc.python.classes import ancestors
from truedoc.python.survey import subclasses
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project
from truedoc.rules.example._call_shapes import guess_at
from truedoc.rules.example._keyword_advice import meant_keyword
from truedoc.rules.example._names import grounds_of_miss
from truedoc.text.listing import in_backticks
from truedoc.text.spelling import is_inflection, is_typo
from truedoc.text.suggest import Suggestion, did_you_mean, nearest_member, nearest_renaming, weigh
from truedoc.vocabulary.lookups import occurs, occurs_in_core

_MOST_KEYWORDS_LISTED = 6
_SHORTEST_SLIP = 5
"""A shorter keyword comes near a parameter by chance too easily."""
_SHORTEST_INFLECTED_SLIP = 8
"""Where a catch-all may take anything, a short `labels` beside `label` is as likely another option."""
_CONSEQUENCES: dict[Fate, str] = {
    "unwanted": ", and nothing that its catch-all goes to takes it",
    "ignored": ", and its catch-all ignores it",
    "wrapped": "",
}


def unknown_keyword(project: Project, document: Document, call: CallUse, bound: Bound, keyword: str) -> Problem:
    """The problem of a keyword that the signature doesn't bind."""
    signature, unused = bound.signature, _unused(call, bound)
    call = call._replace(guess=weaker(call.guess, guess_at_toy(project, document, call, keyword)))
    free = [each for each in unused if not each.startswith("_")]
    consequence = ", and drops it silently" if signature.drops_unknown else ""
    problem = _problem(call, bound, keyword, consequence, meant_keyword(project, call, bound, keyword, unused))
    grounds = _grounds(project, call, bound, keyword, None if signature.takes("var-keyword") else signature.open_to)
    return problem._replace(
        help=problem.help or _what_it_takes(call, free),
        severity="warning" if signature.drops_unknown else None,
        grounds=_in_context(project, document, call, keyword, grounds),
    )


def _what_it_takes(call: CallUse, free: list[str]) -> str | None:
    """The help that lists the parameters which the call leaves free, if they are few."""
    if not 0 < len(free) <= _MOST_KEYWORDS_LISTED:
        return None
    takes = f"it takes {in_backticks(free)}"
    return f"besides what is given, {takes}" if len(call.arguments) > 1 else takes


def stray_keywords(project: Project, document: Document, call: CallUse, bound: Bound) -> Iterator[Problem]:
    """The problems of keywords that fall into a catch-all, where there is more against them than that."""
    signature = bound.signature
    rest = signature.catch_all or CatchAll("kept")
    if signature.location.path.startswith("<") or (call.callee is None and signature.catch_all is None):
        return
    for keyword in bound.strays:
        unused, near = _unused(call, bound), None
        if rest.fate == "unwanted":
            grounds = _grounds(project, call, bound, keyword, "its catch-all may take more than could be traced")
        elif _is_letter(keyword) or occurs(project, keyword):
            continue
        else:
            near, grounds = _grounds_of_stray(project, call, bound, keyword, rest)
            if not grounds.witnesses and rest.fate not in ("wrapped", "ignored"):
                continue
            grounds = with_guess(grounds, guess_at(call)).among(None)
        meant = None
        if near or rest.fate == "unwanted":
            meant = meant_keyword(project, call, bound, keyword, unused) or weigh(keyword, near)
        problem = _problem(
            call, bound, keyword, _CONSEQUENCES.get(rest.fate, ", so it falls into its catch-all"), meant
        )
        yield problem._replace(severity="warning", grounds=_in_context(project, document, call, keyword, grounds))


def _problem(call: CallUse, bound: Bound, keyword: str, consequence: str, meant: Suggestion | None) -> Problem:
    signature = bound.signature
    location = next(each.location for each in call.arguments if each.key == keyword)
    return Problem(
        location,
        f"`{signature.name}()` has no parameter `{keyword}`{consequence}",
        subject=f"{signature.name}({keyword})",
        help=did_you_mean(meant),
        related=(Related(signature.location, "defined here"),),
        fix=Fix.suggested(location, meant),
    )


def _unused(call: CallUse, bound: Bound) -> tuple[str, ...]:
    """The keywords that the callee is known to take, and that the call could still pass."""
    rest = bound.signature.catch_all
    taken = {*(slot.name for slot in bound.slots.values()), *(each.key for each in call.arguments)}
    return tuple(each for each in (*bound.signature.keywords, *(rest.known if rest else ())) if each not in taken)


def _grounds(project: Project, call: CallUse, bound: Bound, keyword: str, open_to: str | None) -> Grounds:
    """The grounds against a keyword, where all that could take it was followed."""
    signature, guess, unused = bound.signature, guess_at(call), _unused(call, bound)
    if signature.drops_unknown and call.callee is None:
        guess = weaker(guess, Guess("the page may be showing that its model drops what it doesn't know"))
    namespace = Namespace(open_to=open_to, where=signature.location)
    missing = namespace.lacks(keyword, f"it has no parameter `{keyword}`", unused)
    grounds = grounds_of_miss(project, missing, guess)
    # That the source lacks the keyword says nothing of a callee that may be another package's, unless it is a slip.
    if not (open_to or call.setting.is_inline) or (call.doubt and not grounds.witness("slip")):
        return grounds
    # A sentence may weigh a parameter that never existed. One that resembles a real one was renamed.
    if call.setting.is_inline and not nearest_member(keyword, unused):
        return grounds
    if keyword in signature.refused:
        grounds = grounds.witnessed("source", f"the source rules `{keyword}` out")
    is_spelled = _is_letter(keyword) or occurs_in_core(project, keyword)
    absence = None if is_spelled else f"the source spells `{keyword}` nowhere"
    # Like calls that hold say which callee is meant, but nothing of what its `**kwargs` take.
    return grounds.witnessed("source", absence).among(None)


def _grounds_of_stray(
    project: Project, call: CallUse, bound: Bound, keyword: str, rest: CatchAll
) -> tuple[str | None, Grounds]:
    """The keyword that may be meant, and the grounds against one that the source spells nowhere.

    That alone is no witness: the keywords of another package, and those that are data, are spelled nowhere either.
    """
    unused = _unused(call, bound)
    near = next((each for each in sorted(unused) if _is_slip(keyword, each)), None)
    namespace = Namespace(open_to=rest.reason, where=bound.signature.location)
    grounds = namespace.lacks(keyword, f"it has no parameter `{keyword}`", (near,) if near else ()).grounds()
    grounds = grounds.witnessed("history", _removal(project, call, bound, keyword, rest))
    if near:
        return near, grounds.witnessed("source", f"the source spells `{keyword}` nowhere")
    near = nearest_renaming(keyword, unused) if rest.fate in ("wrapped", "ignored") else None
    return near, grounds.witnessed("source", near and f"it resembles `{near}`, and the source spells it nowhere")


def _is_letter(keyword: str) -> bool:
    """The vocabulary has no single letters, so it can't say that the source lacks one."""
    return len(keyword) == 1


def _is_slip(keyword: str, known: str) -> bool:
    is_inflected = is_inflection(keyword, known) or is_inflection(known, keyword)
    return len(keyword) >= (_SHORTEST_INFLECTED_SLIP if is_inflected else _SHORTEST_SLIP) and is_typo(keyword, known)


def _removal(project: Project, call: CallUse, bound: Bound, keyword: str, rest: CatchAll) -> str | None:
    """The evidence that the callee, or something that it forwards to, used to take the keyword."""
    names = {name.removesuffix(".__init__") for name in (bound.signature.name, *rest.passes)}
    if isinstance(call.callee, PyClass):
        names.update(each.qualname for each in ancestors(project, call.callee) if isinstance(each, PyClass))
    for lost in lost_keywords(project, keyword):
        # Named parameters that gave way to a catch-all which keeps anything still work.
        if lost.owner in names and (lost.had_catch_all or rest.fate != "kept"):
            return f"`{lost.owner}` lost `{keyword}` {lost.when}"
    return None


def _in_context(project: Project, document: Document, call: CallUse, keyword: str, grounds: Grounds) -> Grounds:
    added = why_keyword_is_added(project, document, call.setting.snippet, call.name, keyword) if call.callee else None
    return grounds.doubted("context", added).doubted("context", _why_for_subclass(project, call, keyword))


def _why_for_subclass(project: Project, call: CallUse, keyword: str) -> str | None:
    """Why a keyword may go to a subclass, which the class's `__new__` picks."""
    if not isinstance(call.callee, PyClass) or "__new__" not in call.callee.facts.members:
        return None
    for child in subclasses(project, call.callee) or ():
        found = signatures(project, child)
        if isinstance(found, Found) and any(keyword in each.keywords for each in found.value):
            return f"`__new__` may pick the subclass `{child.qualname}`, which takes `{keyword}`"
    return None
