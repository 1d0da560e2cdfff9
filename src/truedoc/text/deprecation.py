"""The words by which prose and code say that something is deprecated.

They come in two strengths, and a caller picks by what a wrong "yes" would cost. A *label* or a *notice* is sure enough
to rest a finding on. A *hint* may be no more than the word nearby, so it should only excuse something.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal

from truedoc.text.regex import regex
from truedoc.text.suppressions import without_suppressions

_IS_DEPRECATED = r"(?:is|are|has\s+been|was)\s+(?!not\b|never\b)(?:\w+\s+)?deprecated"
_THIS_IS_DEPRECATED = rf"(?<!\bif\s)(?<!\bwhether\s)\b(?:this\s+(?:\w+\s+){{0,2}}|it\s+){_IS_DEPRECATED}"


def has_the_word(text: str) -> bool:
    """Whether any form of "deprecate" occurs. It is quick, so it goes before the patterns that need it."""
    return "eprecat" in text or "EPRECAT" in text


# Labels in prose.

_IN_DESCRIPTION = regex(
    r"(?i:^\W*deprecated\b|(?:[(\[*]|\b_+)deprecated(?![a-z=]|_\w)|\.\. deprecated::"
    # "May be deprecated in 3.0" and "marks a route as deprecated in the schema" label nothing.
    rf"|(?<!\bbe\s)(?<!\bas\s)\bdeprecated (?:since|in|as of)\b|{_THIS_IS_DEPRECATED})"
    # A later line may start in the middle of a sentence.
    r"|\n\W*(?:Deprecated\b|deprecated:)"
    # In capitals the word stands out anywhere, unless it is a value: `Status.DEPRECATED`, "ACTIVE or DEPRECATED".
    r"""|(?<![`'"|/.])(?<![A-Z], )(?<!\bor )\bDEPRECATED\b"""
)
_OPENING_LABEL = regex(r"(?i)\W{0,8}deprecated(?:\s*[^\w\s]|\s*$| (?:since|in|as of|alias)\b)")
_LABEL_AFTER_NAME = regex(
    r"(?i)(?:\([^()\n]{0,80}\))?[`*_ ]{0,6}[(\[][*_]{0,2}deprecated(?:[*_]{0,2}[)\]]| since| in )"
)
_SIGN_OF_LABEL = regex(r"(?i)[(\[*_]deprecated|deprecated(?:::|\})|: deprecated")
_DIRECTIVE = regex(r"(?m)^\.\. deprecated::.*(?:\n(?: .*)?){0,4}")
_ABOUT_A_PART = regex(r"(?i)\b(?:param\w*|arguments?|keywords?|options?|attributes?|passing|values?|support|\w+ing)\b")
_TURNS_TO_THE_SUCCESSOR = regex(
    r"(?i)\b(?:use|in favou?r|instead|prefer|see|(?:replaced|superseded) |(?:renamed|moved|switch) to)"
)
_MARKED_UP_NAME = regex(r"[`*][~!.]{0,2}([A-Za-z_][\w.]{0,200})")
_SUCCESSOR = regex(r"""(?:(?<=[`*'"~!.])|\b(?=[\w.]{0,200}?(?:\w\(|[_.]\w|[a-z][A-Z])))(?<!\w)[A-Za-z_][\w.]{0,200}""")


def description_labels(description: str) -> bool:
    """Whether the description of one option, command, key or field calls it deprecated.

    "How loud (deprecated)" and "This setting is deprecated" do. "Show deprecated items" doesn't.
    """
    return has_the_word(description) and bool(_IN_DESCRIPTION.search(description))


def opens_with_label(text: str) -> bool:
    """Whether it opens like "Deprecated: use `price`" or "Deprecated since 2.0", unlike "Deprecated items are ..."."""
    return bool(_OPENING_LABEL.match(text))


def label_follows(text: str, offset: int) -> bool:
    """Whether the name that ends at this offset is labelled in brackets, as in "`cost` (deprecated)"."""
    return bool(_LABEL_AFTER_NAME.match(text, offset))


def may_hold_labels(page: str) -> bool:
    """Whether a page is worth parsing for the labels of its entries and names."""
    return has_the_word(page) and bool(_SIGN_OF_LABEL.search(page))


