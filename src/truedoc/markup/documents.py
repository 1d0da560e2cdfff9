"""Text in, `Document` out. Each reader is imported when its first file comes."""

from __future__ import annotations

from truedoc.discovery.pages import page_at
from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Document
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.limits import require_within_limits
from truedoc.queries.project import Project, query
from truedoc.text import Fragment


@query
def documents(project: Project, path: str) -> tuple[Document, ...]:
    """A page's one document, or a module's docstrings; none for any other file. Raises `Unreadable`."""
    page = page_at(project, path)
    if page is None:
        return ()
    text = Fragment.of(project.read(path))
    if page.kind in ("text", "script"):
        require_within_limits([text])
    if page.kind == "script":
        builder = DocumentBuilder(page)
        builder.add(CodeBlock(text, None, text, "python", "script"))
        return (builder.build(text),)
    if page.kind == "module":
        from truedoc.markup.docstrings.reader import read_file
    elif page.kind == "notebook":
        from truedoc.markup.notebook import read_file
    elif page.dialect == "rst":
        from truedoc.markup.rst.reader import read_file
    else:
        from truedoc.markup.markdown.reader import read_file
    return read_file(project, page, text)
