"""The text that an include pulls in."""

from __future__ import annotations

import re
from typing import NamedTuple

from truedoc.discovery.sites import is_built
from truedoc.document.claims import Include
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project
from truedoc.sites.assembly import including_pages
from truedoc.sites.include_paths import locate_include
from truedoc.text import Fragment, Location
from truedoc.text.plurals import noun_for
from truedoc.text.regex import regex

_SECTION = regex(r"(?m)^.*?(?<![;-])-+8<-+[ \t]+\[[ \t]*(start|end)[ \t]*:[ \t]*([\w-]+)[ \t]*\].*\n?")
_REGION = regex(r"(?im)^[^\w\n]*+(?:pragma )?(end ?)?region ([\w*-]+)[^\w\n]*+$\n?")
_ANCHOR = regex(r"(?m)^.*?ANCHOR(_END)?:[ \t]*([\w-]+).*\n?")
_LINE_RANGE = regex(r"\s*(\d{0,9})\s*(?:([-:])\s*(\d{0,9}))?\s*")
_DEFINITION = regex(r"(?m)^[ \t]*(?:async[ \t]+)?(?:def|class)[ \t]+(\w+)")


class BadOption(NamedTuple):
    """The file is there, but not the part of it that an option names."""

    option: Fragment
    missing: Missing


def included_file(project: Project, document: Document, include: Include) -> Lookup[str]:
    """The file that an include names, from its own page or from any page that includes that one."""
    page = document.page
    answer = locate_include(project, page, page.path, include)
    if not isinstance(answer, Missing) or page.site is None:
        return answer
    if document.owner and not include.target.text.startswith("/"):
        return Unknown("the path is from whichever page shows this docstring")
    for host in including_pages(project, page.path):
        if not isinstance(hosted := locate_include(project, page, host, include), Missing):
            return hosted
    if generator_of(page.site).includes_start_at_host and not document.owner and not is_built(page.site, page.path):
        return Unknown("the site doesn't build this file by itself")
    return answer


def included_text(project: Project, document: Document, include: Include) -> Lookup[Fragment] | BadOption:
    """The part of the file that the include's options select. It keeps its place in that file."""
    path = included_file(project, document, include)
    if not isinstance(path, Found):
        return path
    source = project.source(path.value)
    if source is None:
        return Unknown(f"{path.value} can't be read")
    text = Fragment.of(source)
    for name, select in _SELECTORS:
        option = include.options.get(name)
        if option is None or not option.text:
            continue
        part = select(text, _marker(option, document), name, include)
        if isinstance(part, Missing):
            return BadOption(option, part)
        if isinstance(part, Unknown):
            return part
        text = part
    return Found(text.sub(_SECTION, "") if include.form == "snippet" and "8<" in text.text else text)


def _marker(option: Fragment, document: Document) -> str:
    """The text that an option such as `start-after` looks for. MyST reads it as YAML, and so drops its quotes."""
    text = option.text
    is_quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    return text[1:-1] if is_quoted and document.page.dialect != "rst" else text


def _parts_of(text: Fragment) -> Namespace:
    """The markers, sections, lines and objects of an included file, which is read as it lies."""
    return Namespace(open_to=None, where=Location.of_line(text.source.path, text.line))


def _by_marker(text: Fragment, marker: str, option: str, include: Include) -> Fragment | Missing | Unknown:
    """The text after or before a marker, as the option `start-after`, `end-before` or one of their kin asks."""
    at = text.text.find(marker)
    if at < 0:
        if "\\" in marker:
            return Unknown("the marker holds escapes")
        lines = tuple(dict.fromkeys(line.strip() for line in text.text.split("\n")))
        place = " in the part that the other options select" if marker in text.source.text else ""
        return _parts_of(text).lacks(marker, f"`{text.source.path}` has no `{marker}`{place}", lines)
    start, end = at, at + len(marker)
    if include.form == "literalinclude":
        start, end = text.text.rfind("\n", 0, at) + 1, text.text.find("\n", end) + 1 or len(text)
    edge = end if option in {"start", "start-after", "end-at"} else start
    return text[edge:] if option.startswith("start") else text[:edge]


