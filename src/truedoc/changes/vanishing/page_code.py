"""What a page's own Python defines, and which of its names are other packages'.

It goes by patterns, since it must also read excerpts that don't parse.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.changes.vanishing.mentions import python_blocks
from truedoc.changes.vanishing.ownership import other_packages
from truedoc.document.model import Document
from truedoc.python.modules import is_own
from truedoc.queries.project import Project, query
from truedoc.syntax.python.import_lines import import_lines
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex

Origin = Literal["ours", "foreign", "page"]

_LEAD = r"(?m)^[ \t]*+(?:>>> |\.\.\. |In \[\d+\]: )?[ \t]*+"
_DEFINED = regex(r"\b(?:def|class) (\w++)")
_ASSIGNED = regex(
    rf"{_LEAD}(?:self\.)?(?P<name>\w++)(?:: [^=\n]++| )= (?:await )?(?P<root>\w++)"
    r"|\bwith (?P<opened>\w++)[^\n]{0,200}? as (?P<entered>\w++)"
)
_CLASS = regex(r"(?m)^(?:>>> )?([ \t]*+)class \w++(?:\(([^)\n]*+))?")
_NAME = regex(r"\w++")
_LAST_NAME = regex(r"\w++\Z")
_OPENING = {")": "(", "]": "[", "}": "{"}
_LONGEST_CALL = 3000
_LONGEST_CLASS = 30_000
_LONGEST_NAME = 100


class Chain(NamedTuple):
    """Of `shop.tills[0].close`, the root is `shop` and the last name is `close`."""

    root: str
    last: str


@query
def origins(project: Project, document: Document) -> dict[str, Origin]:
    """Whose each name is that the page imports or defines. A variable is of the package that gave its value."""
    found: dict[str, Origin] = {}
    codes = [block.code.text for block in python_blocks(project, document)]
    for code in codes:
        found |= dict.fromkeys(_DEFINED.findall(code), "page")
        for name, module in _imports(code):
            found[name] = "ours" if is_own(project, module) or is_own(project.base or project, module) else "foreign"
    for match in (each for code in codes for each in _ASSIGNED.finditer(code)):
        name, root = match["name"] or match["entered"], match["root"] or match["opened"]
        origin = found.get(root) or ("foreign" if root in other_packages(project) else None)
        if origin in ("ours", "foreign") and found.get(name) != "ours":
            found[name] = origin
    return found


def origin_of(project: Project, document: Document, root: str) -> Origin | None:
    """Whose a name on the page is. None where nothing tells, as for a variable that the page never binds."""
    if origin := origins(project, document).get(root):
        return origin
    if is_own(project, root):
        return "ours"
    # Variables are often called `queue` or `code`, but a page that means such a module nearly always imports it.
    return "foreign" if root in other_packages(project) - STANDARD_MODULES or root in ("os", "sys") else None


@query
def imported_names(project: Project, document: Document) -> dict[str, str]:
    """The module that each name is imported from."""
    return {name: module for block in python_blocks(project, document) for name, module in _imports(block.code.text)}


@query
def names_on(project: Project, document: Document) -> frozenset[str]:
    return frozenset(_NAME.findall(document.text.text))


def _imports(code: str) -> Iterator[tuple[str, str]]:
    """Each name that the code imports, with its module. A member that gets an alias counts under both names."""
    for line in import_lines(code, "page"):
        for each in line.names:
            yield each.alias or each.name.partition(".")[0], line.source_of(each)
            if each.alias and line.parent is not None:
                yield each.name, line.source_of(each)


def is_in_an_import(code: str, index: int) -> bool:
    start = max(0, index - _LONGEST_CALL)
    lines = import_lines(code[start : index + _LONGEST_CALL], "page")
    return any(line.start <= index - start < line.end for line in lines)


def chain_ending(code: str, end: int) -> Chain | None:
    """The chain of names, calls and subscripts that ends at an index."""
    last = None
    limit = max(0, end - _LONGEST_CALL)
    while end > limit:
        if code[end - 1] in _OPENING:
            end = _open_bracket(code, end - 1) or 0
            continue
        name = _LAST_NAME.search(code[max(0, end - _LONGEST_NAME) : end])
        if name is None:
            return None
        last = last or name[0]
        end -= len(name[0])
        if not code.endswith(".", 0, end) or end == 1:
            return Chain(name[0], last)
        end -= 1
        # A chain may go on in the next line.
        while end > limit and code[end - 1].isspace():
            end -= 1
    return None


def callee_around(code: str, index: int) -> Chain | None:
    """What is called with the arguments among which an index lies, also within a list or a dict there."""
    opening = _open_bracket(code, index)
    while opening is not None and code[opening] != "(" and index - opening < _LONGEST_CALL:
        opening = _open_bracket(code, opening)
    return chain_ending(code, opening) if opening and code[opening] == "(" else None


def _open_bracket(code: str, index: int) -> int | None:
    """The innermost bracket that is open at an index."""
    depth = 0
    for at in range(index - 1, max(-1, index - _LONGEST_CALL), -1):
        if code[at] in _OPENING:
            depth += 1
        elif code[at] in "([{":
            if not depth:
                return at
            depth -= 1
    return None


def bases_around(code: str, index: int) -> list[str] | None:
    """The names in the bases of the class in whose body an index lies. None outside of any."""
    line = code[code.rfind("\n", 0, index) + 1 : index].removeprefix("... ")
    depth = len(line) - len(line.lstrip())
    headers = _CLASS.finditer(code, max(0, index - _LONGEST_CLASS), index)
    around = [each for each in headers if len(each[1]) < depth]
    return _NAME.findall(around[-1][2] or "") if around else None


def bindings(project: Project, document: Document, name: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each place where the page's Python binds a name other than by import, with its block's code.

    The match's `lastgroup` says how: `definition`, `field`, `assignment` or `local`.
    """
    word = re.escape(name)
    pattern = re.compile(
        rf"(?m)\b(?:def|class) (?P<definition>{word})\b|\bself\.(?P<field>{word})(?:: [^=\n]++| )= "
        rf"|^[ \t]*+(?:>>> |\.\.\. +)?(?P<assignment>{word})(?:: \S| = )"
        rf"|(?:\b(?:as|for|lambda) (?:\w++, ){{0,5}}|^[ \t]*+(?=[\w, ]{{1,200}} = )(?:\w++, ){{0,9}}(?=\w++,| ?\w++ =))"
        rf"(?P<local>{word})\b"
    )
    for block in python_blocks(project, document):
        code = block.code.text
        yield from ((code, match) for match in pattern.finditer(code)) if name in code else ()


def is_a_parameter(code: str, index: int) -> bool:
    """Whether an index lies in the brackets of a `def`."""
    opening = _open_bracket(code, index)
    if opening is None:
        return False
    return re.search(r"\bdef \w+\Z", code[max(0, opening - _LONGEST_NAME) : opening]) is not None
