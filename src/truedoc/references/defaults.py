"""The default that docs state for a parameter, and whether it is the one in the code."""

from __future__ import annotations

import ast
import math
import re
from typing import NamedTuple

from truedoc.context.lexicon.defaults import EXPLAINS_A_VALUE, NAMES_A_CHARACTER, QUALIFIES_A_DEFAULT
from truedoc.python.binding import Slot
from truedoc.python.names import global_symbol
from truedoc.python.symbols import Opaque, PyClass, PyFunction, PyVariable
from truedoc.queries.project import Project
from truedoc.references.parameters import Listed
from truedoc.syntax.python.literals import constant, is_same_value, written_value
from truedoc.syntax.python.standard_names import BUILTIN_NAMES
from truedoc.syntax.python.trees import all_nodes, syntax_tree, unparsed
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of
from truedoc.text.stated_defaults import default_in_description
from truedoc.text.synonymous_values import are_synonymous
from truedoc.vocabulary.words import bare_code

_BOOLEANS = {"true": True, "false": False}
_PLAIN_WORD = regex(r"[a-z]+")
_MARKUP_ESCAPE = regex(r"\\(?=\W|_)")
_UNIT = regex(
    r"(?i)\b(?:[kmg]i?b|(?:kilo|mega|giga)bytes|ms|(?:milli)?seconds?|secs?|minutes|hours|days|percent(?:age)?)\b|%"
)
_WITH_UNIT = regex(r"(\d{1,18}(?:\.\d+)?)[A-Za-z%]+")
_SLOT_OF_A_TEMPLATE = regex(r"\{\w+\}|%\(\w+\)s|\$\w")
_BLANK_OR_MARK = regex(r"\s+|\W")
_SENTENCE_END = regex(r"\.\s+")
_ASIDE_ON_A_WORD = regex(r"[\w`] \([^()]*$")
_SENTENCE_GOES_ON = regex(r"`*\),?\s+[a-z]")
# A possessive, or a proper name within the sentence: "the printer's default is", "whereas Tillware defaults to".
_NAMED_OWNER = regex(r"(\b\w+(?='s\s)|(?<=[a-z,] )[A-Z][a-z]\w*)(?:'s)?\s+default(?:s to| is)\W*$")
_UNIT_RATIOS = (24, 60, 100, 1000, 1024, 3600, 86_400, 1000**2, 1024**2, 1000**3, 1024**3)
# A longer integer may not fit a float.
_LARGEST_QUANTITY = 1e18


class StatedDefault(NamedTuple):
    text: Fragment
    value: object
    """A number, a string, bytes, a boolean or None."""
    actual: object
    """The same of the code's default; `...` where that is anything else, or where there is none."""


def stated_default(project: Project, owner: PyClass | PyFunction, listed: Listed, slot: Slot) -> StatedDefault | None:
    """The default that the docs state for a parameter. None where they state none, or no plain value."""
    text = listed.default or default_in_description(listed.name.text, listed.about[-1:], listed.about[:-1])
    if text is None or slot.is_variadic:
        return None
    value, actual = _BOOLEANS.get(text.text, _scalar(text.text)), _actual(project, slot)
    # A signature is code, but prose often leaves the quotes off a string.
    if value is ... and not listed.default and isinstance(actual, str) and _is_only_a_word(project, owner, text.text):
        value = text.text
    return None if value is ... else StatedDefault(text, value, actual)


def agrees_with_code(owner: PyClass | PyFunction, listed: Listed, default: StatedDefault) -> bool | None:
    """Whether the stated default is the code's. None where they can't be compared, or differ for a good reason."""
    if default.actual is ...:
        return None
    if is_same_value(default.value, default.actual) or _is_same_without_markup(default):
        return True
    is_excused = _stands_for_unset(owner, listed.name.text, default) or _is_in_other_terms(listed, default)
    return None if is_excused else False


def replacement_default(default: StatedDefault, written: str, *, is_in_signature: bool) -> str | None:
    """The text that mends a stated default, given the code's as it is written. It keeps the docs' quotes and case.

    None where more than the value would have to change: the sentence explains it, or it is another kind of value.
    """
    text, stated, actual = default
    is_other_kind = None not in (stated, actual) and isinstance(stated, str) != isinstance(actual, str)
    if not is_in_signature and (is_explained(text) or (is_other_kind and not isinstance(actual, bytes))):
        return None
    if isinstance(actual, bool) and text.text in ("true", "false"):
        return written.lower()
    quote = text.text[0]
    is_plain = isinstance(actual, str) and quote in "'\"" and quote not in actual and actual in written
    return f"{quote}{actual}{quote}" if is_plain and not is_in_signature else written


