"""Checks the targets that a page asks make, just, tox, nox and npm for."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.commands.audience import is_about_repository, why_in_checkout
from truedoc.commands.runners.targets import NO_FILE, Target, targets
from truedoc.commands.scripts import left_behind, points_elsewhere
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.findings import Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.rules.cli._absent import absent
from truedoc.text.suggest import suggest


def target_outcomes(document: Document, project: Project) -> Iterator[Outcome]:
    asked = targets(project, document)
    holding = {each.file for each in asked if isinstance(each.found, Found)}
    for target in asked:
        found = target.found
        if isinstance(found, Found):
            yield Verified.at(target.name.location(), _cause(target))
        elif isinstance(found, Missing):
            grounds = _grounds(document, project, target, found, have_others_held=target.file in holding)
            problem = absent(target.name, found.evidence, suggest(target.name.text, found.candidates), grounds)
            related = (Related(found.where, f"the {target.runner.file_noun}"),) if found.where else ()
            yield problem._replace(related=related)
        elif found == NO_FILE and (retired := _retired_runner(document, project, target)):
            yield retired
        else:
            yield Unverified(target.name.location(), found.reason)


def _cause(target: Target) -> str:
    return f"targets of `{target.file}`"


def _grounds(
    document: Document, project: Project, target: Target, missing: Missing, *, have_others_held: bool
) -> Grounds:
    """The grounds of a missing target.

    A guide's reader has such a file of their own, so there only a slip counts, and `test` for `tests` is none.
    """
    step = target.step
    if not is_about_repository(project, document):
        return missing.grounds(is_in_sentence=True)
    grounds = missing.grounds()
    folder = posixpath.dirname(document.path)
    # Where no target of the page holds, it may be about some other file: another repository's, or the reader's.
    if not have_others_held and points_elsewhere(project, document, step, is_guide=False):
        return grounds
    is_telling = bool(folder) or have_others_held or not target.runner.is_run_by_users
    if is_telling and posixpath.dirname(target.file or "") == folder:
        grounds = grounds.witnessed("source", "the page lies beside this one")
    else:
        grounds = grounds.witnessed("source", why_in_checkout(project, document, step))
    return grounds.among(_cause(target) if have_others_held or grounds.witnesses else None)


def _retired_runner(document: Document, project: Project, target: Target) -> Problem | None:
    """The problem of a page for contributors that still has them use a runner whose file git shows to be gone."""
    if not why_in_checkout(project, document, target.step):
        return None
    command = target.step.command.text.text.partition("\n")[0]
    for name in target.runner.file_names:
        gone = left_behind(project, document, command, name)
        # A file that other tools share may have gone without ever being this runner's.
        if gone and name not in ("setup.cfg", "pyproject.toml"):
            grounds = Grounds(is_lookup=True).doubted("referent", "the command may be meant for another project")
            message = f"the repository has no {target.runner.file_noun} any more: {gone.story}"
            return absent(target.name, message, None, grounds.witnessed("history", gone.story))
    return None
