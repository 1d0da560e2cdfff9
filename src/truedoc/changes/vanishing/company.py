"""What the words around a mention say of whose it is."""

from __future__ import annotations

import posixpath
import re
from keyword import iskeyword

from truedoc.changes.vanishing.command_lines import own_programs
from truedoc.changes.vanishing.mentions import Mention
from truedoc.changes.vanishing.model import Spelling, Vanished
from truedoc.changes.vanishing.ownership import other_packages
from truedoc.changes.vanishing.spellings import DATA_KEY
from truedoc.discovery.other_libraries import imported_packages
from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.packaging.model import canonical_name
from truedoc.queries.project import Project, query
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of
from truedoc.vocabulary.lookups import occurs_in_core
from truedoc.vocabulary.words import bare_code

_WORD = regex(r"-{0,2}[A-Za-z][\w-]*+")
_TOOL_TABLE = regex(r"\[++tool[.:]([\w-]++)")
_TOPIC = regex(r"[a-z][a-z0-9]{2,}")
_READERS_OF_SETTINGS = frozenset(
    {"yaml", "toml", "tomli", "tomlkit", "pydantic", "omegaconf", "hydra", "click", "typer"}
)
_NAME = regex(r"\w++")
_STRING = regex(r"""\"[^"]*+"|'[^']*+'""")
_SHORTEST_SORT = 4
_NEAR_CHARACTERS = 400
_NEAR_LINES = 3
_FEWEST_STRANGE_KEYS = 2
_STRANGE_KEYS_FOR_EACH_KNOWN = 2


def has_company(project: Project, document: Document, mention: Mention, gone: Vanished) -> bool:
    """Whether one of the word's siblings shows nearby: in the lines around it, or in the code of its section."""
    if isinstance(mention.block, CodeBlock):
        near = mention.holder.text[max(0, mention.at - _NEAR_CHARACTERS) : mention.at + _NEAR_CHARACTERS]
        return not gone.siblings.isdisjoint(_WORD.findall(near))
    section = outline(project, document).section_at(mention.text.start)
    # An entry of a reference has its siblings in the sections beside it.
    if section and mention.block is section.heading:
        titles = (each.heading.plain for each in outline(project, document).sections if each.parent is section.parent)
        return not gone.siblings.isdisjoint(word for title in titles for word in _WORD.findall(title)[:1])
    if mention.setting != "inline":
        return False
    start = section.heading.text.start if section else None
    return not gone.siblings.isdisjoint(_words_by_section(project, document).get(start, ()))


@query
def _words_by_section(project: Project, document: Document) -> dict[int | None, set[str]]:
    """The words in each section's code, by where its heading starts."""
    found: dict[int | None, set[str]] = {}
    for code in (*(each.text for each in document.inline_code), *(each.code for each in document.code_blocks)):
        section = outline(project, document).section_at(code.start)
        found.setdefault(section.heading.text.start if section else None, set()).update(_WORD.findall(code.text))
    return found


def names_its_owner(document: Document, gone: Vanished) -> bool:
    """Whether a document names the function or class that had the word, or is its docstring."""
    if document.owner and not gone.owners.isdisjoint(document.owner.qualname.split(".")):
        return True
    return any(re.search(rf"\b{re.escape(owner)}\b", document.text.text) for owner in gone.owners)


@query
def sorts_of(base: Project, was: Spelling) -> frozenset[str]:
    """The words that may name the set which a string belonged to, such as `printer` for `"laser"`.

    They come from the name of its file, its callee, and the names on the lines around it.
    """
    lines = bare_code(base, was.path).split("\n")[max(0, was.line - _NEAR_LINES) : was.line + _NEAR_LINES]
    names = [name for name in _NAME.findall(_STRING.sub("", " ".join(lines))) if not iskeyword(name)]
    stem = posixpath.basename(was.path).partition(".")[0]
    return singular_words(" ".join([stem, was.owner, *names])) - singular_words(was.word)


def singular_words(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in words_of(text) if len(word) >= _SHORTEST_SORT)


def is_about_a_wrapped_package(project: Project, document: Document, mention: Mention, gone: Vanished) -> bool:
    """Whether the page's path or headings name a package that the lost code dealt with, and whose word it may be."""
    section = outline(project, document).section_at(mention.text.start)
    titles = [each.heading.plain for each in section.lineage()] if section else []
    topics = _TOPIC.findall(" ".join([document.path, *titles]).lower())
    return not _packages_named_in(project.base or project, gone.was.path).isdisjoint(topics)


@query
def _packages_named_in(base: Project, path: str) -> frozenset[str]:
    code = bare_code(base, path)
    named = other_packages(base).intersection(_TOPIC.findall(f"{path} {code}".lower())) | imported_packages(code)
    return named - STANDARD_MODULES - _READERS_OF_SETTINGS - own_programs(base)


def is_another_tools_block(project: Project, mention: Mention) -> bool:
    """Whether a key lies in another tool's table, or among keys that the project never knew."""
    if not isinstance(mention.block, CodeBlock):
        return False
    code = mention.holder.text
    if table := _TOOL_TABLE.match(code, code.rfind("\n[", 0, mention.at) + 1):
        return canonical_name(table[1]) not in own_programs(project)
    known, strange = _known_and_strange_keys(project, mention.block)
    return strange >= _FEWEST_STRANGE_KEYS and strange > _STRANGE_KEYS_FOR_EACH_KNOWN * (known - mention.is_key)


@query
def _known_and_strange_keys(project: Project, block: CodeBlock) -> tuple[int, int]:
    base = project.base or project
    keys = set(DATA_KEY.findall(block.code.text))
    known = sum(occurs_in_core(base, key) or occurs_in_core(base, key.replace("-", "_")) for key in keys)
    return known, len(keys) - known
