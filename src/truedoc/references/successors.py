"""Whether an entry for a parameter that the code lacks is about one that it has, so that a new name alone mends it.

A removed parameter's entry often stands beside a new one that nobody described. Renaming that entry would make the
list verify, and give the new parameter a false description. So the entry itself has to bear the successor out.
"""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.python.binding import Slot
from truedoc.references.parameters import Listed, ParameterList
from truedoc.references.types.replacements import type_words
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.spelling import differs_in_number, is_typo, stem, words_of
from truedoc.text.suggest import sure_name, weigh

_SHORTEST_ABBREVIATION = 3


def is_about(listed: Listed, slot: Slot, listing: ParameterList, unlisted: Sequence[str]) -> bool:
    """Whether the entry describes this parameter, which is one of those that the list leaves out."""
    name = listed.name.text
    if slot.is_variadic:
        return False
    if kinship(name, slot.name) is Kinship.CONTRARY:
        # `min_size` is no `max_size`, unless its own text says "max" and not "min".
        return _mentions(listed, slot.name, beyond=name) and not _mentions(listed, name, beyond=slot.name)
    if _is_slip(name, slot.name):
        return True
    if has_another_type(listed, slot):
        return False
    if _holds_either(name, slot.name):
        # `step` may have become `x_step` as well as `y_step`, and two entries can't both be about `x_y_step`.
        rivals = [each for each in unlisted if _holds_either(name, each)]
        entries = [each for each in listing.parameters if _holds_either(each.name.text, slot.name)]
        return len(rivals) == 1 and not any(_is_stray_too(each, listed, slot) for each in entries)
    if _mentions(listed, slot.name, beyond=name):
        return True
    return _has_its_type_and_noun(listed, slot) and bool(sure_name(weigh(name, slot.name, is_singled_out=True)))


def has_another_type(listed: Listed, slot: Slot) -> bool:
    """Whether the entry and the parameter both have a type, and the two share no word."""
    stated, annotated = _stated_type(listed), _type_words(slot.annotation or "")
    return bool(stated and annotated) and stated.isdisjoint(annotated)


def _is_stray_too(other: Listed, listed: Listed, slot: Slot) -> bool:
    """Whether another entry has as good a claim to the parameter: it has as many words, all in the parameter's name."""
    words = words_of(other.name.text)
    is_as_long = len(words) == len(words_of(listed.name.text)) > 1
    return other.name.text != listed.name.text and is_as_long and set(words) < set(words_of(slot.name))


def _is_slip(name: str, known: str) -> bool:
    has_same_letters = "".join(words_of(name)) == "".join(words_of(known))
    return has_same_letters or is_typo(name, known) or differs_in_number(name, known)


def _holds_either(one: str, other: str) -> bool:
    """Whether one name has all the words of the other, whole or cut short: `cfg_file` and `cfg`, `max_iter(ations)`."""
    shorter, longer = sorted((words_of(one), words_of(other)), key=len)
    return bool(shorter) and all(any(_is_same_word(word, each) for each in longer) for word in shorter)


def _is_same_word(one: str, other: str) -> bool:
    short, long = sorted((stem(one), stem(other)), key=len)
    return short == long or (len(short) >= _SHORTEST_ABBREVIATION and long.startswith(short))


def _mentions(listed: Listed, name: str, *, beyond: str) -> bool:
    """Whether the description's first sentence has each word that `name` has and `beyond` lacks."""
    description = listed.about[-1].text if len(listed.about) > listed.is_typed else ""
    added = set(words_of(name)) - set(words_of(beyond))
    first_sentence = {stem(word) for word in words_of(description.partition(". ")[0])}
    return bool(added) and all(len(word) >= _SHORTEST_ABBREVIATION and stem(word) in first_sentence for word in added)


def _has_its_type_and_noun(listed: Listed, slot: Slot) -> bool:
    """Whether only a qualifier differs, as in `max_row_size (int)` for `max_line_size: int`.

    A `bool` never counts, since another qualifier may reverse its meaning.
    """
    stated = _stated_type(listed)
    has_same_type = bool(stated) and stated == _type_words(slot.annotation or "") and "bool" not in stated
    return has_same_type and words_of(listed.name.text)[-1:] == words_of(slot.name)[-1:]


def _stated_type(listed: Listed) -> set[str]:
    return _type_words(listed.type.text) if listed.type else set()


def _type_words(text: str) -> set[str]:
    """The words of a type's names, so that `Config` has something in common with `TillConfig`."""
    return type_words(" ".join(words_of(text)))
