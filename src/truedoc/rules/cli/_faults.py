"""What the rules about a program's command line share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.grounds import fault_grounds
from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.model import Program
from truedoc.commands.reading.results import Fault, FaultKind
from truedoc.document.model import Document
from truedoc.findings import Fix, Problem, Related
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.text.suggest import Suggestion

NEEDS = ("code_blocks", "inline_code")


class Refusal(NamedTuple):
    """What a program would refuse on one of a page's command lines."""

    invocation: Invocation
    fault: Fault
    grounds: Grounds


def refusals(document: Document, project: Project, *kinds: FaultKind) -> Iterator[Refusal]:
    for invocation in invocations(project, document):
        for fault in invocation.match.faults:
            if fault.kind in kinds:
                yield Refusal(invocation, fault, fault_grounds(project, document, invocation, fault))


def problem(refusal: Refusal, message: str, help: str | None, instead: Suggestion | None = None) -> Problem:
    invocation, fault, grounds = refusal
    is_snapshot = isinstance(invocation.program, Program) and invocation.program.is_snapshot
    location = next((each.location for each in fault.arguments if each.location), fault.command.location)
    return Problem(
        fault.location,
        message,
        subject=f"{invocation.title(fault.path)} {fault.written}",
        help=help,
        related=(Related(location, "recorded here" if is_snapshot else "defined here"),) if location else (),
        fix=Fix.suggested(fault.location, instead),
        grounds=grounds,
    )
