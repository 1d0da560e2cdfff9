"""Finds the Markdown that a renderer leaves in its HTML, and the lists that it shows otherwise than they are written.

HTML has no line numbers. So a leak is traced back by its words, and each list item is tagged before it is rendered.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rendering.model import Complaint, lines_around

_FRONT_MATTER = re.compile(r"(?s)\A---\n.*?\n---(?=\n)")
_ITEM = re.compile(
    r"(?P<indent>[ \t]*)(?:[-*+]|(?P<number>\d{1,3})\.) +(?=[\w\"(]|[^\0-\x7f]|\*\*?\w|`[^`]|\[[^\]]{2}|\*\*[\[`])"
)
_TAG = re.compile("\ue000(\\d+)\ue001 ")
_MYST_FENCE = re.compile(r" *`{3,}\{[a-z-]{4,}\}")
_ESCAPED = re.compile(r"\\`[^`\n]*\\`|\\[*\[\]]")
_WORD = re.compile(r"\w+")
_CODE = "\x01"
_VERBATIM = ("pre", "code", "script", "style", "kbd", "textarea", "svg")
_INLINE = ("a", "b", "del", "em", "i", "img", "span", "strong", "sub", "sup")
_LEAKS = {
    "fence": re.compile(r"```|~~~"),
    "backtick": re.compile(r"(?<!`)``?(?!`)"),
    "link": re.compile(r"\] ?\((?:https?:|#[a-z]|[\w./-]+\.\w)|\)\[https?:|\]\[https?:"),
    "link definition": re.compile(r"^\[[^\]^]+\]: +\S"),
    "footnote": re.compile(r"\[\^\w+\]"),
    "bold": re.compile(r"\*\* ?\w[^*\n]*\*\*"),
    "heading": re.compile(r"^ *#{2,6} ?\w"),
    "table": re.compile(r"^ *\|? *:?-{3,}:? *\||^ *\|.*\|.*\| *$"),
    "admonition": re.compile(r'^ *(?:!!!|\?\?\?\+?|///|:::) ?\{?\w+(?:[ }]|$)|^ *=== "'),
    "alert": re.compile(r"(?i)(?:\[ ?! ?|!\[)(?:note|tip|info|important|warn|caution|danger)\w*"),
    "role": re.compile(rf"(?:\{{[\w:+-]+\}}|(?<!\w):[\w:+-]+:){_CODE}"),
    "directive": re.compile(r"^\.\. [\w:-]+::|^\([\w-]+\)=$"),
    "conflict marker": re.compile(r"^<{7} "),
}


class _Item(NamedTuple):
    line: int
    indent: int
    number: int | None


def complaints_of(render: Callable[[str], str], text: str) -> Iterator[Complaint]:
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    lines = text.split("\n")
    items: list[_Item] = []
    tagged = list(lines)
    for number, line in enumerate(lines, 1):
        if item := _ITEM.match(line):
            items.append(_Item(number, len(item["indent"].expandtabs(4)), item["number"] and int(item["number"])))
            tagged[number - 1] = f"{item[0]}\ue000{number}\ue001 {line[item.end() :]}"
    page = LexborHTMLParser(render(_ESCAPED.sub("·", "\n".join(tagged))))
    if page.body is not None:
        leaks = [*_leaks(_shown_as_text(page.body), lines), *_fences_in_code(page, lines)]
        leaks += [*_directives_as_code(page, lines), *_spoiled_links(page, lines), *_dropped_cells(page, lines)]
        yield from _one_for_each_slip([*leaks, *_lists(page, items, lines)], len(lines))


def _one_for_each_slip(leaks: list[Complaint], length: int) -> Iterator[Complaint]:
    """The first leak of a kind in each block or list. A fence may put all of its page out of step."""
    seen = set()
    for leak in sorted(leaks, key=lambda each: each.line):
        is_fence = leak.kind.startswith("fence")
        key = "fence" if is_fence else (leak.kind, leak.lines[0])
        if key not in seen:
            yield leak._replace(lines=(1, length)) if is_fence else leak
        seen.add(key)


def _shown_as_text(node: LexborNode) -> str:
    """A node's text, with a mark in place of code, and each block on lines of its own."""
    if node.tag == "-text":
        return node.text()
    if node.tag in _VERBATIM or "arithmatex" in (node.attributes.get("class") or ""):
        return _CODE
    inside = "".join(_shown_as_text(each) for each in node.iter(include_text=True) if each.tag != "-comment")
    return inside if node.tag in _INLINE else f"\n{inside}\n"


def _leaks(shown: str, lines: list[str]) -> Iterator[Complaint]:
    taken: set[int] = set()
    for line in shown.split("\n"):
        plain = _TAG.sub("", line)
        if (tag := _TAG.search(line)) and line[: tag.start()].strip():
            yield _leak("list item", int(tag[1]), lines, plain)
        for kind, pattern in _LEAKS.items():
            if match := pattern.search(plain):
                number = _source_line(match[0].strip(f" {_CODE}"), plain, lines, taken)
                taken.add(number)
                yield _leak(kind, number, lines, plain[max(0, match.start() - 40) : match.end() + 60])
                break


def _leak(kind: str, number: int, lines: list[str], detail: str) -> Complaint:
    return Complaint("leak", kind, number, lines_around(lines, number), detail.replace(_CODE, "‹code›")[:120])


