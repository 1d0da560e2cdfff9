"""How a name that is missing relates to one that exists, word by word."""

from __future__ import annotations

import posixpath
from enum import IntEnum
from functools import lru_cache
from itertools import permutations, product, takewhile

from truedoc.text.path_kinds import is_in_tests
from truedoc.text.regex import regex
from truedoc.text.spelling import CONTRASTS, NEGATIONS, differs_in_number, is_readers_own, stem, style_of


class Kinship(IntEnum):
    """From the least to the most reason to take one name for the other."""

    CONTRARY = 0
    """The likeness misleads: `min_size` and `max_size`, `--no-tax` and `--tax`, `till_v1` and `till_v2`."""
    NONE = 1
    FAINT = 2
    """They share a word, as many names do: `proxy_headers` and `max_headers`."""
    OTHER_WORD = 3
    """One of three or more words is another: `card_pin_length` and `card_code_length`."""
    PARTIAL = 4
    """As often two things as one: `total` and `net_total`, `split` and `rsplit`, `wait_time` and `wait_time_ms`."""
    REWORDED = 5
    """A word came, went or moved, and what the name is about stayed: `max_till_count` and `max_open_till_count`."""
    SLIP = 6
    """Each word is the same, mistyped, inflected or shortened: `recieve_idx` and `receive_index`."""
    SAME = 7
    """Only letter case and joints differ: `dryRun` and `dry-run`."""


