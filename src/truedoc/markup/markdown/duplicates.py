"""Names that a Markdown page defines twice, so that one of the definitions is lost."""

from __future__ import annotations

import posixpath
from bisect import bisect_right

from truedoc.document.blocks import Heading
from truedoc.markup.markdown.events import Event
from truedoc.markup.markdown.links import target_at
from truedoc.markup.markdown.reading import Reading, normalised
from truedoc.markup.markdown.region import Region
from truedoc.text import Fragment
from truedoc.text.regex import regex

_DEFINITION = regex(r"(?m)^ {0,3}\[(?P<label>[^\[\]\n]++)\]:")
_USE = regex(r"\[([^\[\]]{1,200})\](?![:(])")
_LEAVES = ("Paragraph", "CodeBlock", "HtmlBlock", "Table")


def check_definitions(reading: Reading, region: Region, events: list[Event]) -> None:
    """Reports a link label or footnote that is used, and defined a second time as something else."""
    leaves = [(start, end) for kind, _, start, end in events if kind in _LEAVES]
    if reading.builder.templates:
        return  # Its branches may define a label each.
    first: dict[str, tuple[Fragment, str]] = {}
    used: set[str] | None = None
    for match in _DEFINITION.finditer(region.mask):
        index = bisect_right(leaves, (match.start("label"), len(region.mask)))
        if index and match.start("label") < leaves[index - 1][1]:
            continue
        label, line_end = region.text.group(match, "label"), region.line_end(match.end())
        is_footnote = label.text.startswith("^")
        meaning = region.text[match.end() : line_end] if is_footnote else target_at(region, match.end(), line_end)[0]
        earlier, earlier_meaning = first.setdefault(normalised(label.text), (label, meaning.text))
        if _differ(earlier_meaning, meaning.text):
            used = set(map(normalised, _USE.findall(region.mask))) if used is None else used
            if normalised(label.text) in used:
                _report_definition(reading, earlier, label)


def _differ(first: str, second: str) -> bool:
    """Whether two definitions lead to different pages. A page's path and its URL may well be the same."""
    places = [_place(first), _place(second)]
    if "" in places or places[0] == places[1]:
        return False
    names = {posixpath.splitext(posixpath.basename(each))[0] for each in places}
    return len(names) > 1 or ("://" in first) == ("://" in second)


def _place(target: str) -> str:
    """A target without its scheme and its anchor, unless it is only an anchor. Empty for the `#` of a comment."""
    address = target.strip().partition("#")[0] or target.strip().removeprefix("#")
    return address.removeprefix("https://").removeprefix("http://").removeprefix("www.").rstrip("/")


def _report_definition(reading: Reading, earlier: Fragment, label: Fragment) -> None:
    # CommonMark keeps the first definition. Python-Markdown, kramdown and Pandoc keep the last.
    kept = earlier if reading.flavour.is_commonmark else label
    what = "footnote" if label.text.startswith("^") else "link label"
    message = f"the {what} `{label.text}` is also defined on line {earlier.line}, and every use gets line {kept.line}"
    reading.fault("duplicate-label", label, message, "rename one of them and its uses, or remove it")


def check_heading_ids(reading: Reading) -> None:
    """Reports a heading with the explicit id of an earlier one of another title, to which no link can lead."""
    first: dict[str, Heading] = {}
    for block in reading.builder.blocks:
        # Of two tabs or branches of a template, only one shows.
        if isinstance(block, Heading) and block.explicit_id and block.parent is None and not reading.builder.templates:
            earlier = first.setdefault(block.explicit_id, block)
            if earlier.plain != block.plain:
                message = f"the heading on line {earlier.text.line} has the id `{block.explicit_id}` too"
                message += ", so no link leads here"
                reading.fault("duplicate-label", block.text, message, "give it another", anchor=block.explicit_id)
