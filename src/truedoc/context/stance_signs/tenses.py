"""Which stretch of a plain sentence tells how things were."""

from __future__ import annotations

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.text.regex import regex

_VERSION = r"(?:(?!python)[\w-]+ )?(?:(?:versions? )?\d+\.[\dx]|(?:versions? |v)\d+)"
_IN_AN_OLD_RELEASE = regex(
    rf"(?:^\W*|\b(?:versions?|releases?) )(?:before|until|prior to|older than|up to|<) ?{_VERSION}"
    r"|\b(?:in|with|for|on|using) (?:an? )?(?:old|older|earlier|previous|past|prior) (?:versions?|releases?)"
    r"(?! of python)"
    rf"|\b(?:in|with|for|on|using) {_VERSION}[\d.x]* (?:and|or) (?:earlier|older|below|before)"
)
_FORMERLY = regex(
    rf"{any_of(words.FORMERLY)}(?<!used to)(?=,| (?:you|we|it|this|one|the|CODE|IT|was|were|had)\b)"
    rf"|\b(?:you|we|it|this|one|CODE) used to\b|^in {_VERSION}"
)
_WROTE = regex(any_of(words.WROTE))
_TURN = regex(rf"{any_of(words.TURNS_TO_TODAY)}(?<!instead(?= of))|[,;] (?:so |please |but )?use\b")


def is_set_in_the_past(sentence: str, index: int) -> bool:
    """Whether this place in a sentence follows "Before 1.0," or "Previously, you had to", with no "now" between."""
    if release := _IN_AN_OLD_RELEASE.search(sentence, 0, index):
        # "Before 1.0, use this" still speaks to the users of that release.
        return not _TURN.search(sentence.replace(", use", "  use", 1), release.end(), index)
    formerly = _FORMERLY.search(sentence, 0, index)
    if not formerly or not _WROTE.search(sentence, formerly.start()):
        return False
    return not turns_to_today(sentence[formerly.end() : index])


def turns_to_today(text: str) -> bool:
    """Whether it recommends what follows, as "it is now" and ", so use" do."""
    return _TURN.search(text) is not None