_WORD = regex(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+[a-z]*|[^\W\d_A-Za-z]+")
_NUMBER = regex(r"\d+")
_ORDINAL = regex(r"^(?:step-)?(?!(?:19|20)\d\d\D)\d[\d.]*[-_ ]+(?=[^\W\d])")
_NEGATING_WORDS = frozenset({"no", "not", "non", "without", "skip", "ignore", "disable", "exclude"})
_DIRECTIONS = frozenset({"to", "from", "per"})
_UNITS = frozenset({"ns", "us", "ms", "sec", "seconds", "minutes", "hours", "days", "bits", "bytes", "kb", "mb", "gb"})
_FAMILIES = """
    minimum maximum, read write, reader writer, load save dump, open close, start stop end, begin end,
    add remove delete, create delete update, push pop pull, send receive, send recv, in out, input output,
    inner outer, internal external, include exclude, enable disable, enabled disabled, allow deny, show hide,
    before after, pre post, first last, next prev, next previous, left right, top bottom, up down, upper lower,
    high low, old new, src dst, source target, to from, on off, true false, width height, row column,
    request response, client server, upload download, encrypt decrypt, increase decrease, increment decrement,
    attach detach, login logout, public private, local remote global, sync async, train eval test val
"""
_ALTERNATIVES = frozenset(
    pair for family in (*CONTRASTS, _UNITS, *map(str.split, _FAMILIES.split(","))) for pair in permutations(family, 2)
)
"""The pairs of words that fill one place in the names of different things."""
_DISTINGUISHING_WORDS = _UNITS | {"min", "max", "async", "all", "old", "legacy"}
"""A name that gains or loses one of these wants another value, or does something else."""
_MOST_WORDS = 24
_FEWEST_KEPT_WORDS = 2
_FEWEST_KEPT_AMONG_SEVERAL_NEW = 3
_SHORTEST_ABBREVIATION = 3
_SHORTEST_MISTYPED_WORD = 4
_SHORTEST_TELLING_WORD = 6
_SHORTEST_TWICE_MISTYPED_WORD = 10

_PAGE_SUFFIXES = frozenset({"", ".md", ".mdx", ".markdown", ".rst", ".txt", ".html", ".ipynb", ".qmd"})
_LIKE_SUFFIXES = (
    _PAGE_SUFFIXES,
    frozenset({".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".ico"}),
    frozenset({".yaml", ".yml"}),
    frozenset({".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx"}),
)
_SUFFIX = regex(r"(?<=[^/])\.[A-Za-z][A-Za-z0-9]{0,7}$")
_INDEX = regex(r"(?i)(?<=[^/])/(?:index\.html)?$")
_IN_ANY_FOLDER = frozenset({"index", "_index", "readme", "__init__", "__main__"})


@lru_cache(maxsize=4096)
def kinship(written: str, other: str) -> Kinship:
    """How two names, options, keys or headings relate. The number that a section starts with doesn't count."""
    if "".join(_words(written)) == "".join(_words(other)):
        return Kinship.SAME if _words(written) else Kinship.NONE
    written, other = _ORDINAL.sub("", written), _ORDINAL.sub("", other)
    old, new = _words(written), _words(other)
    if "".join(old) == "".join(new):
        return Kinship.SLIP
    if max(len(old), len(new)) > _MOST_WORDS:
        return Kinship.NONE
    dropped, added = _surplus(old, new), _surplus(new, old)
    if _have_other_numbers(written, other) or _are_contrary(dropped, added):
        return Kinship.CONTRARY
    if not dropped and not added:
        return Kinship.REWORDED if _before_direction(old) == _before_direction(new) else Kinship.CONTRARY
    found = _by_words(len(old), dropped, added)
    if dropped and added and len(dropped) != len(added) and _is_one_edit("".join(dropped), "".join(added)):
        return Kinship.SLIP  # `dataloder` for `data_loader`
    return min(found, _by_last_word(old, new)) if style_of(written) == "class" and len(old) != len(new) else found


def path_kinship(written: str, other: str) -> Kinship:
    """How two paths from one root relate, by their kind of file, their names and their folders."""
    if "".join(_words(written)) == "".join(_words(other)):
        return Kinship.SAME
    (old_folders, old, old_suffix), (new_folders, new, new_suffix) = _parts(written), _parts(other)
    by_name = kinship(old, new) if old != new else Kinship.SAME
    is_same_kind = old_suffix == new_suffix or any({old_suffix, new_suffix} <= each for each in _LIKE_SUFFIXES)
    # A suffix may be forgotten, and a module may become a package, but not along with another change.
    is_suffix_left_out = not (old_suffix and new_suffix) and by_name is Kinship.SAME
    if not is_same_kind and not is_suffix_left_out:
        return Kinship.PARTIAL if by_name is Kinship.SAME and _is_data(old_suffix, new_suffix) else Kinship.NONE
    if old_folders == new_folders:
        return by_name
    return min(by_name, _by_folders(old_folders, new_folders, old))


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _surplus(words: list[str], others: list[str]) -> list[str]:
    """The words that are left once each of the others has cancelled one."""
    left = words.copy()
    for word in others:
        if word in left:
            left.remove(word)
    return left


def _before_direction(words: list[str]) -> set[str]:
    """The words up to a `to` or `from`, across which none can move: `csv_to_json` is no `json_to_csv`."""
    return set(takewhile(lambda word: word not in _DIRECTIONS, words))


def _have_other_numbers(written: str, other: str) -> bool:
    old, new = _NUMBER.findall(written), _NUMBER.findall(other)
    return bool(_surplus(old, new) and _surplus(new, old))


def _are_contrary(dropped: list[str], added: list[str]) -> bool:
    if any(_are_alternatives(old, new) for old, new in product(dropped, added)):
        return True
    old_negations, new_negations = (_NEGATING_WORDS.intersection(each) for each in (dropped, added))
    is_mistyped = any(_word_kinship(old, new) for old, new in product(dropped, new_negations))
    return bool(old_negations) != bool(new_negations) and not is_mistyped


def _are_alternatives(word: str, other: str) -> bool:
    short, long = sorted((word, other), key=len)
    if long.endswith(short) and long.removesuffix(short) in NEGATIONS and long[0] != long[1]:
        return True
    return (word, other) in _ALTERNATIVES or (word.removesuffix("s"), other.removesuffix("s")) in _ALTERNATIVES


def _by_words(count: int, dropped: list[str], added: list[str]) -> Kinship:
    """The kinship of a name of `count` words, of which some are `dropped` and others `added`."""
    added, lost, best = added.copy(), [], Kinship.SLIP
    for word in dropped:
        pairs = [(found, other) for other in added if (found := _word_kinship(word, other, is_whole_name=count == 1))]
        if pairs:
            found, other = max(pairs)
            best = min(best, found)
            added.remove(other)
        else:
            lost.append(word)
    kept, extra = count - len(lost), lost + added
    if not extra:
        return best
    if not kept:
        return Kinship.NONE
    is_exact = len(lost) == len(dropped)
    if lost and added:
        if len(extra) > 2:
            return Kinship.FAINT if kept >= _FEWEST_KEPT_WORDS else Kinship.NONE
        return Kinship.OTHER_WORD if kept >= _FEWEST_KEPT_WORDS else Kinship.FAINT
    if kept < len(extra) or (kept == 1 and not is_exact):
        return Kinship.FAINT
    is_small = kept >= _FEWEST_KEPT_WORDS if len(extra) == 1 else not lost and kept >= _FEWEST_KEPT_AMONG_SEVERAL_NEW
    is_same_thing = is_small and _DISTINGUISHING_WORDS.isdisjoint(extra)
    return min(best, Kinship.REWORDED if is_same_thing else Kinship.PARTIAL)


def _by_last_word(old: list[str], new: list[str]) -> Kinship:
    """The highest kinship that two class names of unequal length can have.

    A class is what its last word says: a `TillError` is no `Till`. A long name may only have gained a suffix.
    """
    if old and new and _word_kinship(old[-1], new[-1]):
        return Kinship.SAME
    return Kinship.PARTIAL if _FEWEST_KEPT_AMONG_SEVERAL_NEW <= len(old) < len(new) else Kinship.FAINT


def _word_kinship(word: str, other: str, *, is_whole_name: bool = False) -> Kinship | None:
    """`SLIP` for one word in two spellings, `PARTIAL` where that is doubtful, and None for two words."""
    from rapidfuzz.distance import OSA

    short, long = sorted((word, other), key=len)
    if word == other or differs_in_number(word, other):
        return Kinship.SLIP
    if len(short) < 2 or short.isdigit() or is_readers_own(word, other):
        return None
    distance = OSA.distance(word, other, score_cutoff=2)
    if distance == 1:
        return _by_one_edit(short, long)
    if _is_inflected_or_shortened(short, long):
        is_plain_ending = stem(long) in (short, short.removesuffix("e"))
        is_nearly_all = long.startswith(short) and len(short) >= max(_SHORTEST_TELLING_WORD, len(long) - 2)
        return Kinship.SLIP if is_plain_ending or is_nearly_all or not is_whole_name else Kinship.PARTIAL
    if distance == 2 and len(short) >= _SHORTEST_TELLING_WORD and word[:2] == other[:2]:
        is_garbled = len(long) >= _SHORTEST_TWICE_MISTYPED_WORD or sorted(word) == sorted(other)
        return Kinship.SLIP if is_garbled or not is_whole_name else Kinship.PARTIAL
    return None


def _by_one_edit(short: str, long: str) -> Kinship | None:
    """The kinship of two words one edit apart. Short ones may both be sound, and a first letter rarely slips."""
    if sorted(short) == sorted(long):
        return Kinship.SLIP if len(short) > 2 else None
    is_replaced = len(short) == len(long)
    if len(long) < _SHORTEST_MISTYPED_WORD and (is_replaced or short[0] != long[0]):
        return None
    if short[0] == long[0] or (is_replaced and len(short) >= _SHORTEST_TELLING_WORD):
        return Kinship.SLIP
    return Kinship.PARTIAL


def _is_inflected_or_shortened(short: str, long: str) -> bool:
    """Whether they are `proxying` and `proxies`, `prev` and `previous`, or `cfg` and `config`."""
    if len(short) < _SHORTEST_ABBREVIATION or short[0] != long[0]:
        return False
    if long.startswith(short) or stem(short).rstrip("y") == stem(long).rstrip("y"):
        return True
    letters = iter(long)
    return not set(short[1:]) & set("aeiouy") and all(letter in letters for letter in short)


def _is_one_edit(written: str, other: str) -> bool:
    from rapidfuzz.distance import OSA

    return len(written) >= _SHORTEST_TELLING_WORD and OSA.distance(written, other, score_cutoff=1) <= 1


def _parts(path: str) -> tuple[list[str], str, str]:
    """The folders, the name and the suffix. A page's URL may end in a slash, or in `index.html`."""
    path = _INDEX.sub("", path)
    suffix = found[0] if (found := _SUFFIX.search(path)) else ""
    folder, name = posixpath.split(path.removesuffix(suffix))
    return [each for each in folder.split("/") if each], name, suffix.lower()


def _is_data(*suffixes: str) -> bool:
    return set(suffixes) <= {".json", ".yaml", ".yml", ".toml", ".ini", ".cfg"}


def _by_folders(old: list[str], new: list[str], name: str) -> Kinship:
    """How likely a file is the same one in other folders. The plainer its name, the more the folders must agree."""
    dropped, added = _surplus(old, new), _surplus(new, old)
    pairs = [(was, now, kinship(was, now)) for was, now in product(dropped, added)]
    lost = [each for each in dropped if not any(was == each and kin >= Kinship.REWORDED for was, _, kin in pairs)]
    gained = [each for each in added if not any(now == each and kin >= Kinship.REWORDED for _, now, kin in pairs)]
    if any(kin is Kinship.CONTRARY for was, now, kin in pairs if was in lost and now in gained and not was.isdigit()):
        return Kinship.CONTRARY
    if is_in_tests("/".join([*new, name])) and not is_in_tests("/".join([*old, name])) and lost:
        return Kinship.FAINT
    if name.lower() in _IN_ANY_FOLDER:
        # It is its folder's page, so the folder's name is what must agree.
        is_same_folder = bool(old and new) and kinship(old[-1], new[-1]) >= Kinship.REWORDED
        return Kinship.REWORDED if is_same_folder or not old else Kinship.NONE
    if not lost or not gained:
        return Kinship.REWORDED
    if len(_words(name)) > 1:
        return Kinship.REWORDED if min(len(lost), len(gained)) == 1 else Kinship.PARTIAL
    return Kinship.PARTIAL if len(lost) == len(gained) == 1 else Kinship.FAINT
