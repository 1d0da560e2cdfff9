"""Why a program's command line isn't known, and whether `truedoc snapshot` would make it so."""

from __future__ import annotations

import posixpath
import shlex

from truedoc.commands.invocations import Invocation
from truedoc.commands.model import Opaque
from truedoc.commands.programs import Target, snapshot_names
from truedoc.discovery.file_names import namesakes
from truedoc.findings.coverage import Cure, Gap
from truedoc.queries.project import Project
from truedoc.syntax.python.invalid import blamed_module
from truedoc.text.obstacles import place_in
from truedoc.text.regex import regex

_ONLY_UNSEEN = regex(r"(?!.*\btakes\b).*(?:computed|plugin|register|outside the repository|followed)")
"""Among the reasons for which a command is open, those that its help would close.

A parser that takes what it doesn't declare has no word of that in its help, so its snapshot would refuse right lines.
"""
_STYLES_WITH_KNOWN_HELP = ("argparse", "click")


def gap_of(project: Project, invocation: Invocation, reason: str) -> Gap:
    """The gap in coverage for the words of a line that weren't looked up for this reason."""
    cure = snapshot_cure(project, invocation.target) if _would_help_tell(project, invocation, reason) else None
    if isinstance(invocation.program, Opaque):
        return Gap(f"the command line of `{invocation.title()}` isn't known: {reason}", cure)
    return Gap(f"part of the command line of `{invocation.title()}` isn't known: {reason}", cure)


def snapshot_cure(project: Project, target: Target) -> Cure | None:
    """The advice to record a program's help.

    None where it has a snapshot already, or where that would also be used for another script of the same name.
    """
    name = posixpath.basename(target.name)
    if name in snapshot_names(project) or (target.kind == "script" and len(namesakes(project, name)) > 1):
        return None
    launcher = {"program": "", "module": "python -m ", "script": "python "}[target.kind]
    command = shlex.quote(launcher + shlex.quote(target.name))
    return Cure("snapshot", f"record its `--help` with `truedoc snapshot {command}`")


def _would_help_tell(project: Project, invocation: Invocation, reason: str) -> bool:
    """Whether the program's `--help` would show what its source doesn't."""
    if invocation.is_another_version or blamed_module(reason):
        return False
    if not isinstance(invocation.program, Opaque):
        return invocation.program.style in _STYLES_WITH_KNOWN_HELP and _ONLY_UNSEEN.match(reason) is not None
    obstacle = place_in(reason)
    if obstacle and invocation.program.picks_words:
        # A program that picks through its words by hand has a help only if it writes one.
        source = project.source(obstacle[0])
        return source is not None and "--help" in source.text
    return obstacle is not None
