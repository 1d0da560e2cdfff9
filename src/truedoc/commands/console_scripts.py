"""Tells when a command is named like the project's own, but isn't one that its packaging installs."""

from __future__ import annotations

import re

from truedoc.commands.programs import providers, snapshot_names
from truedoc.commands.steps import Step, steps
from truedoc.document.model import Document
from truedoc.evidence.lookup import Missing, Namespace
from truedoc.findings.grounds import Grounds
from truedoc.history.commits import when
from truedoc.history.files import last_commit_to_drop
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, query
from truedoc.text.spelling import is_typo
from truedoc.vocabulary.lookups import occurs

_INSTALLING_LAUNCHERS = ("uvx", "pipx", "tool")
_SHORTEST_TELLING_NAME = 6
"""A shorter name is one slip from too many other programs."""


def missing_command(project: Project, document: Document, step: Step) -> Missing | None:
    """The miss for a command that is named like one of the project's own, and is spelled nowhere.

    Where the project installs `shop-order`, that is `shop-ordr` or `shop-refund`. None for any other command.
    """
    launch, own = step.launch, _own_commands(project)
    name = launch.word.value
    if len(name) < _SHORTEST_TELLING_NAME or not any(each[:2] == name[:2] for each in own):
        return None
    is_launched = launch.word is not step.command.words[0]
    if not (is_launched or (launch.arguments and step.script.is_surely_shell)):
        return None
    if not re.fullmatch(r"[\w-]+", name) or name in providers(project) or name in snapshot_names(project):
        return None
    family = canonical_name(name).partition("-")[0]
    is_akin = any(is_typo(name, each) or (family != name and each.partition("-")[0] == family) for each in own)
    if not is_akin or occurs(project, name) or _is_installed_by_page(project, document, step):
        return None
    where = providers(project)[own[0]].entry.location
    namespace = Namespace(open_to=None, where=where)
    return namespace.lacks(name, f"the project installs no command `{name}`", own)


def command_grounds(project: Project, missing: Missing) -> Grounds:
    grounds = missing.grounds().doubted("referent", "it may be the command of a plugin or of another project")
    if respelled := [each for each in missing.candidates if canonical_name(each) == canonical_name(missing.name)]:
        grounds = grounds.witnessed("slip", f"the packaging spells it `{respelled[0]}`")
    assert missing.where is not None
    for declaration in (f"\n{missing.name} =", f'"{missing.name}=', f'"{missing.name} ='):
        if commit := last_commit_to_drop(project, missing.where.path, declaration):
            return grounds.witnessed("history", f"the packaging dropped it {when(project, commit)}")
    return grounds


@query
def _own_commands(project: Project) -> tuple[str, ...]:
    """The commands that the project's packaging installs. Empty where some of them are computed."""
    if any("entry-points" in each.dynamic for each in distributions(project)):
        return ()
    return tuple(name for name, provider in providers(project).items() if not provider.is_installed)


def _is_installed_by_page(project: Project, document: Document, step: Step) -> bool:
    """Whether the page may get the command from elsewhere: by `uvx`, or by naming it to an installer."""
    if any(word.value in _INSTALLING_LAUNCHERS for word in step.command.words[:2]):
        return True
    name = canonical_name(step.launch.word.value)
    others = (
        word for each in steps(project, document) if each.command is not step.command for word in each.launch.arguments
    )
    return any(name in canonical_name(word.head) for word in others)
