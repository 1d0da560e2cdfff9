"""Comments that stand in place of code which an example leaves out."""

from __future__ import annotations

from truedoc.context.lexicon import omissions as words
from truedoc.context.lexicon.matching import any_of
from truedoc.text.regex import regex

_OMISSION = regex(
    rf"""(?im)^[ \t>."]*+#(?:.{{0,80}}{any_of(words.LEFT_OUT)}|\W{{0,8}}{any_of(words.THE_REST)} (?:\w+ )?"""
    rf"""{any_of(words.PARTS_OF_CODE)})"""
)


def notes_an_omission(code: str) -> bool:
    """Whether a line is a comment such as `# fields omitted` or `# other methods`."""
    return "#" in code and _OMISSION.search(code) is not None
