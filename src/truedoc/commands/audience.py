"""Whether a page's reader works in a checkout of this repository, or in a project of their own."""

from __future__ import annotations

import posixpath

from truedoc.commands.steps import Step, lead_in_of, section_of, steps
from truedoc.context.lexicon.roles import READERS_PROJECT, SCAFFOLD_FOLDER
from truedoc.context.role_signs.marks import is_for_agents, is_for_contributors, may_be_for_contributors
from truedoc.document.model import Document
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
    """What shows that a command is run in a checkout, apart from the paths that it names. None if nothing."""
    if step.place.has_other_checkout or _is_for_agents_of_users(project, document.path):
        return None
    if step.place.clones:
        return "the page has cloned this repository"
    if is_for_contributors(document.path):
        return "the page is for contributors"
    return "the section is for contributors" if is_in_contributors_section(project, document, step) else None


def is_in_contributors_section(project: Project, document: Document, step: Step) -> bool:
    """Whether a command stands in a README, under a heading such as "Development"."""
    section = section_of(project, document, step) if is_readme(document) else None
    # The title of a README names the project, whatever words it has.
    headings = [each.heading.plain for each in section.lineage() if each.parent] if section else []
    return any(map(may_be_for_contributors, headings))


def is_in_readers_project(project: Project, document: Document, step: Step) -> bool:
    """Whether the heading or the paragraph above a command says that it runs in the reader's project.

    That doesn't count where something else shows that the reader is in this repository.
    """
    if step.place.is_certain or why_in_checkout(project, document, step):
        return False
    section = section_of(project, document, step)
    texts = (section.heading.plain if section else "", lead_in_of(project, document, step))
    return any(map(READERS_PROJECT.search, texts))


def is_readme(document: Document) -> bool:
    return posixpath.basename(document.path).lower().startswith("readme")


def _is_for_agents_of_users(project: Project, path: str) -> bool:
    """Whether it tells an agent how to use the project: `llms.txt`, a published or installed skill, a template."""
    if not is_for_agents(path):
        return False
    if SCAFFOLD_FOLDER.search(path):
        return True
    if posixpath.basename(path) in ("AGENTS.md", "CLAUDE.md", "GEMINI.md") and "skills/" not in path:
        return False
    return not is_for_contributors(path) or any(is_within(path, each.path) for each in packages(project))
