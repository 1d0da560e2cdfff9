"""A command line uses an option that its program doesn't have, or has on another subcommand.

Options are renamed and moved more often than anything else on a command line. Abbreviations, `--no-` forms, joined
short flags and `--name=value` are read as the program's own parser reads them. Inline code that names an option of a
program which the page runs, but with one dash for two, is reported too.

It is proved where the parser is read in full from the repository. It needs a witness where a bare script name may be
the reader's own, or a snapshot may leave out a hidden option: a slip, git showing the removal, or the program's other
options holding. Where the source spells the option outside the parser, only a slip counts. An option that the page's
own Python declares is `possible`.

Where the parser of one of the project's own programs can't be read, an option that the source spells nowhere is
`likely` wrong if the source has all the other options that the page gives the program. They must be at least four,
unless it is a slip.

Wrong:

    -- tool.py --
    import argparse

    parser = argparse.ArgumentParser()
    parser.add_argument("--count", type=int)
    parser.parse_args()
    -- README.md --
    Run `python tool.py --amount 2`.

Right:

    -- README.md --
    Run `python tool.py --count 2`.

It stays silent where the parser takes unknown options or is partly built by code that can't be followed, after `--` or
an argument that takes the rest of the line, and where the page installs another version of the program.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.grounds import options_of
from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.matching import Fault
from truedoc.commands.model import Program
from truedoc.commands.steps import steps
from truedoc.commands.unspelled import unspelled_options
from truedoc.document.model import Document
from truedoc.examples.additions import why_declared
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.cli._faults import NEEDS, listed, problem, refusals
from truedoc.text.regex import regex
from truedoc.text.suggest import did_you_mean, nearest

RULE = Rule("error", "code", needs=NEEDS, skips_history=True, yields_to=("broken-shell",))

_ONE_DASH = regex(r"-[a-z][\w-]{2,}")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for invocation in invocations(project, document):
        if invocation.match.options:
            yield Verified(len(invocation.match.options), options_of(invocation))
        for kind, location, reason in invocation.match.doubts:
            if kind == "option":
                yield Unverified(location, f"`{invocation.title()}` may have further options: {reason}")
    for refusal in refusals(document, project, "option", "ambiguous"):
        invocation, fault = refusal.invocation, refusal.fault
        title = invocation.title(fault.path)
        if fault.kind == "ambiguous":
            advice = f"it could mean {listed([each.name for each in fault.arguments])}"
            yield problem(refusal, f"`{fault.written}` is ambiguous to `{title}`", advice)
        else:
            yield problem(refusal, f"`{title}` has no option `{fault.written}`", *_advice(invocation, fault))
    yield from _lost_dashes(document, project)
    yield from _unspelled(document, project)


def _unspelled(document: Document, project: Project) -> Iterator[Outcome]:
    counted = set()
    for invocation, token, missing, peers in unspelled_options(project, document):
        title, location = invocation.title(), token.location(0, len(missing.name))
        cause = f"options that `{document.path}` gives `{title}` beside `{missing.name}`"
        if cause not in counted:
            counted.add(cause)
            yield Verified(peers, cause)
        meant = missing.slip()
        yield Problem(
            location,
            f"`{title}` has no option `{missing.name}`",
            subject=f"{title} {missing.name}",
            help=did_you_mean(meant) or f"{missing.evidence}, though it has the page's other options",
            fix=Fix.unsafe(location, meant) if meant else None,
            grounds=missing.grounds().doubted("context", why_declared(project, document, missing.name)).among(cause),
        )


def _advice(invocation: Invocation, fault: Fault) -> tuple[str | None, str | None]:
    assert isinstance(invocation.program, Program)
    names = [name for option in fault.command.options for name in option.names if len(name) > 2]
    owners = [path for path, each in invocation.program.root.walk() if each.option(fault.written)]
    if above := [path for path in owners if fault.path[: len(path)] == path]:
        following = fault.path[len(above[-1])]
        return f"it belongs to `{invocation.title(above[-1])}`, so put it before `{following}`", None
    if near := nearest(fault.written, names) if len(fault.written) > 2 else None:
        return did_you_mean(near), near
    return f"it belongs to {listed([invocation.title(path) for path in owners], 3)}" if owners else None, None


def _lost_dashes(document: Document, project: Project) -> Iterator[Problem]:
    for code in document.inline_code:
        name = code.text.text
        if not _ONE_DASH.fullmatch(name):
            continue
        # It may be some other program's option, which the page then shows in use.
        if any(
            word.value.partition("=")[0] == name for step in steps(project, document) for word in step.command.words
        ):
            continue
        known = {each.target: each for each in invocations(project, document)}.values()
        commands = [
            (each, command)
            for each in known
            if isinstance(each.program, Program)
            for _, command in each.program.root.walk()
        ]
        meant = next(((each, option) for each, command in commands if (option := command.option(f"-{name}"))), None)
        if meant and not any(command.option(name) for _, command in commands):
            (invocation, option), location = meant, code.text.location()
            yield Problem(
                location,
                f"`{invocation.title()}` has no option `{name}`",
                subject=f"{invocation.title()} {name}",
                help=did_you_mean(f"-{name}"),
                related=(Related(option.location, "defined here"),) if option.location else (),
                fix=Fix.unsafe(location, f"-{name}"),
                grounds=CERTAIN.doubted("referent", "the text doesn't say whose option it is").witnessed(
                    "slip", f"it is one dash from `-{name}`"
                ),
            )
