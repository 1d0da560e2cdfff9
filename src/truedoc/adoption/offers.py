"""What can be added to a project: settings, a CI job and a hook."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

from truedoc.adoption.additions import Addition, LeftAlone
from truedoc.adoption.ci import Job, Service, ci_addition, service_of
from truedoc.adoption.hook import hook_addition
from truedoc.adoption.origin import Origin
from truedoc.adoption.proposals import proposals_for
from truedoc.adoption.repository import repository_around
from truedoc.adoption.settings_file import settings_addition
from truedoc.adoption.survey import Survey
from truedoc.queries.project import Project
from truedoc.workspace.locate import find_root

_SETTINGS = "Settings"


class Wishes(NamedTuple):
    origin: Origin | None
    ci: Service | Literal["none"] | None
    """None means the service that the repository uses."""
    hook: bool


class Offer(NamedTuple):
    title: str
    outcome: Addition | LeftAlone

    @property
    def runs_truedoc(self) -> bool:
        return self.title != _SETTINGS and isinstance(self.outcome, Addition)


def offers_for(project: Project, root: Path, survey: Survey, wishes: Wishes, *, has_history: bool) -> list[Offer]:
    repository = repository_around(root)
    job = Job(repository, wishes.origin, project.config.python, has_history)
    existing = find_root(root, ()).config
    offers = [_offer(_SETTINGS, lambda: settings_addition(root, existing, proposals_for(project, survey)))]
    if (service := wishes.ci) != "none":
        offers.append(_offer("CI", lambda: ci_addition(service or service_of(repository, project.remotes()), job)))
    if wishes.hook:
        offers.append(_offer("Hook", lambda: hook_addition(repository, wishes.origin)))
    return offers


def _offer(title: str, make: Callable[[], Addition]) -> Offer:
    try:
        return Offer(title, make())
    except LeftAlone as reason:
        return Offer(title, reason)
