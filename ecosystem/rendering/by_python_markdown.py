"""Python-Markdown, with the extensions of each MkDocs site."""

from __future__ import annotations

import html
import importlib.util
import re
from collections.abc import Iterator
from typing import Any
from unittest import mock
from xml.etree.ElementTree import Element

import markdown

from rendering.markdown_leaks import complaints_of
from rendering.model import Complaint, Renderer
from truedoc.document.page import Page, Site
from truedoc.queries.project import Project

_ALWAYS_ON = ("fenced_code", "tables", "toc")
_READ_FILES = ("pymdownx.b64", "pymdownx.snippets")
_FENCE_OPTIONS = re.compile(r"(?m)(?<=```)\w+ +[\w-].*$")
_INCLUDED = re.compile(r"(?m)^([ \t]*)(?:-+8<-+.*|::: [\w.]+(?:\n+\1[ \t]+\S.*)*)$")


def complaints(project: Project, page: Page) -> Iterator[Complaint]:
    assert page.site is not None
    extensions = _extensions(page.site)
    converter = markdown.Markdown(extensions=list(extensions), extension_configs=extensions)
    text = _INCLUDED.sub(_stand_in, project.read(page.path).text)
    if page.site.settings.get("hooks") or "exec" in project.read(page.site.config).text:
        text = _FENCE_OPTIONS.sub("", text)  # What isn't run may read them.
    with mock.patch("pymdownx.highlight.Highlight.highlight", _plain_code):
        yield from complaints_of(converter.convert, text)


def _stand_in(included: re.Match[str]) -> str:
    """Plain text in place of a snippet or an API entry, on as many lines."""
    return f"{included[1]}Included text." + "\n" * included[0].count("\n")


def _extensions(site: Site) -> dict[str, dict[str, Any]]:
    """Those of a site's extensions that come with Python-Markdown or PyMdown, with the options that are plain values.

    Any other name, and an option that names a function, could lead into the project's own code.
    """
    chosen: dict[str, dict[str, Any]] = {}
    for name, options in ({name: {} for name in _ALWAYS_ON} | site.extensions).items():
        module = name if name.startswith(("pymdownx.", "markdown.extensions.")) else f"markdown.extensions.{name}"
        if module not in _READ_FILES and _is_installed(module):
            chosen[module] = {key: value for key, value in options.items() if isinstance(value, bool | int)}
    return chosen


def _is_installed(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except ModuleNotFoundError:
        return False


def _plain_code(self: object, src: str, *args: object, inline: bool = False, **options: object) -> str | Element:
    """Stands in for Pygments, which would take most of the time."""
    if not inline:
        return f"<pre><code>{html.escape(src)}</code></pre>"
    code = Element("code")
    code.text = markdown.util.AtomicString(src)
    return code


RENDERER = Renderer(
    lambda page: page.dialect == "mkdocs" and page.site is not None, complaints, other_rules=("undefined-label",)
)
