"""Reads a reference of settings or options: tables, per-key headings, definition lists, bullets and directives."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from truedoc.context.lexicon.settings import ABOUT_SETTINGS, DEFAULT_COLUMN, KEY_COLUMN
from truedoc.document.blocks import Block, Definition, Directive, ListItem, Paragraph, Table
from truedoc.document.model import Document
from truedoc.document.sections import Outline, Section, outline
from truedoc.queries.project import Project, query
from truedoc.settings.written import Group, Setting
from truedoc.text import Fragment
from truedoc.text.deprecation import description_labels
from truedoc.text.regex import regex
from truedoc.text.stated_defaults import default_in_cell, default_in_description, defaults_in_sentences

_NAME = r"(?P<name>-{0,2}[A-Za-z](?:[A-Za-z0-9.:-]|\\?_){0,100}(?<![.:_-]))"
_OPEN = r"(?P<open>(?:<[ib]>|<code>|[*`\"]){0,8})"
_CLOSE = r"(?:[ =][<\[{A-Z][^`\n]{0,40})?(?:</[ib]>|</code>|[*`\"]){0,8}"
_SHORT_FLAG = r"(?:`{0,2}-\w(?: [A-Z_]+)?`{0,2}(?:,| ?/) ?)?"
_TERM = regex(
    rf"{_SHORT_FLAG}{_OPEN}{_NAME}{_CLOSE}(?:,? ?`{{0,2}}-\w`{{0,2}})?:?(?P<rest>\s*[(\[].{{0,200}}|\s:\s.{{0,80}})?"
)
_LEAD = regex(rf"{_SHORT_FLAG}{_OPEN}{_NAME}{_CLOSE}(?=:|\s[(\[–—-]|：)")
_LEAD_IN_REACH = 200
_MAY_OPEN = ("<", "*", "`", '"', "-")
_ENTRY_DIRECTIVES = ("confval", "setting", "data", "envvar", "option", "cmdoption", "describe")
_HOLDER = regex(r"[`*\"]([a-z][\w.-]*)[`*\"]|^([a-z]\w*)$")


@query
def reference_groups(project: Project, document: Document) -> tuple[Group, ...]:
    """The settings and options that a page has reference entries for. A docstring's describe parameters instead."""
    if document.owner:
        return ()
    return tuple(_Reader(document, outline(project, document)).groups())


