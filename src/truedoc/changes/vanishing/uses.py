"""The places where a document still uses a word that has vanished."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes.vanishing.difference import KINDS, difference
from truedoc.changes.vanishing.excuses import Excuses
from truedoc.changes.vanishing.meanings.names import NameReader
from truedoc.changes.vanishing.meanings.options import OptionReader
from truedoc.changes.vanishing.meanings.reader import Reader
from truedoc.changes.vanishing.meanings.routes import RouteReader
from truedoc.changes.vanishing.meanings.strings import StringReader
from truedoc.changes.vanishing.meanings.variables import VariableReader
from truedoc.changes.vanishing.mentions import Mention, mentions_of
from truedoc.changes.vanishing.model import HOLE, Vanished
from truedoc.changes.vanishing.spellings import files_with, product_files, spellings
from truedoc.changes.vanishing.words import vanished
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.path_kinds import is_outside_product, is_test_file, recipe_folder
from truedoc.text.paths import is_within
from truedoc.text.regex import regex
from truedoc.vocabulary.example_uses import is_example_source
from truedoc.vocabulary.lookups import occurs_in_core

_WORD = regex(r"[A-Za-z0-9]++")
_SEGMENT = r"[^/\s\"'`]++"


class StaleUse(NamedTuple):
    text: Fragment
    gone: Vanished
    replacement: str | None
    """The successor, spelled as the page spells the old word."""
    excuse: str | None
    """Why the page may be right to have it, beyond what `context` says of the place."""


def lost_words_in(project: Project, text: str) -> tuple[str, ...]:
    """The words that the changed files have lost and that a text may hold. It parses no page."""
    lost = _lost_by_first_part(project)
    parts = set(_WORD.findall(text.replace("\\n", " "))) if lost else set()
    candidates = (word for part in parts.intersection(lost) for word in lost[part])
    flat = text.replace("\\", "").replace("-", "_")
    held = (word for word in candidates if all(each in flat for each in word.replace("-", "_").split(HOLE)))
    return tuple(sorted(held))


@query
def _lost_by_first_part(project: Project) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in difference(project).lost:
        if first := _WORD.search(word):
            found.setdefault(first[0], []).append(word)
    return found


def stale_uses(project: Project, document: Document) -> Iterator[StaleUse]:
    """For each word that has vanished, its first use on each line."""
    for word in lost_words_in(project, document.text.text):
        yield from _uses_of_word(project, document, word)


def _uses_of_word(project: Project, document: Document, word: str) -> Iterator[StaleUse]:
    lines: set[int] = set()
    for gone in vanished(project, word):
        if _is_an_examples_own(project, document, gone):
            return
        mentions = list(_meant(project, document, gone))
        excuses = Excuses(project, document, mentions)
        for mention in mentions:
            replacement = _respelled(gone, mention.text.text)
            if mention.text.line not in lines and not _names_both(mention, replacement):
                lines.add(mention.text.line)
                yield StaleUse(mention.text, gone, replacement, excuses.of(mention))


def _meant(project: Project, document: Document, gone: Vanished) -> Iterator[Mention]:
    """The mentions that mean this very thing."""
    readers: dict[type[Reader], Reader] = {}
    for mention in mentions_of(project, document, _pattern(project, gone)):
        reader = _reader_for(mention, gone)
        if reader not in readers:
            readers[reader] = reader(project, document, gone)
        if readers[reader].means_it(mention):
            yield mention


def _reader_for(mention: Mention, gone: Vanished) -> type[Reader]:
    """The reader for a mention. That of a field or a parameter depends on how the page writes it."""
    if mention.text.text.startswith("--"):
        return OptionReader
    if gone.kind in ("route", "variable"):
        return RouteReader if gone.kind == "route" else VariableReader
    is_a_setting = mention.setting in ("data", "block") and (mention.is_key or mention.after.startswith("="))
    is_a_key = gone.kind in ("field", "parameter") and (is_a_setting or "-" in mention.text.text) and not gone.rivals
    return StringReader if is_a_key or gone.kind in ("key", "string", "command") else NameReader


def _pattern(project: Project, gone: Vanished) -> re.Pattern[str]:
    """Finds the word in each form that a page may give it: `dry_run`, `dry-run`, `--dry-run` or `dry\\_run`."""
    if gone.kind == "route":
        path = _SEGMENT.join(map(re.escape, gone.word.split(HOLE)))
        return re.compile(rf"{path}(?=/?(?![\w/{{<:-]|\.\w{{2,3}}\b))")
    forms = [gone.word]
    # Libraries make options and keys of such words, often with dashes.
    if gone.kind == "string" and gone.successor and not _is_an_option(project, f"--{gone.word}"):
        forms += [f"--{gone.word}"]
    if gone.kind in ("field", "parameter", "key") and not gone.has_namesake:
        dashed = gone.word.replace("_", "-")
        if dashed != gone.word and not occurs_in_core(project, dashed):
            forms += [dashed, f"--{dashed}"]
        forms += [f"--{gone.word}"] if not _is_an_option(project, f"--{gone.word}") else []
    # Markdown may escape an underscore.
    either = "|".join(re.escape(form).replace("_", r"\\?_") for form in forms)
    return re.compile(rf"(?<![\w-])(?:{either})(?![\w-]|\\_)")


def _is_an_option(project: Project, option: str) -> bool:
    return any(option in spellings(project, path) for path in files_with(project, option))


def _respelled(gone: Vanished, written: str) -> str | None:
    """The successor in the form in which the page has written the old word."""
    new = gone.successor
    if new is None or written == gone.word:
        return new
    if gone.kind == "route":
        holes = re.fullmatch(f"({_SEGMENT})".join(map(re.escape, gone.word.split(HOLE))), written)
        return new.format(*holes.groups()) if holes and new.count(HOLE) == len(holes.groups()) else new
    if written.startswith("--") and not new.startswith("--"):
        new = f"--{new}"
    if "\\_" in written:
        return new.replace("_", "\\_")
    return new if "_" in written else new.replace("_", "-")


def _names_both(mention: Mention, replacement: str | None) -> bool:
    """Whether its line has the new word too, as a table of old and new names does."""
    line = mention.text.source.line_text(mention.text.line)
    return bool(replacement and re.search(rf"(?<![\w-]){re.escape(replacement)}(?![\w/-])", line))


def _is_an_examples_own(project: Project, document: Document, gone: Vanished) -> bool:
    """Whether an example defines the word, and this document is that example, lies with it or names it."""
    for path in _examples_that_define(project, gone.word):
        if path == document.path:
            # A script's own hooks and overrides are told apart where it is read.
            if gone.kind in ("option", "key", "variable", "route", "command"):
                return True
        elif gone.kind == "hook":
            return False
        elif _lie_together(document.path, path) or _names_file(document, path):
            return True
    return False


def _names_file(document: Document, path: str) -> bool:
    """Whether a document has a file's name, or imports from it."""
    stem = posixpath.splitext(posixpath.basename(path))[0]
    return re.search(rf"\b{re.escape(stem)}(?:\.\w| import)", document.text.text) is not None


def _lie_together(page: str, example: str) -> bool:
    """Whether a page lies within an example's folder, or describes the folder that holds the example."""
    folder = posixpath.dirname(page)
    is_an_examples_folder = recipe_folder(f"{posixpath.dirname(folder)}/") is not None
    return is_within(page, posixpath.dirname(example)) or (is_an_examples_folder and is_within(example, folder))


@query
def _examples_that_define(project: Project, word: str) -> tuple[str, ...]:
    paths = (path for path in files_with(project, word) if not is_outside_product(path) and not is_test_file(path))
    examples = (path for path in paths if path not in product_files(project) or is_example_source(project, path))
    return tuple(path for path in dict.fromkeys(examples) if _defines(project, path, word))


def _defines(project: Project, path: str, word: str) -> bool:
    found = spellings(project, path).get(word, ())
    is_read = ("key", "variable", "option")
    return any(
        each.role in KINDS and (each.is_firm or (each.role in is_read and path.endswith(".sh"))) for each in found
    )
