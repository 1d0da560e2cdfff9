"""Underlined titles that people and napoleon take for sections, and numpydoc doesn't."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Fault
from truedoc.document.page import Site
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.rst.faults.repairs import needs_blank_line
from truedoc.markup.rst.lines import BLANK, is_rule, margin_of, span, split_lines
from truedoc.text import Fragment

_EXTENSIONS = ("numpydoc", "numpydoc.numpydoc")
_TITLES = frozenset(
    {"Attributes", "Examples", "Methods", "Notes", "Other Parameters", "Parameters", "Raises", "Receives"}
    | {"References", "Returns", "See Also", "Warnings", "Warns", "Yields"}
)
_OTHER_WORDS = {
    **dict.fromkeys(("Args", "Arguments", "Params"), "Parameters"),
    **dict.fromkeys(("Keyword Args", "Keyword Arguments"), "Other Parameters"),
    **{
        title.removesuffix("s"): title for title in ("Examples", "Notes", "References", "Returns", "Warnings", "Yields")
    },
}
_LOST = "so numpydoc doesn't read what follows as a section"


def numpydoc_faults(builder: DocumentBuilder, text: Fragment) -> Iterator[Fault]:
    """The titles whose sections are lost, where numpydoc renders the docstring. It leaves a module's as it is."""
    if not builder.owner or builder.owner.kind == "module" or not _is_read_by_numpydoc_alone(builder.page.site):
        return
    lines = split_lines(text.text)
    margin = margin_of(lines[1:])
    counts = Counter(line.content for line, below in pairwise(lines) if is_rule(below.content))
    faulty_lines = {each.text.line for each in builder.faults}
    for index, line in enumerate(lines[:-1]):
        below = lines[index + 1]
        if line.indent > margin or not is_rule(below.content) or line.content.title() not in (*_TITLES, *_OTHER_WORDS):
            continue
        title, rule = span(text, line, line), span(text, below, below)
        if faulty_lines.isdisjoint((title.line, rule.line)) and not _is_printed(builder, title):
            fault = _fault(title, rule, is_glued=index > 0 and lines[index - 1].indent != BLANK)
            if fault:
                # numpydoc refuses a docstring that has a section twice.
                yield replace(fault, replacement=None) if counts[line.content] > 1 else fault


def _is_read_by_numpydoc_alone(site: Site | None) -> bool:
    if site is None or site.is_dynamic("extensions") or site.extensions.keys().isdisjoint(_EXTENSIONS):
        return False
    has_napoleon = any("napoleon" in name for name in site.extensions)
    return not has_napoleon or site.settings.get("napoleon_numpy_docstring") is False


def _is_printed(builder: DocumentBuilder, title: Fragment) -> bool:
    return any(type(each) is CodeBlock and each.text.start <= title.start < each.text.end for each in builder.blocks)


def _fault(title: Fragment, rule: Fragment, *, is_glued: bool) -> Fault | None:
    if meant := _OTHER_WORDS.get(title.text.title()):
        if rule.text[0] not in "-=":
            return None  # It is a subtitle, which stays in the section above.
        message = f"numpydoc has no section `{title.text}`, so it leaves out what follows"
        return Fault("malformed-markup", title, message, f"write `{meant}`, with an underline as long")
    if rule.text[0] not in "-=":
        message = f"`{title.text}` is underlined with `{rule.text[0]}`, {_LOST}"
    elif len(rule) < len(title):
        message = f"the underline of `{title.text}` is too short, {_LOST}"
    elif is_glued:
        return needs_blank_line("malformed-markup", title, f"no blank line comes before `{title.text}`, {_LOST}")
    else:
        return None
    advice = f"underline it with {len(title)} hyphens"
    return Fault("malformed-markup", title, message, advice, "-" * len(title), is_safe=True, replaced=rule)