def _source_line(leaked: str, shown: str, lines: list[str], taken: set[int]) -> int:
    """The line that holds a leak and shares most words with the text around it. Of equals, the first that is free."""
    words = set(_WORD.findall(shown))
    holding = [number for number, line in enumerate(lines, 1) if leaked in line] or range(1, len(lines) + 1)
    return max(holding, key=lambda each: (len(words & set(_WORD.findall(lines[each - 1]))), each not in taken))


def _fences_in_code(page: LexborHTMLParser, lines: list[str]) -> Iterator[Complaint]:
    """The blocks of code that show an opening fence without its end, and the fences that became inline code."""
    for code in page.css("code, pre"):
        text = _TAG.sub("", code.text())
        fences = re.findall(r"(?m)^ *```.*", text) if code.tag == "pre" else []
        if fences and fences[-1].strip("` "):
            before = text[: text.rfind(fences[-1])].rstrip().rpartition("\n")[2]
            number = _source_line(before.strip(), before, lines, set())
            yield Complaint("leak", "fence in code", number, (number - text.count("\n"), number + 2), before[:120])
        elif code.tag == "code" and code.parent.tag != "pre" and "\n" in text:
            label, _, rest = text.partition("\n")
            openers = [n for n, line in enumerate(lines[:-1], 1) if line.strip(" >") in (f"```{label}", f"``` {label}")]
            if found := [n for n in openers if lines[n].strip(" >") == rest.partition("\n")[0].strip()]:
                yield _leak("fence as inline code", found[0], lines, label)


def _directives_as_code(page: LexborHTMLParser, lines: list[str]) -> Iterator[Complaint]:
    openings = {_TAG.sub("", code.text()).strip().partition("\n")[0] for code in page.css("pre")}
    for number, line in enumerate(lines, 1):
        if _MYST_FENCE.match(line) and next(filter(None, map(str.strip, lines[number:])), "") in openings:
            yield _leak("directive as code", number, lines, line)


def _spoiled_links(page: LexborHTMLParser, lines: list[str]) -> Iterator[Complaint]:
    for link in page.css("a[href], img[src]"):
        target = unquote(link.attributes.get("href") or link.attributes.get("src") or "")
        if target.startswith(("(", "[")):
            yield _leak("markup in a link's target", _source_line(target, target, lines, set()), lines, target)


def _dropped_cells(page: LexborHTMLParser, lines: list[str]) -> Iterator[Complaint]:
    """The rows that a table shows only the first cells of."""
    rows = [[set(_WORD.findall(cell.text())) for cell in row.css("td")] for row in page.css("tr")]
    for number, line in enumerate(lines, 1):
        cells = re.split(r"(?<!\\)\|", re.sub(r"\]\([^)]*\)|<[^<>]*>|&\w+;", " ", line).strip().strip("|"))
        words = [set(_WORD.findall(cell)) for cell in cells]
        alike = [len(row) for row in rows if len(row) > 1 and any(row) and row[:2] == words[:2]]
        if alike and any(words[max(alike) :]):
            yield Complaint("leak", "dropped cell", number, (number, number), line[-120:])


def _lists(page: LexborHTMLParser, items: list[_Item], lines: list[str]) -> Iterator[Complaint]:
    shown = {int(tag[1]): node for node in page.css("li") if (tag := _TAG.match(node.text().lstrip()))}
    items = [item for item in items if item.line in shown]
    first = 1
    for index, item in enumerate(items):
        previous = items[index - 1] if index else item
        between = [line for line in lines[previous.line : item.line - 1] if line[:1].strip()]
        if not index or any(line.startswith("#") for line in between):
            first = item.line
        node, above = shown[item.line], "".join(lines[previous.line : item.line])
        peer = next((each for each in reversed(items[:index]) if each.indent <= item.indent), None)
        kind = None
        if (
            item.indent >= previous.indent + 2
            and not between
            and "(1)" not in above
            and not _holds(shown[previous.line], node)
        ):
            kind = "list loses its nesting"
        elif (item.number is None) != (node.parent.tag == "ul"):
            kind = "list changes its kind"
        elif item.number and _number_of(node) == 1 and peer and peer.indent == item.indent and peer.number:
            is_counted_on = item.number == peer.number + 1
            parting = "\n".join(lines[peer.line : item.line - 1])
            is_lazy = item.number == peer.number == 1 and not _introduces_a_list(parting)
            kind = "list restarts" if is_counted_on or is_lazy else None
        if kind:
            yield Complaint("leak", kind, item.line, (first, item.line), lines[item.line - 1][:120])


def _introduces_a_list(text: str) -> bool:
    """Whether text has a paragraph or heading of its own, or marks a note that a list is to hold."""
    return "(1)" in text or re.search(r"(?m)^[#\w]", re.sub(r"(?ms)^```.*?^```", "", text)) is not None


def _holds(outer: LexborNode, node: LexborNode | None) -> bool:
    while node is not None and node.mem_id != outer.mem_id:
        node = node.parent
    return node is not None


def _number_of(item: LexborNode) -> int:
    siblings = [each.mem_id for each in item.parent.iter() if each.tag == "li"]
    return int(item.parent.attributes.get("start") or 1) + siblings.index(item.mem_id)