def _by_section(text: Fragment, name: str, option: str, include: Include) -> Fragment | Missing:
    """The lines between the markers `[start:name]` and `[end:name]` of a snippet."""
    marks = list(_SECTION.finditer(text.text)) if "8<" in text.text else []
    start = next((mark.end() for mark in marks if mark.groups() == ("start", name)), None)
    if start is None:
        names = tuple(mark[2] for mark in marks)
        return _parts_of(text).lacks(name, f"`{text.source.path}` has no section `{name}`", names)
    return text[start : next((mark.start() for mark in marks if mark.groups() == ("end", name)), None)]


def _by_region(text: Fragment, name: str, option: str, include: Include) -> Fragment | Missing | Unknown:
    """The lines between the comments `region name` and `endregion name`."""
    marks = list(_REGION.finditer(text.text))
    start = next((mark.end() for mark in marks if not mark[1] and mark[2] == name), None)
    if start is not None:
        end = next((mark.start() for mark in marks if mark[1] and mark[2] == name and mark.start() >= start), None)
        return text[start:end].dedent()
    if include.form == "include" and skeleton(name) in skeleton(text.text):
        return Unknown(f"`{name}` may name a heading")
    names = tuple(mark[2] for mark in marks if not mark[1])
    return _parts_of(text).lacks(name, f"`{text.source.path}` has no region `{name}`", names)


def _by_anchor(text: Fragment, name: str, option: str, include: Include) -> Fragment | Missing:
    """The lines between the comments `ANCHOR: name` and `ANCHOR_END: name`."""
    marks = list(_ANCHOR.finditer(text.text))
    start = next((mark.end() for mark in marks if not mark[1] and mark[2] == name), None)
    if start is None:
        names = tuple(mark[2] for mark in marks if not mark[1])
        return _parts_of(text).lacks(name, f"`{text.source.path}` has no anchor `{name}`", names)
    return text[start : next((mark.start() for mark in marks if mark[1] and mark[2] == name), None)]


def _by_lines(text: Fragment, ranges: str, option: str, include: Include) -> Fragment | Missing | Unknown:
    """The lines that ranges such as `1-3,7` select."""
    lines = text.lines(keep_ends=True)
    chosen = [text[:0]]
    for part in ranges.split(","):
        match = _LINE_RANGE.fullmatch(part)
        if match is None:
            return Unknown(f"`{ranges}` is no plain range of lines")
        first = max(1, int(match[1] or 1))
        last = first
        if match[3]:
            last = int(match[3])
        elif match[2] or include.form == "snippet":
            last = len(lines)
        # Sphinx warns of any line past the end; snippets clamp the range.
        beyond = max(first, last) if include.form == "literalinclude" else first
        if beyond > len(lines):
            whole = f"`{text.source.path}`" if len(text) == len(text.source.text) else "the selected part"
            count = f"{len(lines)} {noun_for(len(lines), 'line')}"
            return _parts_of(text).lacks(ranges, f"{whole} has {count}, so there is no line {beyond}")
        chosen += lines[first - 1 : last]
    return Fragment.join(chosen)


def _by_object(text: Fragment, name: str, option: str, include: Include) -> Fragment | Missing:
    """The source of the function or class with a dotted name."""
    for part in name.split("."):
        found = list(_DEFINITION.finditer(text.text))
        match = next((match for match in found if match[1] == part), None)
        if match is None:
            names = tuple(name.replace(part, each[1]) for each in found)
            return _parts_of(text).lacks(name, f"`{text.source.path}` defines no `{name}`", names)
        indent = len(match[0]) - len(match[0].lstrip())
        after = re.compile(rf"(?m)^[ \t]{{0,{indent}}}[^\s)\]#]").search(text.text, match.end())
        text = text[match.start() : after.start() if after else None]
    return text


_SELECTORS = (
    ("pyobject", _by_object),
    ("section", _by_section),
    ("region", _by_region),
    ("anchor", _by_anchor),
    ("start-after", _by_marker),
    ("start-at", _by_marker),
    ("end-before", _by_marker),
    ("end-at", _by_marker),
    ("start", _by_marker),
    ("end", _by_marker),
    ("lines", _by_lines),
)
