"""A command line names a subcommand that its program doesn't have.

A reader who pastes it gets a usage error. The program's parser is read from its source, or from a file that
`truedoc snapshot` wrote. It is proved where the parser is read in full from the repository, and the line is surely a
command for it.

It needs a witness where a bare script name may be the reader's own, where plain words after the project's name may be
a phrase or output, and where a snapshot may leave out a hidden command. That is a slip, a command of that name
elsewhere in the program, or the program's other commands holding. For a snapshot, it is also the source not spelling
it. A command is `possible` if the page's own Python declares it, if the page has the reader define it as an alias, or
if the page or the program's module says that another package adds it.

The subcommands that pasted `--help` output lists are checked too. Those that it leaves out are never reported.

Wrong:

    -- tool.py --
    import argparse

    parser = argparse.ArgumentParser()
    parser.add_subparsers().add_parser("order")
    parser.parse_args()
    -- README.md --
    Run `python tool.py orders`.

Right:

    -- README.md --
    Run `python tool.py order`.

Where plugins or code that can't be followed may add commands, it reports only a slip: a typo, two commands in the wrong
order, or `help` for `--help`. It stays silent where the page installs another version of the program.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.gaps import gap_of
from truedoc.commands.grounds import commands_of
from truedoc.commands.invocations import invocations
from truedoc.commands.model import Opaque, Program
from truedoc.commands.open_groups import mistaken_commands
from truedoc.commands.suggestions import meant_command
from truedoc.commands.unread import unread_words
from truedoc.document.model import Document
from truedoc.findings import Outcome, Unverified, Verified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.cli._faults import NEEDS, Refusal, problem, refusals
from truedoc.rules.cli._listings import commands_in_listings
from truedoc.text.listing import listed
from truedoc.text.suggest import did_you_mean, weigh

RULE = Rule("error", "code", needs=NEEDS, skips_history=True, yields_to=("broken-shell",))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for invocation in invocations(project, document):
        launch = invocation.step.launch
        if isinstance(invocation.program, Opaque) and launch.arguments:
            reason = f"the command line of `{invocation.title()}` isn't known: {invocation.program.reason}"
            yield Unverified(
                launch.word.text.location(), reason, gap_of(project, invocation, invocation.program.reason)
            )
        else:
            yield Verified(0, places=(launch.word.text.location(),))
        if places := tuple(use.location for use in invocation.match.commands):
            yield Verified(len(places), commands_of(invocation), places)
        mistakes = list(mistaken_commands(project, document, invocation))
        for fault, meant, grounds in mistakes:
            title = invocation.title(fault.path)
            message, advice = f"`{title}` has no command `{fault.written}`", did_you_mean(f"{title} {meant}")
            instead = None if " " in meant else weigh(fault.written, meant)
            yield problem(Refusal(invocation, fault, grounds), message, advice, instead)
        for kind, location, reason in invocation.match.doubts:
            if kind == "command" and all(each.fault.location != location for each in mistakes):
                gap = gap_of(project, invocation, reason)
                yield Unverified(location, f"`{invocation.title()}` may have further commands: {reason}", gap)
    for words, gap in unread_words(project, document):
        yield from (Unverified(place, gap.reason, gap, is_fallback=True) for place in words)
    yield from commands_in_listings(document, project)
    for refusal in refusals(document, project, "command"):
        invocation, fault = refusal.invocation, refusal.fault
        assert isinstance(invocation.program, Program)
        names = [each.name for each in fault.command.commands]
        elsewhere = [path for path, each in invocation.program.root.walk() if path and each.name == fault.written]
        near = meant_command(invocation, fault)
        if len(elsewhere) == 1:
            advice, near = did_you_mean(invocation.title(elsewhere[0])), None
        else:
            advice = did_you_mean(near) or f"it has {listed(names)}"
        yield problem(refusal, f"`{invocation.title(fault.path)}` has no command `{fault.written}`", advice, near)
