"""The problems of a call's arguments by their number and place."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.examples.completeness import why_shorthand
from truedoc.examples.guesses import Guess, weaker, with_guess
from truedoc.examples.shifted import shifted_argument
from truedoc.examples.uses import CallUse
from truedoc.findings import Problem, Related
from truedoc.findings.grounds import CERTAIN
from truedoc.python.binding import Bound, Mismatch
from truedoc.python.symbols import PyFunction
from truedoc.queries.project import Project
from truedoc.syntax.python.trees import unparsed
from truedoc.text.listing import in_backticks
from truedoc.text.plurals import counted, noun_for


def guess_at(call: CallUse) -> Guess | None:
    """The guess that the call is one of the callee that we take it for. A call in a sentence is always a guess."""
    in_a_sentence = Guess("a sentence may outline a signature, or speak of one that doesn't exist")
    return weaker(call.guess, in_a_sentence) if call.setting.is_inline else call.guess


def misplaced(call: CallUse, bound: Bound, mismatch: Mismatch) -> Problem:
    """The problem of a surplus argument, or of one that is passed in the wrong way."""
    signature = bound.signature
    name, related = signature.name, (Related(signature.location, "defined here"),)
    places = {each.key: each.location for each in call.arguments}
    grounds = with_guess(CERTAIN, guess_at(call))
    if mismatch.kind != "too-many":
        fault = "by position and by keyword" if mismatch.kind == "given-twice" else "by keyword, not by position"
        message, subject = f"`{name}()` is given `{mismatch.name}` {fault}", f"{name}({mismatch.name})"
        return Problem(places[mismatch.name], message, subject, related=related, grounds=grounds)
    given, most = sum(isinstance(key, int) for key in places), mismatch.position
    takes = f"at most {counted(most, 'positional argument')}" if most else "no positional arguments"
    by_name = [each.name for each in signature.slots if each.kind == "keyword-only"]
    advice = f"pass `{by_name[0]}` by keyword" if len(by_name) == 1 else None
    message = f"`{name}()` takes {takes}, but is given {given}"
    return Problem(places[most], message, f"{name}#", advice, related, grounds=grounds)


def missing_arguments(document: Document, call: CallUse, bound: Bound, missing: list[str]) -> Problem:
    signature, callee = bound.signature, call.callee
    is_on_class = isinstance(callee, PyFunction) and callee.owner and signature.slots[0].name == "self"
    listed = in_backticks(missing)
    shorthand = why_shorthand(document, call, bound)
    return Problem(
        call.location,
        f"`{signature.name}()` is missing the {noun_for(len(missing), 'argument')} {listed}",
        subject=f"{signature.name}({','.join(missing)})",
        help=f"`{call.name}` is a method: call it on an instance, not on the class" if is_on_class else None,
        related=(Related(signature.location, "defined here"),),
        grounds=with_guess(CERTAIN, Guess(shorthand) if shorthand else call.guess),
    )


def displaced(project: Project, call: CallUse, bound: Bound) -> Iterator[Problem]:
    """The problem of a variable that is passed by position, is named like one parameter, and lands in another."""
    found = shifted_argument(project, call, bound)
    if found is None:
        return
    callee, name = bound.signature.name, unparsed(found.argument.value)
    advice = "put the arguments in order" if found.meant.kind == "positional-only" else f"pass it as `{name}={name}`"
    chance = Guess("a variable may be named like another parameter by chance", found.support)
    yield Problem(
        found.argument.location,
        f"`{name}` is passed where `{callee}()` takes `{found.filled.name}`",
        subject=f"{callee}({found.filled.name}={name})",
        help=advice,
        related=(Related(found.filled.location, "declared here"),),
        severity="warning",
        grounds=with_guess(CERTAIN, weaker(call.guess, chance)).among(None),
    )
