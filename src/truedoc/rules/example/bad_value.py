"""An example passes a literal that the callee rejects, or one of a type that the parameter can't take.

The callee's own checks are followed with the value: a test that leads to `raise`, an `assert`, a `match`, a lookup in a
table, an enum or a registry, a validator, `__post_init__`, and the functions that the value is handed on to. Only a
check that runs on every path counts. Types come from the annotations of the project's functions and fields, and of the
page's own, down to the elements of a list or dict.

Wrong:

    -- shop/__init__.py --
    def ship(order, by="post"):
        if by not in ("post", "courier"):
            raise ValueError(by)
    -- README.md --
    ```python
    from shop import ship

    ship(17, by="drone")
    ```

Right:

    -- README.md --
    ```python
    from shop import ship

    ship(17, by="courier")
    ```

It is `proved` where a check raises, and where all that the code does with a mistyped value is in sight. That is an
error if the code is seen to fail on the value, and else a warning. `bad-call` reports a value outside a `Literal`.

Others may add to a registry, so a key needs a witness there. It is one slip from a registered key, git shows its
removal, or the source spells it nowhere while it spells out every key and loads no plugins.

These are only `possible`:

- a mistyped value that is only handed to code that truedoc can't read;
- a key that is no slip, where a public function adds keys, if it reads as the reader's own or stands in a docstring of
  that function's module;
- a call in a `try`, or one that the page shows as failing;
- a call that defies the page's own annotation, if it has a comment or the page speaks of type checking.

Annotations are often too narrow, so it stays silent on:

- one kind of number or sequence for another, and a string for a path or an enum of strings;
- `None`, an empty literal, and stand-ins such as `"<your id>"`;
- what pydantic or a converter coerces, and a value whose type the code tests or converts;
- a type that the default or the docstring allows;
- keys that the docs register, and callees that a decorator or subclass may replace.

A literal for an annotated parameter of the project counts as verified where it fits a type that can be traced, and else
as unknown.
"""

import re
from collections.abc import Iterator

from truedoc.context.lexicon.names import OWNERS
from truedoc.context.stand_ins import may_illustrate
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Namespace
from truedoc.examples.circumstances import in_setting
from truedoc.examples.guesses import Guess, weaker, with_guess
from truedoc.examples.own_definitions import why_about_types
from truedoc.examples.page import example_uses
from truedoc.examples.passed_values import Mistyped, Rejected, mistyped, rejected, slot_of, why_unjudged
from truedoc.examples.uses import Argument, CallUse
from truedoc.examples.ways import called_definition, unless_a_namesake_accepts
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.history.losses import recent_losses
from truedoc.python.calls import accepted_call
from truedoc.python.other_definitions import Definition
from truedoc.python.vetting.misfits import literal_class
from truedoc.python.vetting.tables import Member, Table
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.text.listing import in_backticks
from truedoc.text.suggest import did_you_mean, suggest
from truedoc.vocabulary.lookups import occurs, occurs_in_core

RULE = Rule(
    "error",
    "code",
    needs=("code_blocks", "inline_code", "includes"),
    skips_history=True,
    yields_to=("bad-call",),
)
_MOST_VALUES_LISTED = 8
_LONGEST_QUOTE = 60
_PLUGIN_LOADERS = ("entry_points", "iter_entry_points", "load_setuptools_entrypoints")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for call in example_uses(project, document).calls:
        for argument in call.arguments:
            if not (call.setting.is_inline and isinstance(argument.key, int)):
                yield from _judge(project, document, call, argument)


def _judge(project: Project, document: Document, call: CallUse, argument: Argument) -> Iterator[Outcome]:
    if problem := _problem(project, document, call, argument):
        grounds = _with_other_callees(project, document, call, argument, problem.grounds)
        # A project's own exceptions have many names, so any `except` may be meant for this one.
        grounds = in_setting(project, document, grounds, call.setting, *call.setting.caught)
        yield problem._replace(grounds=grounds)
        return
    # Only an annotation makes a claim of a literal. `bad-call` counts the call itself.
    slot = slot_of(call, argument)
    if slot and slot.module and slot.annotation and literal_class(argument.value) and not call.setting.is_inline:
        reason = call.doubt or why_unjudged(project, slot, argument.value)
        yield Unverified(argument.location, reason) if reason else Verified.at(argument.location)


def _with_other_callees(
    project: Project, document: Document, call: CallUse, argument: Argument, grounds: Grounds
) -> Grounds:
    """The grounds, lowered where the callee may be a namesake that has a parameter for the value, and takes it."""

    def accepts(namesake: Definition) -> bool:
        shape = call.answer.value.arguments if isinstance(call.answer, Found) else None
        other = accepted_call(project, namesake, shape) if shape else None
        if other is None or argument.key not in other.slots:
            return False
        return _problem(project, document, call._replace(callee=namesake, answer=Found(other)), argument) is None

    definition = called_definition(project, document, call)
    return unless_a_namesake_accepts(
        project, document, grounds, definition, setting=call.setting, guess=call.guess, accepts=accepts
    )


