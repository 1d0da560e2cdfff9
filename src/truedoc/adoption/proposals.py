"""Settings that the repository itself gives grounds for. None is proposed merely to hide findings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.adoption.origin import remote_host
from truedoc.adoption.survey import GENERATED, OLDER_VERSION, Survey, places_of
from truedoc.config.patterns import matches
from truedoc.context.role_signs.attributes import generated_patterns
from truedoc.discovery.versions import why_older_version
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project
from truedoc.sites.repository_urls import own_repositories


class Proposal(NamedTuple):
    key: str
    value: str | list[str]
    reason: str
    """A sentence, which becomes the comment above it."""


def proposals_for(project: Project, survey: Survey) -> list[Proposal]:
    """The proposals for those keys that the settings leave empty."""
    found = (*_repository(project), *_generated(project, survey), *_older_versions(project, survey))
    return [each for each in found if not getattr(project.config, each.key)]


def _repository(project: Project) -> Iterator[Proposal]:
    """Proposes `repository` where only a remote names it. One with several names is left to detection."""
    names = own_repositories(project)
    if len(names) != 1:
        return
    (name,) = names
    stated = (url for each in distributions(project)[:1] for url in each.urls.values())
    remote = next((url for url in project.remotes() if name in url.lower()), None)
    if remote and not any(name in url.lower() for url in stated):
        host = "gitlab.com" if "gitlab" in (remote_host(remote) or "") else "github.com"
        reason = "So that links to this repository are checked in a fork too."
        yield Proposal("repository", f"https://{host}/{name}", reason)


def _generated(project: Project, survey: Survey) -> Iterator[Proposal]:
    """The patterns of `.gitattributes` that call pages generated, unless truedoc sees that by itself."""
    # Projects mark their notebooks so only to keep them out of GitHub's count of languages.
    notebooks = [page.path for page in survey.pages if page.kind == "notebook"]
    pages = [page.path for page in survey.pages]
    patterns: list[str] = []
    for pattern in generated_patterns(project, ""):
        if pattern.startswith("!"):
            patterns += [pattern] if patterns and _matches_any(pattern[1:], pages) else []
        elif _matches_any(pattern, pages) and not _matches_any(pattern, notebooks):
            patterns.append(pattern)
    undetected = set(pages).difference(survey.by_role.get(GENERATED, ()))
    if any(matches(tuple(patterns), path) for path in undetected):
        yield Proposal("generated", patterns, ".gitattributes says that a tool writes these.")


def _matches_any(pattern: str, paths: list[str]) -> bool:
    return any(matches((pattern,), path) for path in paths)


def _older_versions(project: Project, survey: Survey) -> Iterator[Proposal]:
    older = survey.by_role.get(OLDER_VERSION, [])
    others = {page.path for page in survey.pages}.difference(older)
    folders = [place for place in places_of(older, others) if place.endswith("/")]
    # A folder that merely holds the old versions may get a current page tomorrow.
    versioned = [folder for folder in folders if why_older_version(project, f"{folder}page")]
    if versioned:
        patterns = ["/" + re.sub(r"[*?[\\]", r"\\\g<0>", folder) for folder in sorted(versioned)]
        yield Proposal(
            "exclude", patterns, "The docs of older versions. No finding there is shown, so this saves time."
        )