def is_explained(value: Fragment) -> bool:
    """Whether the words after a stated default are true only of that value."""
    return EXPLAINS_A_VALUE.match(value.source.text, value.end) is not None


def why_loosely_right(project: Project, owner: PyClass | PyFunction, name: str, default: StatedDefault) -> str | None:
    """Why a stated default that differs from the code's may still be a fair account of it."""
    _, stated, actual = default
    if not stated and not actual:
        return "both values mean that it is off or empty"
    if are_synonymous(stated, actual):
        return "the two are names for one value"
    if isinstance(stated, str) and (wording := _why_reworded(stated, actual)):
        return wording
    if isinstance(stated, float) and isinstance(actual, float) and _is_rounded(stated, actual):
        return "the text may round it"
    if not actual and isinstance(owner, PyFunction) and name in owner.facts.changes and actual is not False:
        return "the function replaces its empty default"
    if _is_settled_by_the_code(project, owner, name, default):
        return "the code tests for its default, and may put the stated value in its place"
    is_sentinel = actual is not False and (not actual or actual == -1)
    if is_sentinel and _may_fall_back_on(project, owner.location.path, name, stated):
        return "the default may only mean that none was given, and the module has the stated value"
    return None


def _is_settled_by_the_code(project: Project, owner: PyClass | PyFunction, name: str, default: StatedDefault) -> bool:
    """Whether a stated number stands for a word that the code tests for, or for a field's zero that it replaces."""
    _, stated, actual = default
    if isinstance(stated, bool) or not isinstance(stated, (int, float)):
        return False
    code, word = bare_code(project, owner.location.path), re.escape(name)
    if isinstance(actual, str) and actual.isidentifier():
        return bool(re.search(rf"\b{word} (?:==|!=|is(?! None| not None)) ", code))
    is_zero = isinstance(owner, PyClass) and actual == 0
    return is_zero and bool(re.search(rf"\bif (?:not self\.{word}|self\.{word} [=<]= 0):\s+self\.{word} = ", code))


def why_of_another_thing(listed: Listed, default: StatedDefault, slots: dict[str, Slot]) -> str | None:
    """Why a default that a description states may belong to something else that it speaks of."""
    prose = listed.about[-1] if listed.about else None
    if prose is None or not prose.start <= default.text.start < prose.end:
        return None
    before, after = prose.text[: default.text.start - prose.start], prose.text[default.text.end - prose.start :]
    sentences = _SENTENCE_END.split(before)
    for word in re.findall(r"\w+", sentences[-1]):
        if word != listed.name.text and word in slots and is_same_value(_scalar(slots[word].default), default.value):
            return f"the sentence names `{word}`, which has that default"
    if len(sentences) > 1 and _ASIDE_ON_A_WORD.search(sentences[-1]) and _SENTENCE_GOES_ON.match(after):
        return "it is an aside within a later sentence, which may be about something else"
    if (owner := _NAMED_OWNER.search(sentences[-1])) and owner[1].lower() != listed.name.text.lower():
        return f"the sentence may give the default of `{owner[1]}`"
    if (kind := QUALIFIES_A_DEFAULT.search(before)) and kind[1].lower() not in _words_about(listed):
        return f"it is called the {kind[1]} default, which may be another"
    return None


def _words_about(listed: Listed) -> set[str]:
    """The words of a parameter's name and type."""
    return {*words_of(listed.name.text), *words_of(listed.type.text if listed.type else "")}


