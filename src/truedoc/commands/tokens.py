"""Tells the words that a program receives as written from those that stand for something else."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from truedoc.context.lexicon.commands import ARGUMENT_SLOTS, FURTHER
from truedoc.context.stand_ins import is_made_up, is_template_slot
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.regex import regex

_METAVARIABLE = regex(r"[A-Z][A-Z\d_-]*|.*[|*?].*")
_SEVERAL = regex(rf"(?i)\W*(?:[\w -]*[ _-])?(?:{'|'.join(ARGUMENT_SLOTS)})\W*")
_GENERIC_OPTION = regex(rf"--?(?:(?:{'|'.join(FURTHER)})[-_].*|{'|'.join(ARGUMENT_SLOTS)})")
_OPTION_NAME = regex(r"--?[\w.:+?#-]+")
Kind = Literal["literal", "value", "anything"]


class Token(NamedTuple):
    word: Word
    kind: Kind
    """A `value` is one word that isn't known. `anything` may be any number of words, options among them."""

    @property
    def text(self) -> str:
        return self.word.value

    @property
    def option_name(self) -> str | None:
        """What stands before any `=`, where the word is surely an option."""
        name = self.text.partition("=")[0]
        return name if self.kind != "anything" and _OPTION_NAME.fullmatch(name) and name != "--" else None

    def location(self, start: int = 0, end: int | None = None) -> Location:
        return self.word.content.location(start, end)


def is_metavariable(text: str) -> bool:
    return bool(_METAVARIABLE.fullmatch(text)) or is_template_slot(text) or is_made_up(text)


def tokens_of(words: Sequence[Word]) -> list[Token]:
    return [Token(word, _kind(word)) for word in words]


def _kind(word: Word) -> Kind:
    text = word.head
    name = text.partition("=")[0]
    has_open_bracket = not word.is_quoted and text.count("[") != text.count("]")
    if has_open_bracket or (word.is_optional and _stands_for_any_option(name)):
        return "anything"
    if text.startswith("-") and not word.is_quoted:
        return _kind_of_dashed(word, text)
    # A typographic dash is `broken-shell`'s to report.
    if text.startswith(("–", "—", "−")) or text.endswith(("...", "…")):
        return "anything"
    is_unknown = not word.is_literal or is_metavariable(text)
    if (is_unknown or word.is_optional) and _SEVERAL.fullmatch(text):
        return "anything"
    # The shell splits `$ARGS` and `"$@"` into words, while `$HOME/data` is one path.
    may_split = "@" in text if word.is_quoted else "/" not in text
    if may_split and not word.is_literal and text.startswith(("$", "`", "{{", "{%")):
        return "anything"
    return "value" if is_unknown or word.is_optional else "literal"


def _stands_for_any_option(name: str) -> bool:
    return bool(_GENERIC_OPTION.fullmatch(name)) or (name.startswith("-") and is_made_up(name))


def _kind_of_dashed(word: Word, text: str) -> Kind:
    """`--fast` is a literal, `--size=$SIZE` a value, and `--fast|--slow` anything."""
    name, equals, _ = text.partition("=")
    if not _OPTION_NAME.fullmatch(name) and not re.match(r"-\w[^|,]*$", text):
        return "literal" if text in ("-", "--") else "anything"
    if name.endswith("..."):
        return "anything"
    return "literal" if word.is_literal or not equals else "value"
