"""Reads a label: a title, column head, comment or line that only names what it stands over, as "Before:" does."""

from __future__ import annotations

from truedoc.context.lexicon import stances as words
from truedoc.context.lexicon.matching import any_of
from truedoc.context.model import Sign, Stance
from truedoc.context.stance_signs.prose import REACH, plain
from truedoc.text import Fragment
from truedoc.text.regex import regex

_NOUN = any_of(words.CODE_NOUNS)
_VERSION = r"(?:(?!python)[\w-]+ )?(?:version |v)?\d[\d.x]*"
# A label may go on to explain itself, but only after a mark: "Before (1.x)" is one, and "Before you start" is none.
_END = r"(?: ?[:(!]| [-–—]+ |\W*$)"
_LABELS: dict[Stance, str] = {
    "past": (
        rf"(?:the )?(?:{any_of(words.OLD, words.OLD_LABELS)}(?: (?:this|CODE|{_NOUN})){{0,2}}"
        rf"|(?:before|until|prior to|pre|(?:{any_of(words.OLD)}) (?:in|since))[ -]{_VERSION}"
        rf"|(?:(?!python)[\w-]+ ?)?(?:<=?|≤) ?v?\d[\d.x]*|{_VERSION} (?:and|or) (?:earlier|older|below))"
    ),
    "future": rf"(?:{any_of(words.PLANNED)} {_NOUN}|{any_of(words.NOT_YET)})",
    "counter-example": (
        rf"(?:{any_of(words.WRONG)}(?: {_NOUN})?|{any_of(words.WRONG_LABELS)}"
        rf"|(?:does|will) not {any_of(words.DOES_NOT)})"
    ),
    "sketch": any_of(words.PSEUDO_CODE),
}
_LABEL = {stance: regex(rf"\W*+(?:\d+\. )?{pattern}{_END}") for stance, pattern in _LABELS.items()}
_OUTPUT = regex(
    rf"\W*+(?:(?:and|click to see the|the|an?|example|sample|expected"
    rf"|console|terminal|command|program|printed|typical|CODE|\w+\.\w+) ){{0,2}}"
    rf"(?:{any_of(words.OUTPUT_NOUNS)}|out|prints|returns|yields|gives|produces)(?: example)?(?: \([^()]*\))?\W*$"
    rf"|\W*+(?:预期|示例|运行|执行)?(?:{'|'.join(words.OUTPUT_IN_TRANSLATION)}){{1,2}}(?:示例)?\W*$"
)
_RIGHT = regex(rf"\W*+{any_of(words.RIGHT_LABELS)}(?! not)")
_RELEASE = r"(?<![\w.])(?:v(\d{1,3})(?:\.[\dx]+)*|(\d{1,3})\.x)(?![\w/])"
_ANY_RELEASE = regex(_RELEASE)
_RELEASE_LABEL = regex(rf"\W*+(?:version )?{_RELEASE}(?: syntax| code)?{_END}")
"""With a name before it, as in "CUDA 11.x", it is another product's."""
_REACH_OF_A_PAIR = 2000
"""How many characters may lie between the labels of two versions of one example."""
_DESCRIPTIONS: dict[Stance, str] = {
    "past": "the old way",
    "future": "still to come",
    "counter-example": "wrong",
    "output": "output",
    "sketch": "a sketch",
}


def marked_by(marker: str, stance: Stance) -> Sign:
    """A sign whose reason is like "its title marks it as the old way"."""
    return Sign(stance, f"{marker} marks it as {_DESCRIPTIONS[stance]}")


def stance_of_label(label: str, at: Fragment) -> Stance | None:
    """What a label says of the code under it. A release such as "v1" is past where a later one is named near `at`."""
    text = plain(label[:REACH])
    if is_right_label(label):
        return None
    if any(mark in text for mark in words.WRONG_MARKS):
        return "counter-example"
    if _OUTPUT.match(text):
        return "output"
    if _is_earlier_release(text, at):
        return "past"
    return next((stance for stance, pattern in _LABEL.items() if pattern.match(text)), None)


def is_right_label(label: str) -> bool:
    """Whether it recommends what follows, as "After" and "✅" do."""
    return any(mark in label for mark in words.RIGHT_MARKS) or _RIGHT.match(plain(label[:REACH])) is not None


def _is_earlier_release(label: str, at: Fragment) -> bool:
    own = _RELEASE_LABEL.match(label)
    if not own:
        return False
    nearby = at.source.text[max(0, at.start - _REACH_OF_A_PAIR) : at.start + _REACH_OF_A_PAIR].lower()
    return any(int(other[1] or other[2]) > int(own[1] or own[2]) for other in _ANY_RELEASE.finditer(nearby))