class _Reader:
    """Collects a page's entries. Those side by side make a group, and an entry within another is its child."""

    def __init__(self, document: Document, shape: Outline) -> None:
        self._document = document
        self._outline = shape
        self._groups: dict[Hashable, Group] = {}
        self._entries: dict[Section | Block, Setting] = {}
        self._inside: dict[Block, list[Block]] = {}
        for block in document.blocks:
            if block.parent:
                self._inside.setdefault(block.parent, []).append(block)

    def groups(self) -> Iterator[Group]:
        for section in self._outline.sections:
            self._heading(section)
        for block, following in pairwise((*self._document.blocks, None)):
            if isinstance(block, Table):
                self._table(block)
            elif isinstance(block, Definition):
                self._term(block, block.term)
            elif isinstance(block, Directive) and block.argument and block.name.rpartition(":")[2] in _ENTRY_DIRECTIVES:
                self._term(block, block.argument)
            elif isinstance(block, Paragraph):
                self._paragraph(block, following)
                for name, default in defaults_in_sentences(block.text):
                    yield Group([Setting(name.text, name, default=default)], "mention")
        yield from self._groups.values()

    def _heading(self, section: Section) -> None:
        title = section.heading.title
        match = _TERM.fullmatch(title.text)
        if match and _looks_like_key(match):
            setting = _setting(title, match, [each.text for each in section.blocks if _is_description(each)])
            setting.is_marked_deprecated |= "deprecated" in title.text.lower()
            table = next((each for each in section.blocks if isinstance(each, Table)), None)
            setting.default = setting.default or _lone_default(table)
            self._entries[section] = setting
            parent = self._entries.get(section.parent) if section.parent else None
            self._add(section.parent, setting, parent, section.heading)

    def _term(self, block: Definition | Directive, term: Fragment) -> None:
        match = _TERM.fullmatch(term.text)
        if match and (_looks_like_key(match) or match["name"].islower()):
            body = [each.text for each in self._inside.get(block, ()) if _is_description(each, block)]
            setting = self._entries[block] = _setting(term, match, [term, *body])
            if isinstance(block, Directive) and "default" in block.options:
                setting.default = default_in_cell(block.options["default"])
            self._add_beside(block, setting)

    def _paragraph(self, block: Paragraph, following: Block | None) -> None:
        match = _LEAD.match(block.text.text) if block.text.text.startswith(_MAY_OPEN) else None
        if not match or not match["open"] or not _looks_like_key(match, strictly=not match["name"].islower()):
            return
        item = block.parent
        if isinstance(item, ListItem) and self._inside[item][0] is block:
            body = [each.text for each in self._inside[item] if _is_description(each, item)]
            setting = self._entries[item] = _setting(block.text, match, body)
            self._add_beside(item, setting)
        else:
            setting = _setting(block.text, match, [block.text])
            setting.default = setting.default or _lone_default(following)
            self._add_beside(block, setting)

    def _table(self, table: Table) -> None:
        header = [cell.text for cell in table.header]
        default = next((index for index, text in enumerate(header) if DEFAULT_COLUMN.fullmatch(text)), None)
        column = next((index for index, text in enumerate(header[:2]) if KEY_COLUMN.search(text)), None)
        if column is None or column == default:
            return
        for row in table.rows:
            if column >= len(row):
                continue
            match = _LEAD.match(row[column].text + ":") or _TERM.fullmatch(row[column].text)
            if match and (_looks_like_key(match) or match["name"].islower()):
                setting = _setting(row[column], match, row)
                if default is not None:
                    setting.default = default_in_cell(row[default]) if default < len(row) else None
                self._add(table, setting, None, table, header[column])

    def _add_beside(self, block: Block, setting: Setting) -> None:
        section = self._outline.section_at(block.text.start)
        parent = self._entries.get(block.parent) if block.parent else None
        self._add((section, block.parent, type(block).__name__), setting, parent, block)

    def _add(self, place: Hashable, setting: Setting, parent: Setting | None, block: Block, header: str = "") -> None:
        """Adds an entry under its parent, or else to the group of all that share its `place`."""
        if parent:
            parent.children = parent.children or [[]]
            parent.children[0].append(setting)
            return
        if place not in self._groups:
            self._groups[place] = self._group_from(block, header)
        self._groups[place].settings.append(setting)

    def _group_from(self, block: Block, header: str) -> Group:
        """An empty group for the entries that start at a block. Its lead-in or heading may name what holds them."""
        lead = self._outline.lead_in(block)
        section = self._outline.section_at(block.text.start - 1)
        titles = [each.heading.title.text for each in section.lineage()] if section else []
        nearest = [lead.text.text[-_LEAD_IN_REACH:] if lead else "", *titles[:1]]
        named = next(filter(None, (_HOLDER.findall(text.replace("\\", "")) for text in nearest)), [])
        holder = "".join(named[0]).replace("-", "_").rpartition(".")[2] if len(named) == 1 else ""
        is_called_settings = any(map(ABOUT_SETTINGS.search, (header, *nearest, *titles)))
        return Group([], "reference", holder, is_called_settings=is_called_settings)


def _looks_like_key(match: re.Match[str], *, strictly: bool = False) -> bool:
    """Whether a term has an underscore, dashes or code style. Unless `strictly`, an emphasised lower-case word does."""
    name = match["name"]
    is_code = "`" in match["open"] or "code" in match["open"]
    return "_" in name or name.startswith("--") or is_code or (bool(match["open"]) and name.islower() and not strictly)


def _is_description(block: Block, parent: Block | None = None) -> bool:
    return block.parent is parent and (
        isinstance(block, Paragraph)
        or (isinstance(block, Directive) and (block.is_admonition or block.name == "deprecated"))
    )


def _setting(term: Fragment, match: re.Match[str], description: Sequence[Fragment]) -> Setting:
    name = match["name"].replace("\\", "").replace(":", ".")
    is_deprecated = any(description_labels(part.text) for part in description)
    default = default_in_description(name.rpartition(".")[2], description)
    return Setting(name, term.group(match, "name"), default=default, is_marked_deprecated=is_deprecated)


def _lone_default(table: Block | None) -> Fragment | None:
    """The default in a table of one row, which describes the key before it."""
    if not isinstance(table, Table) or len(table.rows) != 1 or any(KEY_COLUMN.search(c.text) for c in table.header):
        return None
    cells = zip(table.header, table.rows[0], strict=False)
    return next((default_in_cell(cell) for title, cell in cells if DEFAULT_COLUMN.fullmatch(title.text)), None)
