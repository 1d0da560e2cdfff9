"""Tells a name, path or value that stands for the reader's own from one that is meant as written.

The engine doubts every `code` problem whose flagged text is a stand-in. Ask here only about other text.
"""

from __future__ import annotations

from truedoc.context.lexicon import names
from truedoc.text.regex import regex

_KIND = "|".join(names.KINDS)
_LINK_SLOT = "|".join(names.LINK_SLOTS)

_WORD = regex(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])")
_NAME = regex(r"[\w-]+")
_BLANKED_OUT = regex(r"xx+|yyy+|zzz+")
_OWNED_KIND = regex(rf"(?:{'|'.join((*names.OWNERS, *names.VAGUE_OPENERS))})(?:{_KIND})(?:s|name)?")
_NAME_OF_CODE = regex(rf"(?i)(?:{'|'.join(names.KINDS_OF_CODE)})[-_]?name\d?")
_NAME_OF_A_KIND = regex(rf"(?i)(?:^|/)(?:{_KIND})[-_]?name\d?(?:[/.]|$)")
_HOLE = regex(r"[<>{}…*]|\$[\w(]|%[s(]|\.\.\.(?!/)|(?i:(?<![a-z])path[/_-]to(?![a-z]))")
_TEMPLATE_SLOT = regex(r"(?<![A-Za-z\d])__[A-Z][A-Z\d]*+(?:_[A-Z\d]++)*+__|@[A-Za-z]\w++@|%%?[A-Z][A-Z_]{2,}+%%?")
_CAPITALS = regex(rf"(?:^|/)(?:[A-Z]++_){{0,8}}(?:{'|'.join(names.PLACES).upper()})(?:/|$)")
_LINK_SLOT_NAME = regex(rf"(?i)(?:{_LINK_SLOT})(?:[-_ ][\w -]*)?|[\w-]+[-_](?:{_LINK_SLOT}|here)")
_TO_DO = regex(
    rf"(?:https?://)?(?i:{'|'.join(names.TO_DO)})(?:/?|\s?[(:](?!//).*|\s.*|[-_](?i:\w*(?:{_LINK_SLOT})\w*))"
    rf"|(?:TODO|FIXME)[-_a-z][\w-]*|NOTE:.*"
    rf"|(?i:(?:{'|'.join(names.FILLING_IN)})[-_ ]?(?:link|url)(?:[-_ ]?here)?|(?:link|url)[-_ ]?(?:goes[-_ ])?here)"
    rf"|(?i:(?:link|url)[-_ ](?:{'|'.join(names.TO_DO)}))"
)


def is_stand_in(name: str) -> bool:
    """Whether a name, or a part of a dotted one, is made up (`my_shop`) or only says what goes there (`ClassName`)."""
    return is_made_up(name) or any(_NAME_OF_CODE.fullmatch(part) for part in _NAME.findall(name))


def is_made_up(name: str) -> bool:
    """Whether a name is like `my_shop`, `--some-option`, `foo` or `SHOP_XXX`.

    Prefer this for a keyword or a key, where `class_name` is as real as any other.
    """
    return any(_is_made_up(part) for part in _NAME.findall(name))


def has_stand_in(path_or_value: str) -> bool:
    """Whether a path or value has a part to fill in: `path/to/x`, `<name>.py`, `DATA_DIR/a.csv`, `my_shop/till.py`."""
    has_slot = any(pattern.search(path_or_value) for pattern in (_HOLE, _TEMPLATE_SLOT, _CAPITALS, _NAME_OF_A_KIND))
    return has_slot or is_stand_in(path_or_value)


def is_template_slot(word: str) -> bool:
    """Whether a tool replaces the word before the script runs: `__NAME__`, `@NAME@`, `%NAME%`."""
    return _TEMPLATE_SLOT.fullmatch(word) is not None


def may_illustrate(name: str) -> bool:
    """Whether the name of a test or a file may only be an example of one: `test_method`, `test_new_till`, `custom`.

    Real ones are called so too, so this is weaker than `is_stand_in`.
    """
    words = {word.lower().removesuffix("s") for word in _WORD.findall(name)}
    vague = {word.removesuffix("s") for word in (*names.KINDS, *names.UNSPECIFIC)}
    return words <= vague or not words.isdisjoint(names.ILLUSTRATING)


def is_link_slot(target: str) -> bool:
    """Whether a link's whole target only says that an address goes there: `url`, `link-to-paper`."""
    return bool(_LINK_SLOT_NAME.fullmatch(target)) or target.lower() in (*names.NONSENSE, *names.NONSENSE_ALONE)


def is_to_do(target: str) -> bool:
    """Whether a link's target is its author's note that the address is still to come: `TODO`, `NOTE:addlink`."""
    return _TO_DO.fullmatch(target) is not None


def _is_made_up(name: str) -> bool:
    words = [word.lower() for word in _WORD.findall(name)]
    if len(words) == 1 and words[0] in names.NONSENSE_ALONE:
        return True
    if len(words) == 1 and words[0] in names.NUMBERED and name[-1].isdigit():
        return True
    if len(words) > 1 and words[0] in names.VAGUE_OPENERS:
        return True
    if len(words) > 1 and words[0] in names.VAGUE_BEFORE_A_KIND and words[-1] in names.KINDS:
        return True
    if words[:2] == ["my", "sql"]:
        return False
    return any(
        word in names.OWNERS or word in names.NONSENSE or _BLANKED_OUT.fullmatch(word) or _OWNED_KIND.fullmatch(word)
        for word in words
    )
