"""Finds the class or kind that a mapping says it is for, as `type: shop.tills.CardTill` does."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.context.lexicon.names import IMPORTING_KEYS
from truedoc.context.lexicon.settings import KIND_KEYS
from truedoc.settings.written import MOST_SIBLINGS, Setting
from truedoc.text.regex import regex

_CLASS_PATH = regex(r"(?:[a-z_]\w*+[.:])++[A-Z]\w*[a-z]\w*")


def stated_kind(settings: Sequence[Setting]) -> str | None:
    """The last part of the value that names a class by its path, or that stands under a key such as `type`."""
    for setting in settings[:MOST_SIBLINGS]:
        value = setting.value[1] if setting.value else None
        if isinstance(value, str) and (setting.name in (*KIND_KEYS, *IMPORTING_KEYS) or _CLASS_PATH.fullmatch(value)):
            return value.replace(":", ".").rpartition(".")[2]
    return None