def docstring_label(docstring: str, dotted: str) -> str | None:
    """The label that it opens with, or its `.. deprecated::` note about the whole of what `dotted` names."""
    if opens_with_label(docstring):
        return docstring.partition("\n\n")[0]
    return next((note for note in _DIRECTIVE.findall(docstring) if is_about_the_whole(note, dotted)), None)


def successors_in(note: str) -> list[str]:
    """The names that a note sends its reader to: `Cart.total` in "Use `Cart.total` instead". "See" sends to reading."""
    turn = next((each for each in _TURNS_TO_THE_SUCCESSOR.finditer(note) if each[0].lower() != "see"), None)
    return [each.rstrip(".") for each in _SUCCESSOR.findall(note, turn.end())] if turn else []


def is_about_the_whole(note: str, dotted: str) -> bool:
    """Whether a `deprecated` note is about all of `dotted`, since the same directive also serves for a part.

    "Use `price` instead" is. "Passing a list" and "*count* is ignored" are not.
    """
    subject = _TURNS_TO_THE_SUCCESSOR.split(note)[0]
    named = {each.rstrip(".").rpartition(".")[2] for each in _MARKED_UP_NAME.findall(subject)}
    return not _ABOUT_A_PART.search(subject) and named <= set(dotted.split("."))


# Hints in prose.

_TOPIC = r"deprecat|\blegacy\b|obsolete|will be removed|backwards?[- ]compat|弃用|废弃"
_HINT_IN_PASSAGE = regex(_TOPIC, re.IGNORECASE)
_HINT_IN_ENTRY = regex(
    rf"{_TOPIC}|no longer|(?:will be|to be|been|is being) (?:removed|renamed)|superseded|replaced (?:by|with)"
    r"|versionremoved",
    re.IGNORECASE,
)
_HINT_AFTER_NAME = regex(r"[^\w\n]{0,8}\s?(?:[a-z]+\s){0,4}\(?deprecated", re.IGNORECASE)
_HINT_IN_DOCSTRING = regex(rf"(?im)^\W*(?:warning\W+)?deprecated\b|{_THIS_IS_DEPRECATED}")
_ABOUT_A_PARAMETER = regex(r"\b(?:param(?:eter)?|arg(?:ument)?|keyword|passing|option)s?\b", re.IGNORECASE)
_CLAUSE_LENGTH = 80
_LIKE_THE_WORD = regex(r"\bde[pr][a-z]{5,9}\b", re.IGNORECASE)
_MOST_SLIPS = 2


def passage_hints(text: str) -> bool:
    """Whether a word shows a passage of any length to be about old things: "deprecated", "legacy"."""
    passage = without_suppressions(text)
    return any(chain(_HINT_IN_PASSAGE.finditer(passage), _misspellings(passage)))


def hints_in_entry(text: str) -> Iterator[re.Match[str]]:
    """The hints of a passage, and others such as "no longer" that count only in text about the one name."""
    entry = without_suppressions(text)
    return chain(_HINT_IN_ENTRY.finditer(entry), _misspellings(entry))


def _misspellings(text: str) -> Iterator[re.Match[str]]:
    """Near spellings such as "depricated" and "depreciated", which readers understand as well."""
    from rapidfuzz.distance import OSA

    for match in _LIKE_THE_WORD.finditer(text):
        word = match[0].lower()
        if not has_the_word(word) and OSA.distance(word, "deprecated") <= _MOST_SLIPS:
            yield match


def hint_follows(text: str, offset: int) -> bool:
    """Whether "deprecated" comes within a few words of the name that ends at this offset."""
    return bool(_HINT_AFTER_NAME.match(text, offset, offset + _CLAUSE_LENGTH))


def docstring_hints(docstring: str) -> bool:
    """Whether any line opens with "deprecated" or says "this class is deprecated", other than of a parameter."""
    for hint in _HINT_IN_DOCSTRING.finditer(docstring):
        # What is indented belongs to the entry of a parameter.
        is_indented = docstring[docstring.rfind("\n", 0, hint.end()) + 1].isspace()
        clause = docstring[hint.start() : hint.end() + _CLAUSE_LENGTH].partition("\n\n")[0]
        if not is_indented and not _ABOUT_A_PARAMETER.search(clause):
            return True
    return False


