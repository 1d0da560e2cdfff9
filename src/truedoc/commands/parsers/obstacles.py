"""Ranks what may have kept a program's parser from being found, so that the likeliest cause is named."""

from __future__ import annotations

from enum import IntEnum

NO_PARSER = "its source shows no parser, and takes nothing from `sys.argv`"


class Rank(IntEnum):
    """From the weakest sign of a hidden parser to the strongest."""

    NONE = 0
    UNFOLLOWED_CALL = 1
    """Something is called that may read the command line by itself."""
    READS_WORDS = 2
    UNREAD = 3
    """A module or decorator that bears on the command line isn't read."""
    NEVER_PARSES = 4
    WORDS_PASSED_ON = 5
    PARSER_PASSED_ON = 6
