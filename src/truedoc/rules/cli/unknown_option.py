"""A command line uses an option that its program doesn't have, or has on another subcommand.

Options are renamed and moved more often than anything else on a command line. Abbreviations, `--no-` forms, joined
short flags and `--name=value` are read as the program's own parser reads them. Inline code that names an option of a
program which the page runs, but with one dash for two, is reported too.

The rule also checks:

- in a nested config, an option that the chosen kind doesn't have, such as `--till.coins` beside `--till.type=card`;
- the options that pasted `--help` output lists;
- the rows of a table or list of options. It belongs to the command that its heading or the text before it names, or
  that has most of its rows. A row is reported only if the other rows hold.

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

It is `proved` where the parser is read in full from the repository. It needs a witness where a bare script name may be
the reader's own, or a snapshot may leave out a hidden option. That is a slip, git's record of the removal, or the
program's other options holding. Where the source spells the option outside the parser, only a slip counts. An option
is `possible` if the page's own Python declares it, or if the page or the program's module says that another package
adds it.

The parser of one of the project's own programs may not be readable in full. An option is then `likely` wrong if the
source spells it nowhere, but declares the other options that the docs give that command. There must be at least four of
those, unless it is a slip or git shows its removal. Of `--till.float_size`, each part must be spelled. Where the
program may pass options on, or another package may declare some, it takes both a slip and those other options.

It stays silent on:

- an option that the source spells, where the parser isn't read in full;
- what follows `--`, or an argument that takes the rest of the line;
- a page that installs another version of the program;
- options that pasted help or a list leaves out.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.gaps import gap_of
from truedoc.commands.grounds import options_of
from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.model import Option, Program
from truedoc.commands.reading.results import Fault
from truedoc.commands.steps import steps
from truedoc.commands.suggestions import meant_option
from truedoc.commands.unspelled import Sibling, Unspelled, judge_by_spelling, unsettled_options
from truedoc.document.model import Document
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.cli._faults import NEEDS, problem, refusals
from truedoc.rules.cli._listings import options_in_listings
from truedoc.text import Location
from truedoc.text.listing import listed
from truedoc.text.regex import regex
from truedoc.text.suggest import Suggestion, did_you_mean, weigh

RULE = Rule(
    "error", "code", needs=(*NEEDS, "tables"), skips_history=True, yields_to=("broken-shell", "rejected-override")
)

_LONG_OPTION = regex(r"--[a-z][\w.-]*")
_ONE_DASH = regex(r"-[a-z][\w-]{2,}")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for invocation in invocations(project, document):
        if places := tuple(use.location for use in invocation.match.options):
            yield Verified(len(places), options_of(invocation), places)
    for refusal in refusals(document, project, "option", "ambiguous"):
        invocation, fault = refusal.invocation, refusal.fault
        title = invocation.title(fault.path)
        if fault.kind == "ambiguous":
            advice = f"it could mean {listed([each.name for each in fault.arguments])}"
            yield problem(refusal, f"`{fault.written}` is ambiguous to `{title}`", advice)
        else:
            yield problem(refusal, f"`{title}` has no option `{fault.written}`", *_advice(invocation, fault))
    yield from _lost_dashes(document, project)
    yield from options_in_listings(document, project)
    yield from _unsettled(document, project)


def _unsettled(document: Document, project: Project) -> Iterator[Outcome]:
    """Judges by the source's spelling what no parser settles. Each option that is left counts as an unknown."""
    judged = set()
    for found in judge_by_spelling(project, document):
        judged.add(found.location)
        yield Verified.at(found.location, found.cause) if isinstance(found, Sibling) else _unspelled(found)
    for invocation in invocations(project, document):
        for location, reason in unsettled_options(invocation).items():
            why, gap = _why_unsettled(invocation, location, reason), gap_of(project, invocation, reason)
            yield Unverified(location, why, gap, is_fallback=location in judged)
    for code in document.inline_code:
        if option := _LONG_OPTION.match(code.text.text):
            place = code.text.group(option).location()
            yield Unverified(place, "the text names an option apart from any command line", is_fallback=True)


def _why_unsettled(invocation: Invocation, location: Location, reason: str) -> str:
    if any(location == each for _, each, _ in invocation.match.doubts):
        return f"`{invocation.title()}` may have further options: {reason}"
    return f"an option of `{invocation.title()}` wasn't looked up: {reason}"


def _unspelled(found: Unspelled) -> Problem:
    invocation, location, missing, grounds = found
    title = invocation.title(invocation.path)
    meant = weigh(missing.name, missing.slip())
    return Problem(
        location,
        f"`{title}` has no option `{missing.name}`",
        subject=f"{title} {missing.name}",
        help=did_you_mean(meant) or f"{missing.evidence}, though it has the program's other options",
        fix=Fix.suggested(location, meant),
        grounds=grounds,
    )


def _advice(invocation: Invocation, fault: Fault) -> tuple[str | None, Suggestion | None]:
    assert isinstance(invocation.program, Program)
    if fault.arguments and isinstance(option := fault.arguments[0], Option):
        return f"it exists only with {listed(option.variants, 3)}", None
    owners = [path for path, each in invocation.program.root.walk() if each.option(fault.written)]
    if above := [path for path in owners if fault.path[: len(path)] == path]:
        following = fault.path[len(above[-1])]
        return f"it belongs to `{invocation.title(above[-1])}`, so put it before `{following}`", None
    # The very name on another subcommand is likelier than a doubtful one on this.
    if (meant := meant_option(invocation, fault)) and (meant.is_sure or not owners):
        return did_you_mean(meant), meant
    return f"it belongs to {listed([invocation.title(path) for path in owners], 3)}" if owners else None, None


def _lost_dashes(document: Document, project: Project) -> Iterator[Problem]:
    """The problems of inline code such as `-count`, where a program that the page runs has only `--count`."""
    for code in document.inline_code:
        name = code.text.text
        if not _ONE_DASH.fullmatch(name):
            continue
        # It may be some other program's option, which the page then shows in use.
        words = (word for step in steps(project, document) for word in step.command.words)
        if any(word.value.partition("=")[0] == name for word in words):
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