def sentence_retires(text: str, name: str) -> bool:
    """Whether a sentence has the name as its subject: "cost() is deprecated", "the shop module will be removed"."""
    return bool(re.search(rf"(?i)\b{re.escape(name)}\W+(?:\w+ )?(?:will be removed|{_IS_DEPRECATED})", text))


def release_note_retires(notes: str, name: str) -> bool:
    """Whether the notes say "`cost` is now deprecated" or "Deprecate `cost`".

    "The argument of `cost` is deprecated" doesn't count.
    """
    code = rf"`+~?(?:[\w.]+\.)?{re.escape(name)}(?:\(\))?`+"
    as_subject = rf"(?<!of )(?<!to )(?<!in )(?<!for )(?<![`\w]){code}\s+(?:\w+\s+)?{_IS_DEPRECATED}"
    as_object = rf"[Dd]eprecated?\s+(?:the\s+)?{code}(?!\s*(?:'s|\w+\s+of))"
    return name in notes and bool(re.search(f"{as_subject}|{as_object}", notes))


# Warnings and decorators in code.

FUTURE_WARNING = "FutureWarning"
"""Only a hint: it also announces that a result or a default will change."""

_NOTICE = regex(r"deprecat|will be removed|RemovedIn|been renamed", re.IGNORECASE)
_WARNER = regex(r"_*(?:\w+_)?warn(?:ing)?(?:_\w+)?", re.IGNORECASE)
_WARNS_SOMETIMES = regex(r"(?:^|_)(?:if|maybe|check|on|for|about)_|args|params|keys|options|settings")
_FOR_SOME_USES = regex(r"instance|subclass|setter|_if(?:_|$)|_when|maybe", re.IGNORECASE)
_FOR_A_PARAMETER = regex(r"arg|param|kw|option|alias|positional|renam|field|default|value", re.IGNORECASE)
_FOR_THE_WHOLE = regex(
    r"(?i)(?:deprecat[a-z]*+|mark|as|is|in|since|after|until|for|with|and|this|pending|soft|hard|add|emit|log|v?\d|_"
    r"|func(?:tion)?|fn|class(?:method)?|cls|method|property|api|command|endpoint|callable|object|model|feature|call"
    r"|warn(?:ing)?|notice|message|decorat(?:or|e)|wrap(?:per)?|remov(?:al|ed)|version|release|name|async){1,12}"
)
_NAMES_PARAMETERS = regex(r"(?:^|_)(?:(?:kw)?arg(?:ument)?|param(?:eter)?|keyword)s?(?:_|$)")
_SHIM = regex(r"deprecat|renam|alias")


def always_warns(function: str) -> bool:
    """Whether a function of this name warns on every call: `warn` and `log_warning` do, `warn_if_old` doesn't."""
    return bool(_WARNER.fullmatch(function)) and not _WARNS_SOMETIMES.search(function)


def gives_notice(warning: str) -> bool:
    """Whether the code of a warning deprecates, by its message or by a class such as `RemovedInShop3Warning`."""
    return bool(_NOTICE.search(warning))


def code_hints(code: str) -> bool:
    """Whether code or a comment has the words of a notice, or a `FutureWarning`."""
    return FUTURE_WARNING in code or gives_notice(code)


def decorator_reach(name: str, keywords: Iterable[str]) -> Literal["whole", "parameter", "some uses", "unclear"]:
    """What a decorator deprecates, going by its last name and the keywords that it is given.

    `deprecated_function` is for the whole, `deprecate_kwarg` for a parameter, and `deprecate_if_eager` for some uses.
    Any other word, as in `deprecate_axis`, may name the one part that is going, so that is unclear.
    """
    if _FOR_SOME_USES.search(name):
        return "some uses"
    if not has_the_word(name):
        return "unclear"
    if _FOR_A_PARAMETER.search(name):
        return "parameter"
    return "whole" if _FOR_THE_WHOLE.fullmatch(name) and not any(map(_NAMES_PARAMETERS.search, keywords)) else "unclear"


def decorator_hints(name: str) -> bool:
    """Whether a decorator may keep an old spelling working, as `renamed_kwargs` and `with_alias` do."""
    return bool(_SHIM.search(name))
