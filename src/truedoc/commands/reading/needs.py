"""Judges a command's part of a line as a whole: its positional words, and what it lacks."""

from __future__ import annotations

from itertools import dropwhile

from truedoc.commands.model import AT_MOST_ONE, Option, Positional
from truedoc.commands.reading.line import Line


def settle(line: Line) -> None:
    """Judges the positional words of the current command, and notes what it lacks."""
    part, command = line.part, line.part.command
    used = [use.option for use in line.found.options]
    filled = {each.destination or each for each in used}
    lacking: list[Option | Positional] = [
        each
        for each in command.options
        if each.required and not each.inherited and (each.destination or each) not in filled
    ]
    given = {each.name for each in used}
    if line.traits.words_fill_options:
        lacking = lacking[len(part.words) :]
    elif part.is_counted and not command.open_positionals:
        lacking += _share_words(line, [each for each in command.positionals if each.option not in given])
    # A placeholder in brackets, or one too many, may stand for what is lacking.
    is_vague = any(each.word.is_optional for each in part.words if each.kind != "literal")
    if not part.is_counted or is_vague:
        return
    if lacking:
        line.wanted.append(line.fault("missing", part.named_at, lacking[0].name, *lacking))
    if part.words:
        given |= {each.name for each in command.positionals}
    arguments: tuple[Option | Positional, ...] = (*command.options, *command.positionals)
    for exclusion in command.exclusions:
        members = [each for each in arguments if each.name in exclusion.names]
        # A member that can't be found may be the one that is given.
        if exclusion.required and len(members) == len(exclusion.names) > 0 and given.isdisjoint(exclusion.names):
            line.wanted.append(line.fault("missing-one", part.named_at, members[0].name, *members))


def _share_words(line: Line, positionals: list[Positional]) -> list[Positional]:
    """Deals the words out to the positional arguments, and gives those that go short."""
    words = line.part.words
    spare = len(words) - sum(each.arity.least for each in positionals)
    is_certain = _share_one_way(positionals)
    is_literal = all(word.kind == "literal" for word in words)
    lacking, position = [], 0
    for positional in positionals:
        least, most = positional.arity
        extra = max(spare, 0) if most is None else min(max(spare, 0), most - least)
        spare -= extra
        own = words[position : position + least + extra]
        position += least + extra
        if len(own) < least:
            lacking.append(positional)
        for word in own if is_certain and spare >= 0 else ():
            if word.kind == "literal":
                line.check_value(positional, word)
    if spare > 0 and is_literal and line.traits.refuses_surplus and not line.part.command.open_options:
        line.wanted.append(line.fault("surplus", words[position].location(), words[position].text))
    # One placeholder in the plural, such as `<files>`, may stand for several arguments.
    return lacking if is_literal or not any(word.text.rstrip(">}").endswith("s") for word in words) else []


def _share_one_way(positionals: list[Positional]) -> bool:
    """Whether every parser would give them the same words: only one varies, or those that do are filled in order."""
    varying = [each.arity for each in dropwhile(lambda each: each.arity.least == each.arity.most, positionals)]
    is_in_order = all(arity == AT_MOST_ONE for arity in varying[:-1]) and all(arity.least == 0 for arity in varying)
    return is_in_order or sum(arity.least != arity.most for arity in varying) <= 1
