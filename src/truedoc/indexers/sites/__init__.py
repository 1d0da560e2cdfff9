"""Finds the sites and the pages."""

from truedoc.config.patterns import matches
from truedoc.model.project import Project
from truedoc.model.sites import Page, Site


def all_sites(project: Project) -> tuple[Site, ...]:
    return ()


def checked_files(project: Project) -> tuple[str, ...]:
    return tuple(p for p in project.files() if page_at(project, p) and not matches(project.config.exclude, p))


def page_at(project: Project, path: str) -> Page | None:
    if path.endswith(".md"):
        return Page(path, "text", "github")
    if path.endswith(".rst"):
        return Page(path, "text", "rst")
    return Page(path, "notebook", "github") if path.endswith(".ipynb") else None
