"""Which files of its folder a site builds, and under which names."""

from __future__ import annotations

import posixpath
import re

from truedoc.config.patterns import verdict
from truedoc.document.page import Site
from truedoc.generators.base.files import as_folder
from truedoc.generators.base.model import FrontMatter
from truedoc.generators.mkdocs.blog import blog_with_post
from truedoc.generators.mkdocs.languages import languages_of
from truedoc.queries.project import Project
from truedoc.syntax.values import strings
from truedoc.text.paths import matches_glob, relative_to


def is_excluded(site: Site, path: str) -> bool:
    inner = relative_to(path, site.root)
    globs = tuple(glob.replace("*", "**") for glob in strings(site.extensions.get("exclude", {}).get("glob")))
    return bool(verdict(site.excluded, inner)) or matches_glob(globs, inner) or is_draft(site, path)


def is_draft(site: Site, path: str) -> bool:
    """Whether `draft_docs` keeps a file to the preview."""
    stated = site.settings.get("draft_docs")
    return isinstance(stated, str) and bool(verdict(tuple(stated.split("\n")), relative_to(path, site.root)))


def is_beside_index(project: Project, path: str) -> bool:
    """Whether it is a README whose place an index page takes."""
    folder, name = posixpath.split(path)
    return name == "README.md" and project.kind(posixpath.join(folder, "index.md")) == "file"


def built_paths(site: Site, path: str, front_matter: FrontMatter) -> list[str]:
    """A page's file in the built site. There is none for a blog's draft, or where a post's address isn't known."""
    inner: str | None = relative_to(path, site.root)
    if inner and (languages := languages_of(site)):
        inner = languages.served_as(inner)
    if inner and (blog := blog_with_post(site, inner)):
        stated = front_matter(path)
        inner = None if blog.is_draft(stated) else blog.moved_post(inner, stated)
    return [built_name(site, inner)] if inner else []


def built_name(site: Site, inner: str) -> str:
    """The file that a source becomes, given its path from the site's folder."""
    stem = re.sub(r"(?<![^/])README$", "index", posixpath.splitext(inner)[0])
    return f"{stem}.html" if site.settings.get("use_directory_urls") is False else as_folder(stem)


def copied_name(site: Site, inner: str) -> str:
    """Where a file that is no page is copied: the media of posts move up into their blog's folder."""
    blog = blog_with_post(site, inner)
    return blog.folder + inner.removeprefix(blog.posts) if blog else inner
