"""Tells when a line with wrong or missing arguments only sketches a command, and isn't meant to be run as it is."""

from __future__ import annotations

from itertools import dropwhile

from truedoc.commands.invocations import Invocation
from truedoc.commands.model import Option
from truedoc.commands.reading.results import Fault
from truedoc.commands.tokens import tokens_of
from truedoc.context.lexicon.commands import ARGUMENT_SLOTS
from truedoc.context.lexicon.values import NON_NUMBERS
from truedoc.context.stand_ins import has_stand_in

_MOST_GIVEN_FOR_EACH_LACKING = 2
"""A line with more options than this for each required one that it lacks is no excerpt."""
_FEWEST_WORDS_OF_A_REMARK = 3


def why_an_excerpt(invocation: Invocation, fault: Fault) -> str | None:
    """What shows that a line leaves out required options on purpose: it gives only a few, and none that is required."""
    if fault.kind not in ("missing", "missing-one") or not all(isinstance(each, Option) for each in fault.arguments):
        return None
    given = [use.option for use in invocation.match.options]
    lacking = len(fault.arguments) if fault.kind == "missing" else 1
    if not 0 < len(given) <= _MOST_GIVEN_FOR_EACH_LACKING * lacking or any(each.required for each in given):
        return None
    return "the command may only show how to add an option"


def why_a_template(invocation: Invocation, fault: Fault) -> str | None:
    """What shows that a line leaves blanks, or has plain words for them, so that its words can't be counted."""
    words = invocation.step.launch.arguments
    if fault.kind == "no-value":
        if sum(each.kind == "no-value" for each in invocation.match.faults) > 1:
            return "several options have no value, so the reader may be meant to fill them in"
        if len(words) == len(fault.path) + 1:
            return "an option with nothing beside it may only be named"
        is_remarked = any(each.line == fault.location.line for each in invocation.step.script.comments)
        return "the comment beside it may stand for its value" if is_remarked else None
    if fault.kind == "number" and fault.written.isalpha() and fault.written.lower() not in NON_NUMBERS:
        return _why_words_may_be_blanks(invocation)
    if fault.kind in ("surplus", "switch-value") and has_stand_in(fault.written):
        return f"`{fault.written}` reads as a stand-in"
    ends_in_slot = len(words) > len(fault.path) and words[-1].value in ARGUMENT_SLOTS
    if fault.kind in ("surplus", "missing", "missing-one") and ends_in_slot:
        return f"`{words[-1].value}` may stand for any arguments"
    return None


def _why_words_may_be_blanks(invocation: Invocation) -> str | None:
    """What shows that plain words stand for values in a line: another blank, or a value like `--port port`."""
    tokens = tokens_of(invocation.step.launch.arguments)
    for before, token in zip([None, *tokens], tokens, strict=False):
        option = (before and before.option_name) or ""
        is_echo = option.lstrip("-").replace("-", "_") == token.text.replace("-", "_")
        if is_echo or has_stand_in(token.text) or (token.kind != "literal" and "$" not in token.text):
            return f"like `{token.text}`, the word may be a blank to fill in"
    return None


def why_an_overview(invocation: Invocation, fault: Fault) -> str | None:
    """What shows that a line lists a command, perhaps with a remark, rather than gives one to paste."""
    words = invocation.step.launch.arguments
    if fault.kind in ("missing", "missing-one") and fault.path and len(words) == len(fault.path):
        return "a subcommand with nothing after it may only be named"
    if fault.kind != "surplus":
        return None
    rest = list(dropwhile(lambda word: word.location() != fault.location, (word.text for word in words)))
    if not rest:
        return None
    before = rest[0].source.line_text(rest[0].line)[: fault.location.column - 1]
    is_in_a_column = before.endswith("  ") and bool(before.strip())
    is_a_phrase = len(rest) >= _FEWEST_WORDS_OF_A_REMARK and all(word.text.rstrip(".,").isalpha() for word in rest)
    is_after_a_mark = len(rest) > 1 and not any(map(str.isalnum, rest[0].text))
    return "the rest of the line may describe the command" if is_in_a_column or is_a_phrase or is_after_a_mark else None
