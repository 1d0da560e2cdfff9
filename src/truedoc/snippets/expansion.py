"""A document's shell with its variables put in, for whoever asks what the programs are given."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.snippets.shell import shell_scripts
from truedoc.syntax.shell.model import Arm, Command, Script
from truedoc.syntax.shell.variables import Variables, forwarded_calls


@query
def expanded_scripts(project: Project, document: Document) -> tuple[Script, ...]:
    """The scripts of `shell_scripts`, with their variables replaced by their values.

    On a page, a variable is mostly the reader's to set, so only those that hold a list of options are replaced.
    """
    found: list[Script] = []
    for block, group in groupby(shell_scripts(project, document), key=lambda script: script.block):
        outer, *inner = group
        if "$" not in outer.code.text:
            found += (outer, *inner)
            continue
        scripts = [outer, *(_nested_in(outer, each) for each in inner)]
        commands = sorted((each for script in scripts for each in script.commands), key=lambda each: each.text.start)
        is_file = block is not None and block.form == "script"
        variables = Variables(outer.code.text, commands, lists_only=not is_file)
        found += [_expanded(script, variables) for script in scripts]
    return tuple(found)


def _nested_in(outer: Script, inner: Script) -> Script:
    """The inner script, as handed to `bash -c`, with the conditions of the outer command added to each of its own."""
    index = bisect_right(outer.commands, inner.code.start, key=lambda command: command.text.start)
    arms = (*(outer.commands[index - 1].arms if index else ()), Arm("group", inner.code.start))
    return _rewritten(inner, {each: [replace(each, arms=arms + each.arms)] for each in inner.commands})


def _expanded(script: Script, variables: Variables) -> Script:
    script = _rewritten(script, {each: variables.expand(each) for each in script.commands})
    return _rewritten(script, {call: [call, made] for call, made in forwarded_calls(script.commands)})


def _rewritten(script: Script, changes: dict[Command, Sequence[Command]]) -> Script:
    commands = tuple(new for old in script.commands for new in changes.get(old, (old,)))
    slips = (slip._replace(command=new) for slip in script.slips for new in changes.get(slip.command, (slip.command,)))
    return replace(script, commands=commands, slips=tuple(slips))
