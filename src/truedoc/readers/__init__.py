"""Text in, `Document` out. Each reader is imported when its first file comes."""

from __future__ import annotations

import importlib

from truedoc.model.blocks import CodeBlock
from truedoc.model.document import Document
from truedoc.model.project import Project
from truedoc.model.sites import page_at
from truedoc.readers.builder import DocumentBuilder
from truedoc.readers.limits import require_within_limits
from truedoc.text import Fragment


def documents(project: Project, path: str) -> tuple[Document, ...]:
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
    kind = {"module": "docstrings", "notebook": "notebook"}.get(page.kind)
    reader = importlib.import_module(f"truedoc.readers.{kind or ('rst' if page.dialect == 'rst' else 'markdown')}")
    read: tuple[Document, ...] = reader.read_file(project, page, text)
    return read
