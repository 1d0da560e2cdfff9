"""Signs that a mapping isn't the project's to read: it is handed to another library, or holds the reader's names."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter

from truedoc.context.lexicon.names import IMPORTING_KEYS
from truedoc.context.lexicon.settings import SAYS_OTHER_KEYS_COUNT
from truedoc.document.blocks import Paragraph
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, stored_query
from truedoc.settings.mappings import WrittenMapping
from truedoc.settings.shapes import holders_of, shape_read_from
from truedoc.settings.written import MOST_SIBLINGS, Setting, is_reused
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import core_files_with, is_declared_type
from truedoc.vocabulary.words import bare_code

_CLASS_NAME = regex(r"(?:\w+[.:])*([A-Z]+[a-z]\w*)")
_CLASS_KEYS = ("type", "class", "cls", "kind")
_TAG = regex(r"[\"']?:[ \t]+(?:&\S+ +)?!")
_CONFIG_ENDING = regex(r"_(?:cfg|config|conf|kwargs|args|options|params|settings)$")
_CALLEE = regex(r"(?<!\w)(\w++(?:\.\w++)*+)\((?:[^()]|\([^()]*\))*$")
_CALL_REACH = 400
_FEWEST_VARIABLES = 4
"""Where the file refers back to so many keys of a mapping, they are its own variables."""


def why_passed_on(project: Project, written: WrittenMapping) -> str | None:
    """Why keys that the source never spells may still take effect in this mapping."""
    parent = written.parents[-1].text if written.parents else None
    is_tagged = parent is not None and _TAG.match(parent.source.text, parent.end)
    if is_tagged or any(_names_a_class(project, each) for each in written.settings):
        return "the mapping names a class, which takes the other keys"
    if sum(map(is_reused, written.settings[:MOST_SIBLINGS])) >= _FEWEST_VARIABLES and not written.parents:
        return "the file refers back to its own keys, so they may be variables"
    if reason := _why_unpacked_by_its_reader(project, written):
        return reason
    holder = written.outline.path[-1].replace("-", "_")
    if not holder.isidentifier():
        return None
    if is_dependency(project, library := _CONFIG_ENDING.sub("", holder)):
        return f"`{holder}` may be handed to `{library}`"
    callee = _unpacked_into(project, holder)
    return callee and f"the source hands all of `{holder}` to `{callee}`"


def _why_unpacked_by_its_reader(project: Project, written: WrittenMapping) -> str | None:
    """The reason, where a module reads most of these keys from one variable and unpacks that into another library."""
    names = written.outline.names[:MOST_SIBLINGS]
    readers = Counter(reader for name in names for reader in _readers_of(project, name))
    for (holder, path), count in sorted(readers.items()):
        if count > 1 and 2 * count > len(names) and (callee := _unpacked_in(project, path, holder)):
            return f"`{path}` hands all of `{holder}` to `{callee}`"
    return None


def _readers_of(project: Project, name: str) -> list[tuple[str, str]]:
    """Each mapping from which a key is read, with the module that reads it."""
    shapes = (shape_read_from(project, holder) for holder in holders_of(project, name) if holder.isidentifier())
    return [(shape.name, shape.keys[name].location.path) for shape in shapes if shape]


@stored_query
def _unpacked_in(project: Project, path: str, variable: str) -> str | None:
    return _foreign_taker(project, bare_code(project, path), rf"(?:self\._?)?{variable}")


def is_said_to_be_open(project: Project, document: Document, setting: Setting) -> bool:
    """Whether the paragraph before or after a key's block says that other keys take effect too."""
    section = outline(project, document).section_at(setting.text.start)
    paragraphs = [each.text for each in (section.blocks if section else document.blocks) if isinstance(each, Paragraph)]
    index = bisect_right(paragraphs, setting.text.start, key=lambda text: text.start)
    around = paragraphs[max(0, index - 1) : index + 1]
    return any(SAYS_OTHER_KEYS_COUNT.search(" ".join(each.text.split())) for each in around)


def _names_a_class(project: Project, setting: Setting) -> bool:
    """Whether a key imports a class, or picks one that is not the project's."""
    if setting.name in IMPORTING_KEYS:
        return True
    named = _CLASS_NAME.fullmatch(str(setting.value[1])) if setting.value and setting.name in _CLASS_KEYS else None
    return named is not None and not is_declared_type(project, named[1])


def is_dependency(project: Project, name: str) -> bool:
    """Whether the core source imports a package of this name that is neither the project's nor Python's."""
    is_own = any(each.name == name for each in packages(project))
    return not is_own and name not in STANDARD_MODULES and is_imported(project, name)


@stored_query
def is_imported(project: Project, name: str) -> bool:
    """Whether the core source imports a package of this name."""
    word = re.escape(name)
    statement = re.compile(rf"(?m)^[ \t]*(?:import|from) {word}\b")
    paths = core_files_with(project, name, rf"{word}(?:(?<=import {word})|(?<=from {word}))")
    sources = map(project.source, paths)
    return any(source and statement.search(source.text) for source in sources)


@stored_query
def _unpacked_into(project: Project, holder: str) -> str | None:
    """The callee of another library that gets `**config["holder"]`, `**config.holder` or a variable for either."""
    quoted = rf"(?<=[.\"']){holder}(?:[\"']\]|[\"'](?:, ?\{{\}})?\))?"
    taking = re.compile(rf"(?m)^[ \t]*+(\w++) = [\w.(\[\]\"']{{1,120}}{quoted}(?:\)| or \{{\}}|\.copy\(\))?$")
    for path in core_files_with(project, holder, r"\*\*\w"):
        code = bare_code(project, path)
        taken = (taking.match(line) for line in code.splitlines() if holder in line)
        variables = "".join(sorted({f"|{match[1]}" for match in taken if match}))
        if callee := _foreign_taker(project, code, rf"[\w.(\[\]\"']{{0,120}}{quoted}{variables}"):
            return callee
    return None


def _foreign_taker(project: Project, code: str, mapping: str) -> str | None:
    """The callee of another library to which this code passes `**` and something that the pattern `mapping` matches."""
    for match in re.finditer(rf"\*\*(?:{mapping})\s*[,)]", code):
        call = _CALLEE.search(code, max(0, match.start() - _CALL_REACH), match.start())
        if call and _is_foreign_callee(project, call[1], code):
            return call[1]
    return None


def _is_foreign_callee(project: Project, callee: str, code: str) -> bool:
    """Whether a module's dotted name is a class that the project doesn't declare, or comes from a dependency."""
    first, last = callee.partition(".")[0], callee.rpartition(".")[2]
    if last[:1].isupper():
        return not is_declared_type(project, last)
    if picked := re.search(rf"{first}(?<!\w{first}) = getattr\((\w+)", code):
        first = picked[1]
    imported = re.search(rf"(?m)^[ \t]*+(?:from|import) (\w++)(?:(?<= {first})|[^\n]*\b{first}\b)", code)
    return imported is not None and is_dependency(project, imported[1])
