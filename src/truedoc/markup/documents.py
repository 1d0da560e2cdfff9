"""Text in, `Document` out. Each reader is imported when its first file comes."""

from __future__ import annotations

from truedoc.discovery.pages import page_at
from truedoc.discovery.scripts import is_example_script
from truedoc.document.blocks import CodeBlock
from truedoc.document.languages import script_language
from truedoc.document.model import Document
from truedoc.document.page import Page
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.limits import require_within_limits
from truedoc.queries.project import Project, query
from truedoc.text import Fragment, Unreadable


@query
def documents(project: Project, path: str) -> tuple[Document, ...]:
    """A page's or a script's one document, or a module's docstrings; none for any other file. Raises `Unreadable`.

    A module that is also an example has both, the script last.
    """
    page = page_at(project, path)
    if page is None or page.kind == "script":
        return _as_script(project, path)
    read = read_as(project, page, Fragment.of(project.read(path)))
    return (*read, *_as_script(project, path)) if page.kind == "module" and is_example_script(project, path) else read


def read_as(project: Project, page: Page, text: Fragment) -> tuple[Document, ...]:
    """The documents of a page if it had this text, as it may have had in an earlier commit. Raises `Unreadable`."""
    if page.kind == "text":
        require_within_limits([text])
    if page.kind == "module":
        from truedoc.markup.docstrings.reader import read_file
    elif page.kind == "notebook":
        from truedoc.markup.notebook import read_file
    elif page.dialect == "rst":
        from truedoc.markup.rst.reader import read_file
    else:
        from truedoc.markup.markdown.reader import read_file
    return tuple(read_file(project, page, text))


def _as_script(project: Project, path: str) -> tuple[Document, ...]:
    language = script_language(path)
    if language is None:
        return ()
    text = Fragment.of(project.read(path))
    require_within_limits([text])
    builder = DocumentBuilder(Page(path, "script", "plain"))
    builder.add(CodeBlock(text, None, text, language, "script"))
    return (builder.build(text),)


def readable_documents(project: Project, path: str) -> tuple[Document, ...]:
    """The documents of a file. Empty where it can't be read."""
    try:
        return documents(project, path)
    except (Unreadable, RecursionError):
        return ()
