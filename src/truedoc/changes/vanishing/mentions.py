"""Where a document has a word, and what stands around it there."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.context.stance_signs.places import block_at, cell_at, holds, index_in
from truedoc.document.blocks import Block, CodeBlock, Definition, Directive, Heading, Table
from truedoc.document.languages import default_language, language_of
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex

Setting = Literal["python", "data", "block", "inline", "prose"]
"""`block` is any other code block. `inline` is what the markup sets off as a name: inline code, a role, an entry."""

_REACH = 300
"""How many characters of its line are read on each side of a word."""
_QUOTES = ('"', "'")
_COMMENT = regex(r"(?:^|\s)(?:#|//)\s")
_DATA_LABELS = ("ini", "cfg", "conf", "properties", "hocon")
_ROLES_OF_PAGES = frozenset({"ref", "doc", "numref", "term", "download", "file", "math"})
_SIGNATURE = regex(r"[\w.-]++(?:\(.*\))?")
_LOOKS_LIKE_PYTHON = regex(r"(?m)^[ \t]*(?:>>> |from \S+ import |import \w|(?:async )?def \w|class \w|@\w|[\w.]+\()")
_BEFORE_A_KEY = regex(r"""(?:^[\s-]*+|[{,]\s*+)["']?(?:[\w-]++\.)*+$""")
_GIVING = regex(r"""([A-Za-z]++)["']? ?[:=(] ?["']?$""")
_LONGEST_KEY = 60
_AFTER_A_KEY = regex(r"""["']?\s*+(?::|=(?!=))""")


class Mention(NamedTuple):
    text: Fragment
    setting: Setting
    holder: Fragment
    """The block's code, the inline code or the paragraph."""
    at: int
    """Where `text` starts in `holder`."""
    block: Block | None

    @property
    def before(self) -> str:
        """What precedes it on its line, within its holder."""
        return self.holder.text[max(0, self.at - _REACH) : self.at].rpartition("\n")[2]

    @property
    def after(self) -> str:
        end = self.at + len(self.text)
        return self.holder.text[end : end + _REACH].partition("\n")[0]

    @property
    def is_quoted(self) -> bool:
        """Whether it is a whole string."""
        return self.before.endswith(_QUOTES) and self.after.startswith(_QUOTES)

    @property
    def is_key(self) -> bool:
        """Whether it is given a value as in a settings file, or names a table: `name: 1`, `name = 1`, `[name]`."""
        if self.before.lstrip().startswith("[") and self.after.startswith(("]", ".")) and self.setting == "data":
            return True
        return bool(_BEFORE_A_KEY.search(self.before) and _AFTER_A_KEY.match(self.after))

    @property
    def key_before(self) -> str | None:
        """The key, keyword or callee that is given it: `printer` in `printer: IT`, `printer="IT"`, `printer("IT")`."""
        key = _GIVING.search(self.before[-_LONGEST_KEY:])
        return key[1] if key else None

    @property
    def opens_an_entry(self) -> bool:
        """Whether only markup precedes it on its line, as in a heading, a list's item or a table's first cell."""
        source = self.text.source
        return not source.text[source.offset(self.text.line) : self.text.start].strip(" |`*#-+")

    @property
    def stands_alone(self) -> bool:
        return self.holder.text.strip() == self.text.text


def mentions_of(project: Project, document: Document, pattern: re.Pattern[str]) -> Iterator[Mention]:
    """The matches that a reader sees, without those in link targets, labels and the page's own comments."""
    for match in pattern.finditer(document.text.text):
        text = document.text.group(match)
        if mention := _mention(project, document, text):
            yield mention


def _mention(project: Project, document: Document, text: Fragment) -> Mention | None:
    block = block_at(document, text)

    def within(holder: Fragment, setting: Setting) -> Mention:
        return Mention(text, setting, holder, index_in(holder, text.start), block)

    if isinstance(block, CodeBlock):
        if not holds(block.code, text):
            return None
        mention = within(block.code, _setting_of(project, block))
        return mention._replace(setting="prose") if _is_running_text(mention) else mention
    names, unseen = _marked(project, document)
    if _holder_among(unseen, text):
        return None
    if name := _holder_among(names, text):
        return within(name, "inline")
    if block is None:
        return None
    if title := _title_around(block, text):
        return within(title, "inline")
    return within(block.text, "prose")


def _is_running_text(mention: Mention) -> bool:
    """Whether it stands in a block's comment, or in a sentence within a Python string."""
    before = mention.before
    if _COMMENT.search(before):
        return True
    if mention.setting != "python" or not before.endswith((" ", "`")) or mention.text.text.startswith("-"):
        return False
    return before.count('"') % 2 == 1 or mention.holder.text.count('"""', 0, mention.at) % 2 == 1


@query
def _setting_of(project: Project, block: CodeBlock) -> Setting:
    language = language_of(block)
    if language == "text" and default_language(block) in ("text", "python"):
        return "python" if _LOOKS_LIKE_PYTHON.search(block.code.text) else "block"
    if language == "python":
        return "python"
    return "data" if language in ("yaml", "toml", "json") or block.language in _DATA_LABELS else "block"


def python_blocks(project: Project, document: Document) -> list[CodeBlock]:
    return [block for block in document.code_blocks if _setting_of(project, block) == "python"]


@query
def _marked(project: Project, document: Document) -> tuple[list[Fragment], list[Fragment]]:
    """What the markup sets off as code, and what it has for the machine alone. Each is sorted by its start."""
    names = [each.text for each in document.inline_code if each.role not in _ROLES_OF_PAGES]
    names += [each.target for each in document.api_entries]
    names += [each.name for each in document.fields]
    unseen = [each.text for each in document.inline_code if each.role in _ROLES_OF_PAGES]
    unseen += [each.target for each in document.links if each.form != "bare"]
    unseen += [each.name for each in document.anchors if each.kind != "target"]
    unseen += [each.target for each in document.includes]
    unseen += [*document.comments, *document.templates]
    for each in document.references:
        is_code = each.kind == "api" or (each.kind == "role" and each.role not in _ROLES_OF_PAGES)
        if each.kind != "shortcut":
            (names if is_code else unseen).append(each.target)
    return sorted(names, key=lambda each: each.start), sorted(unseen, key=lambda each: each.start)


def _holder_among(spans: list[Fragment], text: Fragment) -> Fragment | None:
    index = bisect_right(spans, text.start, key=lambda each: each.start)
    return spans[index - 1] if index and holds(spans[index - 1], text) else None


def _title_around(block: Block, text: Fragment) -> Fragment | None:
    """A heading, term, directive argument or first cell that is only a name, as the title of an entry is."""
    title = None
    if isinstance(block, Heading):
        title = block.title
    elif isinstance(block, Definition):
        title = block.term
    elif isinstance(block, Directive) and not block.is_admonition and not block.name.startswith("tab"):
        title = block.argument
    elif isinstance(block, Table) and (cell := cell_at(block, text)):
        row, column = cell
        title = row[0] if column == 0 else None
    return title if title and holds(title, text) and _SIGNATURE.fullmatch(title.text.strip()) else None
