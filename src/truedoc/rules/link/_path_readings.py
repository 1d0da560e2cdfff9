"""What else a path in prose may be, if it is no file of the repository."""

from __future__ import annotations

import posixpath
import re
from itertools import islice

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.queries.project import Project, query, stored_query
from truedoc.references.path_mentions import PathMention
from truedoc.sites.links import resolve_link
from truedoc.sites.repository_urls import own_repositories
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import matches_in_core

_CLONE = regex(r"git clone\b.{0,200}?(?:github|gitlab|gitee)\.com[/:]([\w.-]+/[\w-]+)")
_BEFORE_AN_OUTPUT = regex(
    r"(?:[^-=]>|\b(?:touch|mkdir|tee|cp|mv|wget|curl|vim?|nano|open)\b.*| -o| --out[\w-]*|%%writefile)"
    r"[ =\"']*(?:\./)?$"
)
_LONGEST_COMMAND = 250
_MOST_USES_READ = 20
"""So that a long page stays quick."""


def other_reading(project: Project, document: Document, mention: PathMention) -> str | None:
    """What the page's links and commands show the path to be."""
    if mention.link and not isinstance(resolve_link(project, document, mention.link), Found):
        return "it is the text of a link that leads elsewhere"
    if _is_written_by_a_command(project, document, mention.text.text.removeprefix("./").rstrip("/")):
        return "a command on the page creates it"
    clone = _first_foreign_clone(project, document)
    return "it may lie in what the page clones" if clone is not None and clone < mention.text.start else None


def why_only_a_label(project: Project, document: Document, mention: PathMention) -> str | None:
    """Why nobody looks for the path: it is the text of a link that takes them to the file."""
    answer = resolve_link(project, document, mention.link) if mention.link else None
    name = posixpath.basename(mention.text.text.rstrip("/"))
    if isinstance(answer, Found) and posixpath.basename(answer.value.path) == name:
        return "it is only the text of a link, which leads to the file"
    return None


@stored_query
def is_named_by_code(project: Project, path: str) -> bool:
    """Whether a data file's name or path is a string in the code, which then deals with the user's file."""
    name = posixpath.basename(path)
    stem, suffix = posixpath.splitext(name)
    if suffix in {"", ".py", ".sh", ".md", ".rst"} or not re.fullmatch(r"[\w-]+", stem):
        return False
    before_path = "[\"'/]" if "/" in path else "[\"']"
    is_whole = rf"(?:(?<=[\"']{re.escape(name)})|(?<={before_path}{re.escape(path)}))"
    return any(matches_in_core(project, stem, rf"{re.escape(name)}{is_whole}[\"']"))


@query
def _is_written_by_a_command(project: Project, document: Document, path: str) -> bool:
    """Whether code on the page has the path after `>`, `touch`, `--output` or the like."""
    pieces = [block.code for block in document.code_blocks] + [code.text for code in document.inline_code]
    uses = (match for piece in pieces if path in piece.text for match in re.finditer(re.escape(path), piece.text))
    for use in islice(uses, _MOST_USES_READ):
        before = use.string[max(0, use.start() - _LONGEST_COMMAND) : use.start()].rpartition("\n")[2]
        if _BEFORE_AN_OUTPUT.search(before):
            return True
    return False


@query
def _first_foreign_clone(project: Project, document: Document) -> int | None:
    """Where the page first clones another repository, unless it clones this one too."""
    clones = list(_CLONE.finditer(document.text.text))
    if clones and not any(clone[1].lower() in own_repositories(project) for clone in clones):
        return document.text.offset(clones[0].start())
    return None
