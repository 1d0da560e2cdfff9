"""Finds a mistaken subcommand of a group that may have more than its source shows, as where plugins add some.

That the group's other commands hold says nothing there: docs rightly show those of plugins. Only the word can tell.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.grounds import why_script_may_be_another
from truedoc.commands.invocations import Invocation
from truedoc.commands.model import Command
from truedoc.commands.reading.results import Fault
from truedoc.document.model import Document
from truedoc.evidence.lookup import Namespace
from truedoc.examples.additions import why_declared
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.vocabulary.lookups import quoted_at


class Mistake(NamedTuple):
    fault: Fault
    meant: str
    """What should follow the group's name instead."""
    grounds: Grounds


def mistaken_commands(project: Project, document: Document, invocation: Invocation) -> Iterator[Mistake]:
    """Each word that the line gives an open group as a subcommand, and that is evidently a slip."""
    group, script = invocation.command, invocation.step.script
    if group is None or group.default_command or group.positionals:
        return
    if not (script.is_surely_shell or script.has_prompts):
        return  # plain words after a project's name may be a phrase or output
    words = invocation.step.launch.arguments
    doubted = {location: reason for kind, location, reason in invocation.match.doubts if kind == "command"}
    if not doubted:
        return
    names = tuple(each.name for each in group.commands)
    for index, word in enumerate(words):
        name, location = word.value, word.content.location()
        if location not in doubted or _may_be_resolved(group, name):
            continue
        missing = Namespace(open_to=doubted[location]).lacks(name, "the program has no such command", names)
        grounds, meant = missing.grounds(), missing.slip()
        following = group.subcommand(words[index + 1].value) if words[index + 1 :] else None
        if following and following.subcommand(name):
            meant = f"{following.name} {name}"
            grounds = grounds.witnessed("slip", "the two words are a command the other way round")
        elif (option := group.option(f"--{name}")) and option.exits:
            meant = option.name
            grounds = grounds.witnessed("slip", f"it is `{meant}` without its dashes")
        elif quoted_at(project, name):
            continue
        if meant:
            grounds = grounds.doubted("context", why_declared(project, document, name))
            grounds = grounds.doubted("referent", why_script_may_be_another(document, invocation))
            yield Mistake(Fault("command", location, name, invocation.path, group), meant, grounds)


def _may_be_resolved(group: Command, word: str) -> bool:
    """Whether a group that chooses for itself may take the word: by its beginning, or in another case or spelling."""
    plain = word.lower().replace("_", "-")
    return any(each.name.lower().replace("_", "-").startswith(plain) for each in group.commands)
