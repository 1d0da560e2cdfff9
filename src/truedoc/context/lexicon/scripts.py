"""The words that say of a folder of examples that nobody keeps it up."""

from truedoc.text.regex import regex

PUT_AWAY_EXAMPLES_PATH = regex(
    r"(?i)(?:^|/)_?(?:archived?|legacy|deprecated|obsolete|attic|old|outdated|unmaintained)/"
)

BEFORE_IN_A_PATH = regex(r"(?<![a-z])before(?![a-z])")
AFTER_IN_A_PATH = "after"

SAYS_UNMAINTAINED = regex(
    r"(?i)\b(?:th(?:is|ese)(?: [\w-]+)? (?:examples?|recipes?|scripts?|folder|directory|projects?|code)|they)"
    r"(?: \w+){0,6} (?:is|are|has been|have been|were|was) (?:now )?\W{0,2}"
    r"(?:(?:not|no longer)(?: \w+){0,2} (?:maintained|kept up)|unmaintained|deprecated|archived|outdated)\b"
)
"""In the opening of a README or a script: "These examples are no longer actively maintained"."""

CHORE_NAME = regex(r"_?(?:(?:re)?gen(?:erate)?|update|sync|build|make|refresh)_\w+\.py")
"""The whole name of a script that may keep the files beside it up to date: `gen_index.py`."""
