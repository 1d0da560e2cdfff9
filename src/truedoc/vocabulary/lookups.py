"""Whether a name occurs anywhere in the repository's source, where, and which names are very near one that doesn't.

Docs, comments and docstrings are not source. Core source leaves out tests, examples and vendored code as well.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from truedoc.queries.project import Project, ask_each, focused_query, query, stored_query
from truedoc.text import Location
from truedoc.text.path_kinds import PYTHON_SUFFIXES
from truedoc.text.spelling import dropped_word, is_typo, most_slips, words_of
from truedoc.vocabulary.shards import shard_files, source_shards
from truedoc.vocabulary.words import LONGEST_WORD, bare_code, shard_words

_AFFIX = 3
"""Names are compared only where they share this many characters at their start or their end."""
_MOST_FILES_QUOTED = 4
_FEWEST_WORDS_TO_SWAP_ONE = 3


class Near(NamedTuple):
    """Names of the core source, sorted."""

    typos: tuple[str, ...]
    """A letter or two apart."""
    reworded: tuple[str, ...]
    """With one word more or less."""


@lru_cache(maxsize=64)
def _difference(old: str, new: str) -> tuple[set[str], set[str], set[str]]:
    """The words that a shard has gained or lost, with their starts and their ends."""
    words = set(old.split()).symmetric_difference(new.split())
    return words, {word[:_AFFIX] for word in words}, {word[-_AFFIX:] for word in words}


def _has_come_or_gone(name: str, old: str, new: str) -> bool:
    return name in _difference(old, new)[0]


def _has_other_neighbours(name: str, old: str, new: str) -> bool:
    _, starts, ends = _difference(old, new)
    return name[:_AFFIX] in starts or name[-_AFFIX:] in ends


_about_a_word = focused_query(shard_words, _has_come_or_gone)
_about_its_neighbours = focused_query(shard_words, _has_other_neighbours)


@_about_a_word
def occurs(project: Project, name: str) -> bool:
    """Whether any source has this word: ASCII letters, digits, underscores and inner hyphens."""
    return name in _core_words(project) or f"\0{name}\0" in _peripheral_words(project).get(name[:_AFFIX], "")


@_about_a_word
def occurs_in_core(project: Project, name: str) -> bool:
    return name in _core_words(project)


@_about_its_neighbours
def near_names(project: Project, name: str) -> Near:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA, LCSseq

    if len(name) > 2 * LONGEST_WORD:
        return Near((), ())
    by_start, by_end = _by_affix(project)
    pool = [*by_start.get(name[:_AFFIX], ()), *by_end.get(name[-_AFFIX:], ())]
    close = process.extract(name, pool, scorer=OSA.distance, score_cutoff=most_slips(name), limit=None)
    typos = sorted({(distance, each) for each, distance, _ in close if is_typo(name, each)})
    holding = process.extract(name, pool, scorer=LCSseq.similarity, score_cutoff=len(name), limit=None)
    longer = {each for each, _, _ in holding if len(each) <= 2 * len(name)}
    held = _with_a_word_less(project, name)
    shorter = {each for each in held if 2 * len(each) >= len(name) and LCSseq.similarity(name, each) == len(each)}
    reworded = sorted(each for each in longer | shorter if dropped_word(name, each) is not None)
    return Near(tuple(each for _, each in typos), tuple(reworded))


def _with_a_word_less(project: Project, name: str) -> list[str]:
    words = words_of(name)
    rests = ["".join(words[:index] + words[index + 1 :]) for index in range(len(words))]
    groups = _by_letters(project, name[:_AFFIX], "start"), _by_letters(project, name[-_AFFIX:], "end")
    return [each for group in groups for rest in rests for each in group.get(rest, ())]


@_about_its_neighbours
def names_with_other_word(project: Project, name: str) -> tuple[str, ...]:
    """The core source's snake_case names that differ in one of three or more words: `get_old_id` for `get_new_id`."""
    words = name.split("_")
    if len(words) < _FEWEST_WORDS_TO_SWAP_ONE:
        return ()
    by_start, by_end = _by_affix(project)
    pool = {*by_start.get(name[:_AFFIX], ()), *by_end.get(name[-_AFFIX:], ())}
    alike = (each for each in sorted(pool) if each.count("_") == len(words) - 1)
    return tuple(each for each in alike if sum(a != b for a, b in zip(words, each.split("_"), strict=True)) == 1)


@_about_its_neighbours
def names_starting(project: Project, prefix: str) -> tuple[str, ...]:
    """The core source's words with a prefix of three characters or more."""
    return tuple(sorted(word for word in _by_affix(project)[0].get(prefix[:_AFFIX], ()) if word.startswith(prefix)))


@_about_its_neighbours
def names_ending(project: Project, suffix: str) -> tuple[str, ...]:
    """The core source's words with a suffix of three characters or more."""
    return tuple(sorted(word for word in _by_affix(project)[1].get(suffix[-_AFFIX:], ()) if word.endswith(suffix)))


@stored_query
def place_of(project: Project, name: str) -> Location | None:
    """Where the core source first has a word, for a finding's other side."""
    return next((place for place, _ in matches_in_core(project, name, re.escape(name))), None)


@stored_query
def quoted_at(project: Project, name: str) -> tuple[Location, ...]:
    """Where the core code has a word as a string, or as a part of a dotted one: once a file, and for a few files."""
    word = re.escape(name)
    places: dict[str, Location] = {}
    pattern = rf"{word}(?:(?<=[\"']{word})[\"',.]|(?<=\.{word})[\"'])"
    for place, _ in matches_in_core(project, name, pattern):
        places.setdefault(place.path, place)
        if len(places) == _MOST_FILES_QUOTED:
            break
    return tuple(places.values())


