"""Reads a piece of Markdown as a page of a given dialect."""

from truedoc.document.page import Page, Site
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.markdown.page import PageReading
from truedoc.text import Fragment, Source

MKDOCS_EXTENSIONS = [
    *("admonition", "attr_list", "footnotes", "md_in_html", "tables"),
    *("pymdownx.details", "pymdownx.snippets", "pymdownx.superfences", "pymdownx.tabbed"),
]
_GENERATORS = {"myst": "sphinx", "mdx": "docusaurus"}


def read_markdown(source, dialect="github", extensions=(), listed=()):
    """`extensions` are on beside the usual ones of MkDocs. `listed` are all that its settings name."""
    extensions = {name: {} for name in [*MKDOCS_EXTENSIONS, "macros", *extensions]} if dialect == "mkdocs" else {}
    extensions = {name: {} for name in listed} or extensions
    settings = {"markdown_extensions": listed} if listed else {}
    site = Site(_GENERATORS.get(dialect, dialect), "", "settings", settings, extensions=extensions)
    builder = DocumentBuilder(Page("page.md", "text", dialect, None if dialect == "github" else site))
    text = Fragment.of(Source("page.md", source))
    reading = PageReading(builder)
    reading.read_text(text, None, has_front_matter=True)
    reading.finish()
    return builder.build(text)


def texts(items, attribute="text"):
    return [getattr(item, attribute).text for item in items]
