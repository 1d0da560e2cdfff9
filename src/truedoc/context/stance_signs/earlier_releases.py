"""Sections, tabs and list items that are for one release, while a sibling is for a later one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.context.model import Sign
from truedoc.context.stance_signs.places import neighbours
from truedoc.discovery.versions import is_beyond_own
from truedoc.document.blocks import Block, Directive, Heading, ListItem
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.packaging.own import own_names
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_LONGEST_LABEL = 80
_NUMBER = r"\d{1,4}(?:\.(?:\d{1,4}|x)){0,3}"
_SCOPE = regex(
    rf"(?:(?:for|in|with|using) )?(?:v?{_NUMBER} ?<=? ?)?(?:(?!v\d|versions? )(?P<name>[a-z][a-z_-]*+) ?)??"
    rf"(?P<bound>[<>=]=?|[≤≥])? ?(?P<mark>versions? v?|v)?(?:{_NUMBER} ?(?:-|–|to) ?v?)?(?P<number>{_NUMBER})"
    rf"(?P<onwards>\+| (?:and|or) {any_of(words.ONWARDS)}| onwards?)?(?: [a-z]+){{0,2}} ?(?:[:(]|$)"
)
_DECORATION = regex(r"[`*\"]")
_UNRELEASED = regex(any_of(words.UNRELEASED))


class _Scope(NamedTuple):
    """The releases that a label names."""

    part: str
    """The subpackage that has versions of its own; empty for the project itself."""
    number: tuple[int, ...]
    is_open: bool
    """It takes in all later releases too."""


def signs_of_an_earlier_release(project: Project, document: Document, block: Block) -> Iterator[Sign]:
    """The sign that a block stands under "Version 1.x" or the like, beside a sibling for a later version."""
    section = outline(project, document).section_at(block.text.start)
    headings = [each.heading for each in section.lineage()] if section else []
    for holder in (block, *block.ancestors(), *headings):
        if _SCOPE.match(_label_of(holder)) and holder in _superseded(project, document):
            yield Sign("past", f"it stands under `{_label_of(holder)}`, beside the text for a later version")


@query
def _superseded(project: Project, document: Document) -> frozenset[Block]:
    found: set[Block] = set()
    for siblings in _sibling_groups(project, document):
        scopes = {each: scope for each in siblings if (scope := _scope_of(project, _label_of(each)))}
        latest = {scope.part: scope for scope in sorted(scopes.values())}
        found.update(each for each, scope in scopes.items() if _is_earlier(project, scope, latest[scope.part]))
    return frozenset(found)


def _is_earlier(project: Project, scope: _Scope, latest: _Scope) -> bool:
    if scope.is_open:
        return False
    if scope.part:
        return scope.number[0] < latest.number[0]
    if is_beyond_own(project, scope.number):
        return False  # It numbers something else, such as the drafts of a script.
    # `1.x` takes in `1.4`, but `<= 1.4` ends where `> 1.4` starts.
    return scope.number < latest.number[: len(scope.number)] or (latest.is_open and scope.number == latest.number)


def _sibling_groups(project: Project, document: Document) -> Iterator[Sequence[Block]]:
    """The headings of one level and parent, and each run of list items or tabs."""
    for sections in outline(project, document).sibling_groups():
        yield [each.heading for each in sections]
    before = neighbours(project, document).before
    first_of: dict[Block, Block] = {}
    runs: dict[Block, list[Block]] = {}
    for block in document.blocks:
        if isinstance(block, ListItem) or _is_tab(block):
            first_of[block] = first_of.get(before.get(block, block), block)
            runs.setdefault(first_of[block], []).append(block)
    yield from runs.values()


def _is_tab(block: Block) -> bool:
    return isinstance(block, Directive) and "tab" in block.name and "table" not in block.name


def _label_of(block: Block) -> str:
    """A heading, a tab's title or an item's first line, in lower case and without markup. Empty for other blocks."""
    label = ""
    if isinstance(block, Heading):
        label = block.plain
    elif isinstance(block, ListItem):
        label = block.text.text[: 2 * _LONGEST_LABEL].lstrip().removeprefix(block.marker.text).partition("\n")[0]
    elif isinstance(block, Directive) and _is_tab(block):
        title = block.argument or block.options.get("label") or block.options.get("title")
        label = title.text if title else ""
    return _DECORATION.sub("", label[:_LONGEST_LABEL]).strip().lower()


def _scope_of(project: Project, label: str) -> _Scope | None:
    """None for a section's number, a preview, and a version of another product, which may well be supported too."""
    said = _SCOPE.match(label)
    if said is None or _UNRELEASED.search(label):
        return None
    name, number = (said["name"] or "").replace("-", "_"), said["number"]
    is_own = name in {each.lower().replace("-", "_") for each in own_names(project)}
    if not name and not (said["mark"] or number.endswith(".x")):
        return None
    if name and not is_own and not ("." in number and _is_subpackage(project, name)):
        return None
    is_open = bool(said["onwards"]) or (said["bound"] or "").startswith((">", "≥"))
    return _Scope("" if is_own else name, tuple(int(each) for each in number.split(".") if each != "x"), is_open)


def _is_subpackage(project: Project, name: str) -> bool:
    return any(project.kind(f"{each.path}/{name}") == "folder" for each in packages(project) if each.path)
