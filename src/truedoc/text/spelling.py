"""Tells a slip of the pen from a different name that merely looks alike."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from truedoc.text.regex import regex

_WORD = regex(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_DIGITS = regex(r"\d+")
NEGATIONS = ("un", "de", "in", "im", "re", "no", "non", "dis", "a", "pre", "sub")
CONTRASTS = ({"min", "max"}, {"get", "set"}, {"encode", "decode"}, {"encoder", "decoder"}, {"import", "export"})
_INFLECTION = regex(r"(?:e?[sdr]|e|ing|ies|y|ion|ly|al|ors?|ers?)$")
_LONG_NAME = 12
_LONG_WORD = 7
_SHORT_WORD = 4
_SHORTEST_OWNED_WORD = 5


def words_of(name: str) -> list[str]:
    """The lower-case words of a snake_case, kebab-case or CamelCase name."""
    return " ".join(_WORD.findall(name)).lower().split()


def is_compound(name: str) -> bool:
    """Whether a name has several words, and so is unlikely to be anywhere by chance."""
    return len(words_of(name)) > 1


def style_of(name: str) -> str:
    """How a name joins its words: `constant`, `kebab`, `snake`, `class` or `camel`."""
    bare = name.strip("_")
    if bare.isupper():
        return "constant"
    if "-" in bare:
        return "kebab"
    if "_" in bare or bare.islower():
        return "snake"
    return "class" if bare[:1].isupper() else "camel"


def stem(word: str) -> str:
    """The word without an English ending: `clos` for `close`, `closed` and `closing`."""
    return _INFLECTION.sub("", word)


def most_slips(name: str) -> int:
    """How many letters may be wrong in a name that is still recognised."""
    return 2 if len(name) >= _LONG_NAME else 1


def is_readers_own(word: str, known: str) -> bool:
    """Whether a word is a name that readers fill in, and so no slip for the known one: `mytable` beside `mutable`."""
    return len(word) >= _SHORTEST_OWNED_WORD and word.startswith("my") and not known.startswith("my")


def is_typo(name: str, known: str) -> bool:
    """Whether `name` is `known` with a letter or two wrong, and isn't a sibling such as `q_proj` beside `k_proj`."""
    from rapidfuzz.distance import OSA

    distance = OSA.distance(name, known, score_cutoff=2)
    if not 0 < distance <= most_slips(name) or not _has_same_form(name, known):
        return False
    if name.strip("_") == known.strip("_") or _DIGITS.findall(name) != _DIGITS.findall(known):
        return False
    written, meant = words_of(name), words_of(known)
    if name.lower() == known.lower():
        # Text capitalises the start of a sentence, a symbol in a formula and a closing acronym as it pleases.
        return "_" not in name and name[0] == known[0] and not name[-2:].isupper()
    if "".join(written) == "".join(meant):
        return len(meant) > 1
    return len(written) == len(meant) and all(a == b or _is_misspelt(a, b) for a, b in zip(written, meant, strict=True))


def are_same_but_for_typos(written: Sequence[str], known: Sequence[str]) -> bool:
    """Whether each part of a path or of a test's id is the known one's, or a typo of it."""
    return len(written) == len(known) and all(a == b or is_typo(a, b) for a, b in zip(written, known, strict=True))


