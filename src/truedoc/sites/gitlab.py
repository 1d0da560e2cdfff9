"""Where GitLab shows a repository's pages otherwise than GitHub does."""

from __future__ import annotations

import re
from collections.abc import Sequence

from truedoc.document.defined import Title
from truedoc.generators.base import slugs
from truedoc.packaging.own import distributions
from truedoc.queries.project import Project, stored_query
from truedoc.text.regex import regex

_OWN_FILES = (".gitlab-ci.yml", ".gitlab")
_ROUTE = regex(
    r"(?:^|/)-/|^/?uploads/[\da-f]{32}/|(?:^|/)badges/.+\.svg$"
    r"|^(?:\.\./|/)*+(?:issues|merge_requests|wikis|pipelines|tags|releases|commits)(?:/|$)"
)


@stored_query
def is_on_gitlab(project: Project) -> bool:
    """Whether the files show that GitLab hosts the repository. A remote doesn't count, since a copy may lack it."""
    # A project on GitHub may run a pipeline on GitLab too.
    if any(map(project.kind, _OWN_FILES)) and not project.kind(".github"):
        return True
    stated = (url for each in distributions(project)[:1] for url in each.urls.values())
    urls = [project.config.repository] if project.config.repository else stated
    return any("//gitlab." in url for url in urls)


def is_part_of_gitlab(project: Project, path: str) -> bool:
    """Whether a link leads to what GitLab serves beside the files, such as `-/issues`, an upload or a badge."""
    names_a_source = path.endswith((".md", ".rst")) and "-/" not in path
    return not names_a_source and _ROUTE.search(path) is not None and is_on_gitlab(project)


def gitlab_ids(titles: Sequence[Title]) -> set[str]:
    """The ids that older releases of GitLab give headings: `Pay & go` is `pay-go`, and `2024` is `anchor-2024`."""
    return slugs.heading_ids(titles, _slug)


def _slug(title: str) -> str:
    slug = re.sub(r"-+", "-", slugs.github(title))
    return f"anchor-{slug}" if slug.isdigit() else slug
