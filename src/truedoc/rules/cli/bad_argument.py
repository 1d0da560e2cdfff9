"""A command line gives a value that its program refuses, or lacks an argument that the program requires.

It finds a value outside an argument's choices, and a value given to a flag. In a shell block, where a command is meant
to be pasted, it also finds a required argument or an option's value that is missing, and a word too many.

It is proved where the parser is read from the repository. Where a bare script name may be the reader's own, it needs a
witness: a slip, or the line's other options being the script's. A line that gives a few options but no required
one may only show how to add them, and stays `possible`. So do a subcommand with nothing after it, and words that may
describe the command, as in a cheat sheet. So does a template: an option with no value that stands alone, beside a
comment or among others like it, and a stand-in such as `args` or `path/to/file` in place of arguments.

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

It stays silent on placeholders and variables, and on values that the program converts before it compares them. Nothing
is missing from inline code, from a line with `...`, `[OPTIONS]` or `--help`, or where the environment or a prompt can
supply it.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.invocations import invocations
from truedoc.commands.matching import FaultKind
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Verified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.cli._faults import NEEDS, Refusal, listed, problem, refusals
from truedoc.text.suggest import did_you_mean, nearest

RULE = Rule("error", "code", needs=NEEDS, skips_history=True, yields_to=("broken-shell",))
_FAULT_KINDS: tuple[FaultKind, ...] = ("choice", "flag-value", "no-value", "missing", "surplus")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if good := sum(invocation.match.good_values for invocation in invocations(project, document)):
        yield Verified(good)
    yield from map(_problem, refusals(document, project, *_FAULT_KINDS))


def _problem(refusal: Refusal) -> Problem:
    invocation, fault = refusal.invocation, refusal.fault
    title, written = invocation.title(fault.path), fault.written
    if fault.kind == "choice":
        choices = list(fault.arguments[0].choices or ())
        near = nearest(written, choices)
        message = f"`{fault.arguments[0].name}` of `{title}` doesn't accept `{written}`"
        return problem(refusal, message, did_you_mean(near) or f"it accepts {listed(choices)}", near)
    if fault.kind == "flag-value":
        return problem(refusal, f"`{written}` of `{title}` takes no value", "leave out `=` and what follows")
    if fault.kind == "no-value":
        return problem(refusal, f"`{written}` of `{title}` needs a value", None)
    if fault.kind == "surplus":
        names = [each.name for each in fault.command.positionals]
        advice = f"it takes only {listed(names)}" if names else "it takes only options"
        return problem(refusal, f"`{title}` doesn't expect the argument `{written}`", advice)
    message = f"`{title}` requires {listed([each.name for each in fault.arguments])}"
    return problem(refusal, message, "add what is missing, or `...` if the command is shortened on purpose")
