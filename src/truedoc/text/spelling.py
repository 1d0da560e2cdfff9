"""Tells a slip of the pen from a different name that merely looks alike."""

from __future__ import annotations

from truedoc.text.regex import regex

_WORD = regex(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_DIGITS = regex(r"\d+")
_NEGATIONS = ("un", "de", "in", "im", "re", "no", "non", "dis", "a", "pre", "sub")
_CONTRASTS = ({"min", "max"}, {"get", "set"}, {"encode", "decode"}, {"encoder", "decoder"}, {"import", "export"})


def words_of(name: str) -> list[str]:
    """The lower-case words of a snake_case, kebab-case or CamelCase name."""
    return " ".join(_WORD.findall(name)).lower().split()


def style_of(name: str) -> str:
    bare = name.strip("_")
    if bare.isupper():
        return "constant"
    if "-" in bare:
        return "kebab"
    return "snake" if "_" in bare or bare.islower() else "class" if bare[:1].isupper() else "camel"


def most_slips(name: str) -> int:
    return 2 if len(name) >= 12 else 1


def is_typo(name: str, known: str) -> bool:
    """Whether `name` is `known` with a letter or two wrong, and isn't a sibling such as `q_proj` beside `k_proj`."""
    from rapidfuzz.distance import OSA

    distance = OSA.distance(name, known, score_cutoff=2)
    if not 0 < distance <= most_slips(name) or style_of(name) != style_of(known):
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


def _is_misspelt(word: str, known: str) -> bool:
    from rapidfuzz.distance import OSA

    short, long = sorted((word, known), key=len)
    if len(long) == 3 and sorted(word) == sorted(known) and word[0] == known[0]:
        return True
    if len(long) < 4 or {word, known} in _CONTRASTS or any(long == prefix + short for prefix in _NEGATIONS):
        return False
    if OSA.distance(word, known) == 1:
        return len(word) != len(known) or sorted(word) == sorted(known) or (len(word) > 4 and word[0] == known[0])
    return len(long) >= 7 and word[:2] == known[:2]


def is_sibling(name: str, known: str) -> bool:
    """Whether they differ in one word that makes them other things: its opposite, or another number format."""
    written, meant = words_of(name), words_of(known)
    pairs = [sorted(pair, key=len) for pair in zip(written, meant, strict=False) if pair[0] != pair[1]]
    if len(written) != len(meant) or len(pairs) != 1 or len(written) < 2:
        return False
    short, long = pairs[0]
    is_other_kind = _DIGITS.findall(short) != _DIGITS.findall(long) and short[0] != long[0]
    return is_other_kind or {short, long} in _CONTRASTS or long in (f"un{short}", f"de{short}", f"dis{short}")


def differs_in_number(name: str, known: str) -> bool:
    """Whether one is the other with a word in the plural."""
    written, meant = words_of(name), words_of(known)
    pairs = [sorted(pair, key=len) for pair in zip(written, meant, strict=False) if pair[0] != pair[1]]
    return bool(pairs) and all(long in (f"{short}s", f"{short}es", f"{short[:-1]}ies") for short, long in pairs)


def dropped_word(name: str, known: str) -> int | None:
    """Where the longer of two names has a word that the shorter lacks: its index, or -1 for the last."""
    short, long = sorted((words_of(name), words_of(known)), key=len)
    if len(long) != len(short) + 1 or style_of(name) != style_of(known):
        return None
    index = next((index for index, word in enumerate(short) if word != long[index]), len(short))
    if short[index:] != long[index + 1 :]:
        return None
    return -1 if index == len(short) else index
