"""How a suppression is written. Its words are addressed to truedoc, so they are no evidence of what a page says."""

from __future__ import annotations

from truedoc.text.regex import regex

SUPPRESSION = regex(r"truedoc:\s*ignore(?P<file>-file)?(?![\w-])(?:\s*\[(?P<names>[^\]\n]*)\])?")
_WITH_ITS_REASON = regex(r"truedoc:\s*ignore(?:(?!-->|\*/).)*")


def without_suppressions(text: str) -> str:
    """The text with blanks for each suppression and the rest of its comment's line, so that offsets hold."""
    if "truedoc:" not in text:
        return text
    return _WITH_ITS_REASON.sub(lambda match: " " * len(match[0]), text)