def _problem(project: Project, document: Document, call: CallUse, argument: Argument) -> Problem | None:
    if refusal := rejected(project, document, call, argument):
        return _rejected(project, document, call, argument, refusal)
    if document.page.kind == "script" and call.callee is None:
        return None  # How a program annotates its own functions is its own business.
    mistake = mistyped(project, document, call, argument)
    if mistake is None:
        return None
    problem = _mistyped(call, argument, mistake)
    slot = slot_of(call, argument)
    if slot and slot.module is None:
        return problem._replace(grounds=problem.grounds.doubted("context", why_about_types(document, call)))
    is_harmless = document.page.kind == "script" and mistake.treatment.kind != "fails"
    reason = "nothing is seen to fail on it, and the script may well run" if is_harmless else None
    return problem._replace(grounds=problem.grounds.doubted("context", reason))


def _callee(call: CallUse) -> str:
    return call.answer.value.signature.name if isinstance(call.answer, Found) else call.name


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"`{line}`" if len(line) <= _LONGEST_QUOTE else f"`{line[:_LONGEST_QUOTE]}…`"


def _rejected(project: Project, document: Document, call: CallUse, argument: Argument, found: Rejected) -> Problem:
    slot, text = slot_of(call, argument), call.setting.snippet.text_of(found.node)
    name = slot.name if slot else argument.key if isinstance(argument.key, str) else None
    members = list(dict.fromkeys(each for table in found.by.tables for each in table.members))
    strings = tuple(each for each in members if isinstance(each, str))
    written = found.value if isinstance(found.value, str) else None
    meant = suggest(written, strings) if written else None
    advice: str | None
    if members:
        shown = [each.name if isinstance(each, Member) else repr(each) for each in members[:_MOST_VALUES_LISTED]]
        more = ", …" if len(members) > len(shown) else ""
        advice = did_you_mean(meant) or f"it knows {in_backticks(shown)}{more}"
    else:
        advice = f"it raises where {_quoted(found.by.test)}" if found.by.test else None
    guess = call.guess
    if call.setting.is_inline:
        guess = weaker(guess, Guess("a sentence may weigh a value that doesn't exist"))
    key = written or text.text
    grounds = _grounds_of_key(project, key, strings, found.by.tables) if members else CERTAIN
    if not grounds.witness("slip") and not grounds.witness("history"):
        grounds = grounds.doubted("context", _why_the_readers_key(document, key, found.by.tables))
    is_bare = written is not None and len(written) + 2 == len(text)
    return Problem(
        text.location(),
        f"`{_callee(call)}()` rejects {_quoted(text.text)}{f' for `{name}`' if name else ''}",
        f"{_callee(call)}({name or ''}={found.value})",
        advice,
        (Related(found.by.place, "rejected here"),),
        Fix.suggested(text[1:-1].location(), meant) if is_bare else None,
        grounds=with_guess(grounds, guess).among(None),
    )


def _grounds_of_key(project: Project, key: str, known: tuple[str, ...], tables: tuple[Table, ...]) -> Grounds:
    registries = [each for each in tables if each.additions.is_changed]
    open_to = f"other code may add to `{registries[0].names[0]}`" if registries else None
    grounds = Namespace(open_to=open_to).lacks(key, f"it doesn't know `{key}`", known).grounds()
    if not registries:
        return grounds
    is_complete = all(each.additions.is_complete for each in registries)
    words = re.findall(r"[\w-]+", key)
    if all(occurs(project, each) for each in words):
        # It may be registered in a way that we don't follow.
        return grounds if is_complete else grounds._replace(witnesses=())
    if any(f" {key} " in lost for lost in recent_losses(project).values()):
        return grounds.witnessed("history", f"a recent commit took `{key}` out of the source")
    is_alone = is_complete and not any(occurs_in_core(project, each) for each in _PLUGIN_LOADERS)
    return grounds.witnessed("source", f"the source spells out every key, and `{key}` nowhere" if is_alone else None)


def _why_the_readers_key(document: Document, key: str, tables: tuple[Table, ...]) -> str | None:
    """Why the key may stand for one that the reader has registered."""
    registrars = [name for each in tables for name in each.additions.registrars if not name.startswith("_")]
    if not registrars:
        return None
    is_beside = document.owner is not None and any(f"def {each}(" in document.text.source.text for each in registrars)
    is_readers = is_beside or key.lower().startswith(OWNERS) or may_illustrate(key)
    return f"it may stand for a key that the reader adds with `{registrars[0]}`" if is_readers else None


def _mistyped(call: CallUse, argument: Argument, found: Mistyped) -> Problem:
    slot, text = slot_of(call, argument), call.setting.snippet.text_of(found.misfit.node)
    name, kind = slot.name if slot else argument.key, found.misfit.cls.__name__
    verb = "is given" if found.misfit.node is argument.value else "holds"
    related = [Related(slot.location, "declared here")] if slot else []
    related += [Related(found.treatment.place, "fails here")] if found.treatment.place else []
    unread = "code that we can't read gets it, and may convert it" if found.treatment.kind == "handed-on" else None
    given = f"{verb} the {kind} {_quoted(text.text)}"
    return Problem(
        text.location(),
        f"`{name}` of `{_callee(call)}()` takes {_quoted(found.annotation)}, but {given}",
        f"{_callee(call)}({name}:{kind})",
        related=tuple(related),
        severity=None if found.treatment.kind == "fails" else "warning",
        grounds=with_guess(CERTAIN.doubted("namespace", unread), call.guess).among(None),
    )
