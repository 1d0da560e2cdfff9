"""cmark-gfm, with which GitHub renders Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator

import cmarkgfm
from cmarkgfm.cmark import Options

from rendering.markdown_leaks import complaints_of
from rendering.model import Complaint, Renderer
from truedoc.document.page import Page
from truedoc.queries.project import Project
from truedoc.sites.assembly import including_pages

# GitHub makes its alerts of the rendered HTML, and mathematics too.
_ALERT = re.compile(r"(?i)(?<=<blockquote>\n<p>)\[!(?:note|tip|important|warning|caution)\](?=\n|<br|</p>\n<(?!/))")
_MATHEMATICS = re.compile(r"\$\$[^$]+\$\$")


def complaints(project: Project, page: Page) -> Iterator[Complaint]:
    if not including_pages(project, page.path):  # What a site includes is written for that site.
        yield from complaints_of(_render, project.read(page.path).text)


def _render(text: str) -> str:
    page = cmarkgfm.github_flavored_markdown_to_html(text, Options.CMARK_OPT_UNSAFE | Options.CMARK_OPT_FOOTNOTES)
    return _MATHEMATICS.sub("", _ALERT.sub(_unless_nested, page))


def _unless_nested(alert: re.Match[str]) -> str:
    before = alert.string[: alert.start()]
    return alert[0] if before.count("<li>") > before.count("</li>") else ""


def _is_read_on_github(page: Page) -> bool:
    """Whether it is a top-level page, one of `.github` or a README. Any other may be written for some site."""
    is_placed = "/" not in page.path or page.path.startswith(".github/") or "/readme." in page.path.lower()
    return page.dialect == "github" and page.site is None and is_placed


RENDERER = Renderer(_is_read_on_github, complaints, other_rules=("undefined-label",))
