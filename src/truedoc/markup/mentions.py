"""The words that tell a reader whether something is meant as markup."""

from truedoc.text.regex import regex

NAMES_REST = regex(r"(?i)\brestructuredtext\b|(?<![.\w-])(?:rst|(?-i:[rR]eST))\b")
USUAL_TITLE = regex(
    r"(?i)changelog|configuration|contributing|examples?|features|getting started|install(?:ation)?|introduction"
    r"|licen[cs]e|overview|quick ?start|requirements|setup|usage"
)
ABOUT_MARKUP = regex(r"(?i)\b(?:directives?|restructuredtext|rst|docstrings?|docutils|markup)\b|\b(?-i:[rR]eST)\b")