@stored_query
def is_declared_type(project: Project, name: str) -> bool:
    """Whether the core source declares a type of this name, in any language, rather than only using one."""
    word = re.escape(name)
    after_keyword = "|".join(
        f"(?<={each} {word})" for each in ("class", "struct", "type", "interface", "enum", "trait", "message")
    )
    return any(matches_in_core(project, name, rf"{word}(?:{after_keyword}| = )"))


@stored_query
def occurs_in_compiled(project: Project, name: str) -> bool:
    """Whether source that may be built into an extension module has this word."""
    suffixes = (".c", ".cc", ".cpp", ".cxx", ".cu", ".h", ".hpp", ".rs", ".pyx", ".pxi")
    return any(place.path.endswith(suffixes) for place, _ in matches_in_core(project, name, re.escape(name)))


@stored_query
def spelled_out_in(project: Project, dotted: str) -> str | None:
    """The first source, core or not, that has a dotted name in a Python string, or in a file of any other kind."""
    name = re.escape(dotted)
    in_python, elsewhere = rf"""{name}(?<=["'./]{name})(?!\w)""", rf"{name}(?<![\w-]{name})(?!\w)"
    for path in sources_with(project, dotted.rpartition(".")[2], dotted):
        if re.search(in_python if path.endswith(PYTHON_SUFFIXES) else elsewhere, bare_code(project, path)):
            return path
    return None


@stored_query
def instantiated_in(project: Project, name: str) -> str | None:
    """The first Python source, core or not, that keeps an instance under this name, as in `shop = Shop()`."""
    word = re.escape(name)
    pattern = re.compile(rf"{word}(?<![\w.]{word}) = (?:\w+\.)*+[A-Z]\w*+\(")
    paths = (path for path in sources_with(project, name, f"{name} = ") if path.endswith(".py"))
    return next((path for path in paths if pattern.search(bare_code(project, path))), None)


def shards_with(project: Project, word: str) -> list[str]:
    """The shards that have a word, those of the core first."""
    return [*_core_shards_with(project, word), *_peripheral_shards_with(project, word)]


def sources_with(project: Project, word: str, text: str) -> Iterator[str]:
    """The sources, core or not, that hold a text of which this word of the vocabulary is a part."""
    for shard in shards_with(project, word):
        yield from _files_with(project, shard, text, "")


def matches_in_core(project: Project, word: str, pattern: str) -> Iterator[tuple[Location, re.Match[str]]]:
    """The matches of a pattern that opens with a word. Use it inside a stored query: it reads many files."""
    for path in core_files_with(project, word, pattern):
        code = bare_code(project, path)
        line, counted = 1, 0
        for match in re.finditer(pattern, code):
            start, end = match.start(), match.start() + len(word)
            if _is_word_character(code[start - 1 : start]) or _is_word_character(code[end : end + 1]):
                continue
            line, counted = line + code.count("\n", counted, start), start
            column = start - code.rfind("\n", 0, start)
            yield Location(path, line, column, line, column + len(word)), match


def core_files_with(project: Project, word: str, pattern: str = "") -> Iterator[str]:
    """Core files whose text holds a word of the vocabulary, if only in a comment or as part of a longer one.

    With a pattern, only those in which it matches too.
    """
    for shard in _core_shards_with(project, word):
        yield from _files_with(project, shard, word, pattern)


# These are stored by themselves, so that an edit repeats a search in one shard only.
@_about_a_word
def _core_shards_with(project: Project, word: str) -> list[str]:
    if word not in _core_words(project):
        return []
    return [shard for shard, words in _shards(project, True).items() if f" {word} " in words]


@_about_a_word
def _peripheral_shards_with(project: Project, word: str) -> list[str]:
    return [shard for shard, words in _shards(project, False).items() if f" {word} " in words]


@stored_query
def _files_with(project: Project, shard: str, word: str, pattern: str) -> list[str]:
    search = re.compile(pattern).search
    sources = filter(None, map(project.source, shard_files(project, shard)))
    return [each.path for each in sources if word in each.text and search(each.text)]


def _is_word_character(character: str) -> bool:
    return character.isalnum() or character == "_"


@query
def _shards(project: Project, is_core: bool) -> dict[str, str]:
    return ask_each(project, shard_words, [shard.name for shard in source_shards(project) if shard.is_core == is_core])


@query
def _core_words(project: Project) -> frozenset[str]:
    return frozenset("".join(_shards(project, True).values()).split())


@query
def _peripheral_words(project: Project) -> dict[str, str]:
    """By their start, each between NULs. Tests have many words, and a set of them takes five times the memory."""
    by_start: dict[str, list[str]] = defaultdict(list)
    for word in set("".join(_shards(project, False).values()).split()):
        by_start[word[:_AFFIX]].append(word)
    return {start: "\0".join(["", *words, ""]) for start, words in by_start.items()}


@query
def _by_affix(project: Project) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    """The core's words by their start, and by their end. A slip leaves one of these intact, so few need comparing."""
    by_start: dict[str, list[str]] = defaultdict(list)
    by_end: dict[str, list[str]] = defaultdict(list)
    for word in _core_words(project):
        by_start[word[:_AFFIX]].append(word)
        by_end[word[-_AFFIX:]].append(word)
    return by_start, by_end


@query
def _by_letters(project: Project, affix: str, side: Literal["start", "end"]) -> dict[str, list[str]]:
    """The names with this start or end, by their lower-case letters and digits."""
    found: dict[str, list[str]] = {}
    by_start, by_end = _by_affix(project)
    for word in (by_start if side == "start" else by_end).get(affix, ()):
        found.setdefault(word.replace("_", "").replace("-", "").lower(), []).append(word)
    return found
