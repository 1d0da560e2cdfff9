"""A command line gives a value that its program refuses, or lacks an argument that the program requires.

It finds a value outside an argument's choices, and a value given to a flag. In a shell block, where a command is meant
to be pasted, it also finds a required argument or an option's value that is missing, and a word too many. A finding
from a snapshot is a warning, because it rests on the program's `--help`.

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
is missing from inline code, from a line with `...`, `[OPTIONS]` or `--help`, from an excerpt that shows how to add one
option, or where the environment or a prompt can supply it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.matching import Fault
from truedoc.commands.model import Option
from truedoc.commands.programs import Target
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.findings import Outcome, Problem, Unverified, Verified
from truedoc.queries.project import Project, query
from truedoc.rules.base import Rule
from truedoc.rules.cli._faults import NEEDS, faults, listed, problem
from truedoc.text.suggest import did_you_mean, nearest

RULE = Rule("error", "code", needs=NEEDS, skips_history=True, yields_to=("broken-shell",))
_FAULT_KINDS = ("choice", "flag-value", "no-value", "missing", "surplus")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if good := sum(invocation.match.good_values for invocation in invocations(project, document)):
        yield Verified(good)
    for invocation, fault in faults(document, project, *_FAULT_KINDS):
        if fault.kind == "missing" and _is_excerpt(project, document, invocation, fault):
            yield Unverified(fault.location, "the command may only show how to add an option")
        else:
            yield _problem(invocation, fault)


def _is_excerpt(project: Project, document: Document, invocation: Invocation, fault: Fault) -> bool:
    """Whether it has none of the required options, but only those that the text is about, or very few."""
    given, block = invocation.match.options, invocation.step.script.block
    if not given or block is None or any(use.option.required for use in given):
        return False
    if not all(isinstance(each, Option) for each in fault.arguments):
        return False
    lead = outline(project, document).lead_in(block)
    is_discussed = lead is not None and any(use.written.lstrip("-") in _code_words(lead.text.text) for use in given)
    return is_discussed or len(fault.arguments) > len(given) or _is_shown_in_full_later(project, document, invocation)


def _code_words(text: str) -> list[str]:
    return re.findall(r"(?:`-{0,2}|--)(\w[\w-]*)", text)


def _is_shown_in_full_later(project: Project, document: Document, invocation: Invocation) -> bool:
    """Whether the page builds up to a much longer command for the same program."""
    longest = _longest_commands(project, document)[invocation.target]
    is_later = longest.step.script.code.start > invocation.step.script.code.start
    is_much_longer = len(longest.match.options) >= 3 * len(invocation.match.options) + 2
    return is_later and is_much_longer


@query
def _longest_commands(project: Project, document: Document) -> dict[Target, Invocation]:
    by_length = sorted(invocations(project, document), key=lambda each: len(each.match.options))
    return {each.target: each for each in by_length}


def _problem(invocation: Invocation, fault: Fault) -> Problem:
    title, written = invocation.title(fault.path), fault.written
    if fault.kind == "choice":
        choices = list(fault.arguments[0].choices or ())
        near = nearest(written, choices)
        message = f"`{fault.arguments[0].name}` of `{title}` doesn't accept `{written}`"
        return problem(invocation, fault, message, did_you_mean(near) or f"it accepts {listed(choices)}", near)
    if fault.kind == "flag-value":
        return problem(invocation, fault, f"`{written}` of `{title}` takes no value", "leave out `=` and what follows")
    if fault.kind == "no-value":
        return problem(invocation, fault, f"`{written}` of `{title}` needs a value", None)
    if fault.kind == "surplus":
        names = [each.name for each in fault.command.positionals]
        advice = f"it takes only {listed(names)}" if names else "it takes only options"
        return problem(invocation, fault, f"`{title}` doesn't expect the argument `{written}`", advice)
    message = f"`{title}` requires {listed([each.name for each in fault.arguments])}"
    return problem(invocation, fault, message, "add what is missing, or `...` if the command is shortened on purpose")
