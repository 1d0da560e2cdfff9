"""The places where pages show a script, in the syntax of any site: `{* ../src/till.py *}`, `--8<-- "till.py"`."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.discovery.checked import older_pages, text_pages
from truedoc.document.model import Document
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, ask_each, query, stored_query
from truedoc.syntax.values import repository_path
from truedoc.text.paths import folders_above
from truedoc.text.regex import regex

# A line that opens as a tag or a directive does, and no sentence, link or list item.
_TAG = regex(
    r"""(?m)^[ \t]*+(?:\{[*!%{]|--8<--|<<<|(?:\.\. |```+\{|:::+\{)[\w-]*include"""
    r"""|[`~]{3}\w* .{0,200}?(?:file|path|include)=)"""
    r"""[^\n]{0,200}?([\w./-]{1,300}+)(?:(?<=\.py)|(?<=\.sh)|(?<=\.yaml)|(?<=\.yml))"""
)


def is_shown_on_a_page(project: Project, path: str) -> bool:
    return path in _by_file(project)


def showings(project: Project, path: str) -> Iterator[tuple[Document, int]]:
    """Each page that shows a file, with the offset at which it does. A page is parsed when its turn comes."""
    for page, offset in _by_file(project).get(path, ()):
        read = readable_documents(project, page)
        yield from ((document, offset) for document in read if document.page.kind == "text")


@query
def _by_file(project: Project) -> dict[str, list[tuple[str, int]]]:
    found: dict[str, list[tuple[str, int]]] = {}
    # A script that only older pages show takes their role.
    pages = [*text_pages(project), *sorted(older_pages(project))]
    for page, shown in ask_each(project, files_shown_on, pages).items():
        for path, offset in shown:
            found.setdefault(path, []).append((page, offset))
    return found


@stored_query
def files_shown_on(project: Project, page: str) -> tuple[tuple[str, int], ...]:
    """The scripts that a page's tags name, each with its offset. A path may start at any folder above the page."""
    source = project.source(page)
    if source is None or not any(suffix in source.text for suffix in (".py", ".sh", ".yaml", ".yml")):
        return ()
    folders = folders_above(posixpath.dirname(page))
    found = []
    for tag in _TAG.finditer(source.text):
        paths = (repository_path(folder, tag[1].lstrip("/")) for folder in folders)
        if path := next((each for each in paths if each and project.kind(each) == "file"), None):
            found.append((path, tag.start(1)))
    return tuple(found)