def first_typo_of(name: str, known: Sequence[str]) -> str | None:
    """The first known name that `name` is a typo of. All but the near ones are ruled out in compiled code."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    near = process.extract(name, known, scorer=OSA.distance, score_cutoff=most_slips(name), limit=None)
    in_order = (known[index] for index in sorted(index for _, _, index in near))
    return next((each for each in in_order if is_typo(name, each)), None)


def _has_same_form(name: str, known: str) -> bool:
    """Whether they are written in one style. An underscore that only `name` has at an edge makes it a fragment."""
    is_start = name.endswith("_") and not known.endswith("_")
    is_end = name.startswith("_") and not known.startswith("_")
    return not (is_start or is_end) and style_of(name) == style_of(known)


def _is_misspelt(word: str, known: str) -> bool:
    """Whether one word is a slip for another. The shorter they are, the likelier they are just two words."""
    from rapidfuzz.distance import OSA

    short, long = sorted((word, known), key=len)
    if len(long) == 3 and sorted(word) == sorted(known) and word[0] == known[0]:
        return True
    if len(long) < _SHORT_WORD or {word, known} in CONTRASTS or any(long == prefix + short for prefix in NEGATIONS):
        return False
    if is_readers_own(word, known):
        return False
    if OSA.distance(word, known) == 1:
        is_letter_replaced = len(word) == len(known) and sorted(word) != sorted(known)
        return not is_letter_replaced or (len(word) > _SHORT_WORD and word[0] == known[0])
    return len(long) >= _LONG_WORD and word[:2] == known[:2]


def is_sibling(name: str, known: str) -> bool:
    """Whether they differ in one word that makes them other things: its opposite, or another number format."""
    written, meant = words_of(name), words_of(known)
    pairs = [sorted(pair, key=len) for pair in zip(written, meant, strict=False) if pair[0] != pair[1]]
    if len(written) != len(meant) or len(pairs) != 1 or len(written) < 2:
        return False
    short, long = pairs[0]
    is_other_kind = _DIGITS.findall(short) != _DIGITS.findall(long) and short[0] != long[0]
    return is_other_kind or {short, long} in CONTRASTS or long in (f"un{short}", f"de{short}", f"dis{short}")


def is_renaming(name: str, other: str) -> bool:
    """Whether one name may have become the other: by a slip, or as one word was replaced, added, dropped or moved.

    `OrderReader` and `BasketLoader` are near `OrderLoader`, as is `BulkOrderLoader`. Opposites and numbered siblings
    are not. Two different things are often this near too, so it is evidence only where something else singles out
    `other`, such as an import that nothing reads.
    """
    if name == other or not _has_same_form(name, other) or is_sibling(name, other):
        return False
    if is_typo(name, other):
        return True
    written, meant = words_of(name), words_of(other)
    if _DIGITS.findall(name) != _DIGITS.findall(other) or min(len(written), len(meant)) < 2:
        return False
    if len(written) != len(meant):
        return dropped_word(name, other) is not None
    replaced = sum(a != b for a, b in zip(written, meant, strict=True))
    return replaced <= 1 or sorted(written) == sorted(meant)


def differs_in_number(name: str, known: str) -> bool:
    """Whether one is the other with a word in the plural."""
    written, meant = words_of(name), words_of(known)
    pairs = [sorted(pair, key=len) for pair in zip(written, meant, strict=False) if pair[0] != pair[1]]
    return bool(pairs) and all(long in (f"{short}s", f"{short}es", f"{short[:-1]}ies") for short, long in pairs)


def is_inflection(name: str, known: str) -> bool:
    """Whether it is the known name with an ending that a sentence may add: `Carts`, `till_entries`, `refunded`."""
    endings = ("s", "es", "ed", "ing", *(("d",) if known.endswith("e") else ()))
    return name in [known + each for each in endings] or (known.endswith("y") and name == f"{known[:-1]}ies")


def dropped_word(name: str, known: str) -> int | None:
    """Where the longer of two names has a word that the shorter lacks: its index, or -1 for the last."""
    short, long = sorted((words_of(name), words_of(known)), key=len)
    if len(long) != len(short) + 1 or not _has_same_form(name, known):
        return None
    index = next((index for index, word in enumerate(short) if word != long[index]), len(short))
    if short[index:] != long[index + 1 :]:
        return None
    return -1 if index == len(short) else index


def differs_by_inner_word(name: str, known: str) -> bool:
    """Whether one has an inner word more, as `max_open_till_count` has beside `max_till_count`.

    A word at either end makes a relative, not a slip.
    """
    index = dropped_word(name, known)
    fewest_words = min(len(words_of(name)), len(words_of(known)))
    return index is not None and index > 0 and fewest_words >= 3 and style_of(name) != "constant"


def is_relative(word: str, known: str) -> bool:
    """Whether a lone word is an inflection of the known one, extends it, or is its start without underscores."""
    # A doubled first letter is a slip, not a prefix.
    has_prefix = word.endswith(known) and word[0] != word[1]
    return stem(word) == stem(known) or word.startswith(known) or has_prefix or known.replace("_", "").startswith(word)


def reorderings(name: str) -> Iterator[str]:
    """The name with each pair of neighbouring words swapped: `open_max_till`, `max_till_open` for `max_open_till`."""
    joint = "_" if "_" in name else ""
    words = name.split("_") if joint else re.findall(r".[^A-Z]*", name)
    for at in range(len(words) - 1):
        yield joint.join([*words[:at], words[at + 1], words[at], *words[at + 2 :]])
