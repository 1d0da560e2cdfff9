"""A page as passages, each with the names that it mentions and how prominently."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from truedoc.commands.programs import providers
from truedoc.context.model import EXPLAINS
from truedoc.context.roles import roles_at
from truedoc.document.blocks import Block, CodeBlock, Definition, Directive, ListItem, Paragraph, Table
from truedoc.document.model import Document
from truedoc.document.sections import Section, outline
from truedoc.evidence.lookup import Found
from truedoc.markup.documents import readable_documents
from truedoc.python.symbols import full_name
from truedoc.queries.project import Project, stored_query
from truedoc.references.find import python_references
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound, words_of

_TOKEN = regex(r"(?:--)?\w(?:[\w-]{0,80}\w)?")
_INNER_MODULE = regex(r"(?<=\.)[a-z_]+\.\w")
_PATH = regex(r"(?<![\w/:.])/\w[\w./-]{0,80}|\b[\w-]{1,80}\.py\b")
_INVOCATION = regex(r"(?<![\w./-])(?=([\w-]{1,40})((?: [a-z][\w:-]{0,40}){1,3}))")
_LEADING_CODE = regex(r"[*_]{0,2}(?::\w+:)?`+([^`\n]{1,200})`")
_NO_ENTRIES = frozenset({"tab", "tab-item", "dropdown", "card", "grid-item-card", "figure", "image", "only", "rubric"})
_LONGEST_TITLE = 100
_MOST_WORDS_IN_A_NAME = 3

Prominence = Literal["title", "above", "prose", "example"]
"""A name is in the passage's heading or term, in a heading `above` that, in its sentences, or in its code."""

_PROMINENCES: tuple[Prominence, ...] = ("title", "prose", "above", "example")


class Described(NamedTuple):
    """A section up to its first subsection, or one entry of a reference: a directive, a definition, an item, a row."""

    location: Location
    title: str
    mentions: dict[str, Prominence]
    """By the keys that `name_key`, `definition_key` and `command_key` make."""


def name_key(name: str) -> str:
    """The same for `--max-size`, `max_size`, `MAX_SIZE` and the heading "Max size"."""
    return name if name.startswith("/") or name.endswith(".py") else "".join(words_of(name))


def definition_key(dotted: str) -> str:
    return f"={dotted}"


def command_key(name: str) -> str:
    return f"${name_key(name)}"


@stored_query
def passages_of(project: Project, path: str) -> tuple[Described, ...]:
    """The passages of a page that have prose, and speak of today's code."""
    return tuple(each for document in readable_documents(project, path) for each in _Page(project, document).passages())


@dataclass(eq=False)
class _Draft:
    start: int
    end: int
    title: str
    has_prose: bool = False
    mentions: dict[str, Prominence] = field(default_factory=dict)

    def mention(self, keys: Iterator[str], prominence: Prominence) -> None:
        for key in keys:
            self.mentions[key] = min(prominence, self.mentions.get(key, prominence), key=_PROMINENCES.index)


