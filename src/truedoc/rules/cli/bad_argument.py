"""A command line gives a value that its program refuses, or lacks an argument that the program requires.

It finds a value outside an argument's choices or range, one that isn't the number that it must be, a value given to a
switch, and two options that exclude each other. In a shell block, where a command is meant to be pasted, it also finds
a required argument or an option's value that is missing, and a word too many.

A choice that pasted `--help` output or a list of options shows, as in `--size {small,huge}`, must be a real one too.

Wrong:

    -- tool.py --
    import argparse

    parser = argparse.ArgumentParser()
    parser.add_argument("--size", choices=["small", "large"])
    parser.parse_args()
    -- README.md --
    Run `python tool.py --size big`.

Right:

    -- README.md --
    Run `python tool.py --size large`.

It is `proved` where the parser is read from the repository. Two cases need a witness to be `likely`:

- A bare script name may be the reader's own. The witness is a slip, or the line's other options being the script's.
- Choices that come from a registry may have been added to. The witness is a slip, git's record of the removal, or the
  source spelling the value nowhere.

These are only `possible`:

- a line that gives a few options but no required one, which may only show how to add them;
- a subcommand with nothing after it, and words that may describe the command, as in a cheat sheet;
- an option without its value that stands alone, beside a comment or among others like it, as in a template;
- a stand-in such as `args` or `path/to/file` in place of arguments.

It stays silent on placeholders and variables, on a word that stands for a number, as in `--num-tills tills`, and on
values that the program converts before it compares them. No argument counts as missing in inline code, on a line with
`...`, `[OPTIONS]` or `--help`, or where the environment or a prompt can supply it.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.invocations import invocations
from truedoc.commands.model import Number
from truedoc.commands.reading.results import FaultKind
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Verified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.cli._faults import NEEDS, Refusal, problem, refusals
from truedoc.rules.cli._listings import choices_in_listings
from truedoc.text.listing import listed
from truedoc.text.suggest import did_you_mean, suggest

RULE = Rule("error", "code", needs=NEEDS, skips_history=True, yields_to=("broken-shell",))
_FAULT_KINDS: tuple[FaultKind, ...] = (
    *("choice", "number", "range", "flag-value", "switch-value", "no-value"),
    *("conflict", "missing", "missing-one", "surplus", "section"),
)
_ADD_WHAT_IS_MISSING = "add what is missing, or `...` if the command is shortened on purpose"


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if good := tuple(place for each in invocations(project, document) for place in each.match.good_values):
        yield Verified(len(good), places=good)
    yield from map(_problem, refusals(document, project, *_FAULT_KINDS))
    yield from choices_in_listings(document, project)


def _problem(refusal: Refusal) -> Problem:
    invocation, fault = refusal.invocation, refusal.fault
    title, written = invocation.title(fault.path), fault.written
    if fault.kind == "choice":
        choices = list(fault.arguments[0].choices or ())
        meant = suggest(written, choices)
        message = f"`{fault.arguments[0].name}` of `{title}` doesn't accept `{written}`"
        return problem(refusal, message, did_you_mean(meant) or f"it accepts {listed(choices)}", meant)
    names = [each.name for each in fault.arguments]
    if fault.kind in ("number", "range"):
        message = f"`{names[0]}` of `{title}` doesn't accept `{written}`"
        return problem(refusal, message, f"it takes {_described(fault.arguments[0].number)}")
    if fault.kind == "switch-value":
        return problem(
            refusal, f"`{names[0]}` of `{title}` takes no value", f"it is a switch, so leave out `{written}`"
        )
    if fault.kind == "conflict":
        return problem(refusal, f"`{title}` doesn't allow `{names[0]}` with `{names[1]}`", "give only one of them")
    if fault.kind == "missing-one":
        return problem(refusal, f"`{title}` requires one of {listed(names)}", _ADD_WHAT_IS_MISSING)
    if fault.kind == "section":
        inner = [each.name for each in fault.command.options if each.name.startswith(f"{written}.")]
        chooser = f"{written}.type"
        advice = f"choose its kind with `{chooser}`" if chooser in inner else f"it has {listed(inner, 3)}"
        return problem(refusal, f"`{written}` of `{title}` is a nested config, and takes no single word", advice)
    if fault.kind == "flag-value":
        return problem(refusal, f"`{written}` of `{title}` takes no value", "leave out `=` and what follows")
    if fault.kind == "no-value":
        return problem(refusal, f"`{written}` of `{title}` needs a value", None)
    if fault.kind == "surplus":
        names = [each.name for each in fault.command.positionals]
        advice = f"it takes only {listed(names)}" if names else "it takes only options"
        return problem(refusal, f"`{title}` doesn't expect the argument `{written}`", advice)
    return problem(refusal, f"`{title}` requires {listed(names)}", _ADD_WHAT_IS_MISSING)


def _described(number: Number | None) -> str:
    assert number
    noun = "a whole number" if number.kind == "int" else "a number"
    if number.least is not None and number.most is not None:
        return f"{noun} from {number.least} to {number.most}"
    if number.least is not None:
        return f"{noun} of at least {number.least}"
    return noun if number.most is None else f"{noun} of at most {number.most}"
