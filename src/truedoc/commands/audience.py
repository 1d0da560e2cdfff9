"""Whether a page's reader works in a checkout of this repository, or in a project of their own."""

from __future__ import annotations

import posixpath

from truedoc.commands.steps import Step, steps
from truedoc.context.role_signs.marks import is_for_agents, is_for_contributors, may_be_for_contributors
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query
from truedoc.text.paths import is_within


@query
def is_about_repository(project: Project, document: Document) -> bool:
    """Whether the page may well be for people who have a checkout. Otherwise it is a guide for users."""
    if not _is_for_agents_of_users(project, document.path):
        is_read_in_repository = document.page.site is None and document.owner is None
        if is_read_in_repository or may_be_for_contributors(document.path):
            return True
    return any(step.place.clones or step.place.is_certain for step in steps(project, document))


def why_in_checkout(project: Project, document: Document, step: Step) -> str | None:
    """What shows that a command is run in a checkout, apart from the paths that it names."""
    if step.place.has_other_checkout or _is_for_agents_of_users(project, document.path):
        return None
    if step.place.clones:
        return "the page has cloned this repository"
    if is_for_contributors(document.path):
        return "the page is for contributors"
    section = outline(project, document).section_at(step.script.code.start) if is_readme(document) else None
    # The title of a README names the project, whatever words it has.
    headings = [each.heading.plain for each in section.lineage() if each.parent] if section else []
    return "the section is for contributors" if any(map(may_be_for_contributors, headings)) else None


def is_readme(document: Document) -> bool:
    return posixpath.basename(document.path).lower().startswith("readme")


def _is_for_agents_of_users(project: Project, path: str) -> bool:
    """Whether it tells an agent how to use the project: `llms.txt`, or a skill that is published or installed."""
    if not is_for_agents(path):
        return False
    if posixpath.basename(path) in ("AGENTS.md", "CLAUDE.md", "GEMINI.md") and "skills/" not in path:
        return False
    return not is_for_contributors(path) or any(is_within(path, each.path) for each in packages(project))