class _Page:
    def __init__(self, project: Project, document: Document) -> None:
        self._project, self._document = project, document
        self._outline = outline(project, document)
        self._programs = {name for name, provider in providers(project).items() if not provider.is_installed}
        self._meanings = {
            each.text.end: definition
            for each in python_references(project, document)
            if isinstance(each.answer, Found) and (definition := full_name(each.answer.value))
        }
        self._drafts: dict[Section | Block | Fragment | None, _Draft] = {}

    def passages(self) -> Iterator[Described]:
        document = self._document
        for block in document.blocks:
            self._read(block)
        marked = [(each.text, each.block) for each in document.inline_code]
        marked += [(each.target, each.block) for each in document.references if each.kind in ("role", "api", "label")]
        for text, around in marked:
            if around:
                self._holder(around).mention(self._keys(text), "prose")
        for draft in self._drafts.values():
            signs = roles_at(self._project, document, draft.start)
            if draft.has_prose and not any("code" in EXPLAINS[sign.kind] for sign in signs):
                yield Described(self._lines(draft), draft.title, draft.mentions)

    def _lines(self, draft: _Draft) -> Location:
        source = self._document.text.source
        return source.location(draft.start, draft.start + len(source.text[draft.start : draft.end].rstrip()))

    def _read(self, block: Block) -> None:
        holder = self._holder(block)
        holder.end = max(holder.end, block.text.end)
        if isinstance(block, Paragraph):
            holder.has_prose = True
            holder.mention(self._keys(block.text, is_code=False), "prose")
        elif isinstance(block, CodeBlock):
            holder.mention(self._keys(block.code), "example")
        elif isinstance(block, Table):
            holder.has_prose = True
            for row in block.rows:
                if len(row) > 1:
                    self._add_entry(row[0], row[0], end=row[-1].end).has_prose = True
        elif isinstance(block, Definition) and not block.is_field:
            self._add_entry(block.term, block.term, end=block.text.end).has_prose = True
        elif isinstance(block, ListItem):
            text = block.text[len(block.marker) :].strip()
            if term := _LEADING_CODE.match(text.text):
                self._add_entry(text, text.group(term, 1), end=block.text.end).has_prose = True

    def _holder(self, block: Block) -> _Draft:
        """The innermost entry that is a directive around a block, or else its section."""
        for each in (block, *block.ancestors()):
            if isinstance(each, Directive) and each.argument and each.body and _is_entry(each):
                return self._drafts.get(each) or self._add_entry(each, each.argument, end=each.text.end)
        section = self._outline.section_at(block.text.start)
        if section not in self._drafts:
            self._drafts[section] = self._opening(section, block)
        return self._drafts[section]

    def _opening(self, section: Section | None, first: Block) -> _Draft:
        draft = _Draft(first.text.start, first.text.end, _short(section.heading.plain) if section else "")
        for depth, each in enumerate(section.lineage() if section else ()):
            draft.mention(self._title_keys(each.heading.title), "above" if depth else "title")
        return draft

    def _add_entry(self, whole: Block | Fragment, term: Fragment, *, end: int) -> _Draft:
        start = whole.text.start if isinstance(whole, Block) else whole.start
        draft = self._drafts[whole] = _Draft(start, end, _short(term.text.replace("`", "")))
        draft.mention(self._title_keys(term), "title")
        section = self._outline.section_at(start)
        above = [each.heading.title for each in (section.lineage() if section else ())]
        if isinstance(whole, Block):
            above += [each.argument for each in whole.ancestors() if isinstance(each, Directive) and each.argument]
        for title in above:
            draft.mention(self._title_keys(title), "above")
        return draft

    def _title_keys(self, title: Fragment) -> Iterator[str]:
        """The names in a title: those written as code, and runs of its words. A signature's parameters are left out."""
        name = title[: len(title.text.partition("(")[0]) or len(title)][:_LONGEST_TITLE]
        words = _TOKEN.findall(name.text)
        is_code = (
            len(words) == 1 or "`" in title.text or title.text[len(name) :].startswith("(") or " " not in name.text
        )
        yield from self._keys(name, is_code=is_code)
        if len(words) == 1:
            yield command_key(words[0])
        for count in range(2, _MOST_WORDS_IN_A_NAME + 1):
            yield from (name_key("_".join(words[at : at + count])) for at in range(len(words) - count + 1))

    def _keys(self, text: Fragment, *, is_code: bool = True) -> Iterator[str]:
        """The names in a text. Outside code, only what can't be a plain word is one."""
        for token in _TOKEN.finditer(text.text):
            word = token[0]
            if self._meanings and (meaning := self._meanings.get(text.offset(token.end() - 1) + 1)):
                yield definition_key(meaning)
            elif _INNER_MODULE.match(text.text, token.start()):
                continue
            elif is_code or word.startswith("--") or ("-" not in word and is_compound(word)):
                yield name_key(word)
        yield from _PATH.findall(text.text)
        for program, words in _INVOCATION.findall(text.text) if is_code or text.text[:1].islower() else ():
            if program in self._programs:
                yield from map(command_key, words.split())


def _is_entry(directive: Directive) -> bool:
    is_a_note = directive.is_admonition or directive.name.startswith(("version", "deprecated"))
    return not is_a_note and directive.name not in _NO_ENTRIES


def _short(title: str) -> str:
    line = " ".join(title.split())
    return line if len(line) <= _LONGEST_TITLE else line[: _LONGEST_TITLE - 1] + "…"