def _why_reworded(stated: str, actual: object) -> str | None:
    """Why a stated string may be other words for the value. Only spaces part words: `card_eu` is no `card`."""
    if _SLOT_OF_A_TEMPLATE.search(stated) and not _SLOT_OF_A_TEMPLATE.search(str(actual)):
        return "it may be a slot that is filled in later"
    if stated.replace("{{", "{").replace("}}", "}") == actual:
        return "its braces may be doubled for a template"
    written, real = set(stated.lower().split()), set(str(actual).lower().split())
    if written and real and (written > real or written < real):
        return "one is a fuller wording of the other"
    if (quantity := _WITH_UNIT.fullmatch(stated)) and float(quantity[1]) == actual:
        return "the text gives the value with its unit"
    if isinstance(actual, str) and _BLANK_OR_MARK.fullmatch(actual) and NAMES_A_CHARACTER.search(stated):
        return "the text may give a character by its name"
    return None


def _may_fall_back_on(project: Project, path: str, name: str, value: object) -> bool:
    """Whether the file has this string anywhere, or has this number as a fallback, as in `size or 10`."""
    tree = syntax_tree(project, path)
    nodes = all_nodes(tree) if tree else []
    if not isinstance(value, (str, bytes)):
        # Any file has some small number by chance.
        after_or = [each.values[-1] for each in nodes if isinstance(each, ast.BoolOp)]
        branches = [branch for each in nodes if isinstance(each, ast.IfExp) for branch in (each.body, each.orelse)]
        assignments = [each for each in nodes if isinstance(each, ast.Assign)]
        assigned = [each.value for each in assignments if unparsed(each.targets[0]) in (name, f"self.{name}")]
        nodes = [*after_or, *branches, *assigned]
    return any(isinstance(each, ast.Constant) and is_same_value(each.value, value) for each in nodes)


def _is_rounded(stated: float, actual: float) -> bool:
    """Whether it is the value to two or more significant digits: 0.33 for 0.3333, but not 0.1 for 0.13."""
    digits = repr(stated).partition(".")[2]
    return digits.isdigit() and len(repr(stated).strip("-0.")) > 1 and round(actual, len(digits)) == stated


def _is_same_without_markup(default: StatedDefault) -> bool:
    """Whether it is the code's value once the backticks, emphasis and escapes inside its quotes are rendered."""
    if not isinstance(default.value, str):
        return False
    rendered = _MARKUP_ESCAPE.sub("", default.value)
    readings = (rendered, rendered.strip("`"), rendered.strip("`*"))
    return any(is_same_value(each, default.actual) for each in readings)


def _scalar(code: str | None) -> object:
    value = constant(code)
    return ... if isinstance(value, (tuple, list, dict)) else value


def _actual(project: Project, slot: Slot) -> object:
    """The slot's default, also behind a constant of its module."""
    code = slot.default
    if code and code.isupper() and code.isidentifier() and slot.module:
        named = global_symbol(project, slot.module, code)
        code = named.facts.value if isinstance(named, PyVariable) and len(named.assignments) == 1 else None
    return _scalar(code)


def _is_only_a_word(project: Project, owner: PyClass | PyFunction, text: str) -> bool:
    """Whether it is a plain word that names no builtin, parameter, attribute or global."""
    if not _PLAIN_WORD.fullmatch(text) or text in BUILTIN_NAMES:
        return False
    others = [each.name for each in owner.facts.parameters] if isinstance(owner, PyFunction) else owner.facts.attributes
    return text not in others and isinstance(global_symbol(project, owner.module, text), Opaque)


def _stands_for_unset(owner: PyClass | PyFunction, name: str, default: StatedDefault) -> bool:
    """Whether the text gives the value that takes effect, where the code's own only means "not given"."""
    actual = default.actual
    if actual is None or (written_value(default.text.text) is None and actual in ("", -1)):
        return True
    is_replaced = isinstance(owner, PyClass) or name in owner.facts.changes
    return is_replaced and actual in ("", "auto", "default", -1)


def _is_in_other_terms(listed: Listed, default: StatedDefault) -> bool:
    """Whether the text gives a number by its name, as in `{0 or "rows"}`, or in another unit."""
    _, stated, actual = default
    if isinstance(actual, bool) or not isinstance(actual, (int, float)):
        return False
    if isinstance(stated, str):
        return stated.isidentifier()
    if not isinstance(stated, (int, float)) or max(abs(stated), abs(actual)) > _LARGEST_QUANTITY:
        return False
    low, high = sorted((stated, actual))
    is_scaled = any(math.isclose(low * ratio, high) for ratio in _UNIT_RATIOS)
    return is_scaled and any(_UNIT.search(each.text) for each in listed.about)
