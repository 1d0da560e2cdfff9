"""What a build leaves out under a condition: Liquid's and Jinja's `{% if %}`, and Sphinx's `only` and `ifconfig`."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass

from truedoc.document.blocks import Block, Directive
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_TAG = regex(r"(?s)\{%[-+]?\s*+(if|unless|elsif|elif|else|endif|endunless|for|endfor|case|endcase)\b(.*?)[-+]?%\}")
_LITERALS = {"true": True, "false": False, "nil": False, "null": False, "none": False}
_VARIABLE = regex(r"(site|page)\.([\w-]+)")
# Jekyll sets these by itself, or a plugin of GitHub Pages does.
_SET_BY_BUILD = frozenset(
    {"categories", "collection", "collections", "content", "data", "date", "dir", "documents", "excerpt", "github"}
    | {"html_pages", "id", "name", "next", "pages", "path", "posts", "previous", "static_files", "tags", "time", "url"}
)
_OF_BUILDERS = regex(
    r"(?:[\s()]|(?:not|and|or|(?:builder_|format_)?(?:(?:dir|single)?html|latex|epub|man|text|texinfo))\b)*+"
)


@dataclass(slots=True)
class _OpenTag:
    """An `if`, or another tag that may hold an `else`, whose end hasn't been reached."""

    is_decided: bool = False
    """One of its branches so far is surely taken, so the later ones are not."""
    off_since: int | None = None
    """Where its current branch starts, if that is left out."""


def why_maybe_left_out(block: Block | None) -> str | None:
    """The condition around a block that no usual build may meet, as in `.. only:: internal`."""
    for holder in (block, *block.ancestors()) if block else ():
        if isinstance(holder, Directive) and holder.name in ("only", "ifconfig") and holder.argument:
            condition = holder.argument.text.strip()
            if not _OF_BUILDERS.fullmatch(condition):
                return f"it is shown only under the condition `{condition}`"
    return None


def is_left_out_by_template(project: Project, document: Document, offset: int) -> bool:
    """Whether an offset of the page lies in a branch such as that of `{% if false %}`."""
    edges = _edges_of_left_out(project, document) if document.templates else []
    return bisect_right(edges, offset) % 2 == 1


@query
def _edges_of_left_out(project: Project, document: Document) -> list[int]:
    """The start and the end of each outermost branch that is left out, in order."""
    spans: list[tuple[int, int]] = []
    open_tags: list[_OpenTag] = []
    for template in document.templates:
        tag = _TAG.fullmatch(template.text)
        if tag is None:
            continue
        name, condition = tag[1], tag[2].strip()
        if name in ("if", "unless", "for", "case"):
            open_tags.append(_OpenTag())
        if not open_tags:
            continue
        current = open_tags[-1]
        if current.off_since is not None:
            while spans and spans[-1][0] > current.off_since:
                spans.pop()
            spans.append((current.off_since, template.start))
        if name.startswith("end"):
            open_tags.pop()
            continue
        is_taken = False if current.is_decided else _is_taken(document, name, condition)
        current.off_since = template.end if is_taken is False else None
        current.is_decided |= is_taken is True
    return [edge for span in spans for edge in span]


def _is_taken(document: Document, tag: str, condition: str) -> bool | None:
    """Whether the branch after a tag is taken, once it is reached. None where that can't be told."""
    value = _value_of(document, condition) if tag in ("if", "unless", "elsif", "elif") else None
    return not value if tag == "unless" and value is not None else value


def _value_of(document: Document, condition: str) -> bool | None:
    """The truth of a literal, or on a Jekyll page of a bare variable such as `site.beta`. None for anything else."""
    if condition.lower() in _LITERALS:
        return _LITERALS[condition.lower()]
    site, variable = document.page.site, _VARIABLE.fullmatch(condition)
    if site is None or variable is None or document.page.dialect != "jekyll":
        return None
    owner, key = variable.groups()
    values = site.settings if owner == "site" else document.front_matter or {}
    if key in values:
        return values[key] is not False and values[key] is not None
    # Collections and `defaults` set further variables, and name them in the settings.
    may_be_set = key in _SET_BY_BUILD or key in str(site.settings) or site.is_dynamic(key)
    return None if may_be_set else False
