"""The words with which a page says which versions of Python a project needs."""

from __future__ import annotations

import re

from truedoc.text.regex import regex

_VERB = (
    r"(?:(?:currently|officially|now|only)\s)?"
    r"(?:requires?|supports?|needs?|(?:works|runs)\s(?:on|with)|is\s(?:compatible\swith|tested\s(?:on|with)))"
)
SUBJECT_REQUIRES = regex(
    rf"(?:^|[.!]\s+)[*`\[_]*(?P<subject>[\w -]{{0,40}}?)[*`\]_]*\s?{_VERB}:?\s+(?:at\sleast\s)?[*`\[C]*$", re.IGNORECASE
)
"""Ends where the word "Python" starts: "Shop requires ", "It works on "."""
THE_PROJECT = regex(r"(?:th(?:is|e) (?:library|package|project|tool)|we)")
"""The whole subject of such a sentence, in lower case, where it stands for the project."""
THE_READER = regex(r"|it|you|you will")
"""The whole subject where it names no package. It is empty in "Requires Python 3.9"."""
READER_HAS = regex(r"(?i)\byou(?:'ll|\swill)?\s(?:must\s|should\s)?(?:have|need|are\susing)\s(?:at\sleast\s)?[*`\[]*$")
"""Ends where the word "Python" starts: "If you have ", "You will need at least "."""
ENTRY_LABEL = regex(r"(?i)[*`_\s]*(?:(?:language|runtime|requires|python(?:\sversions?)?)[*`_]*:[*`_\s]*)?")
"""All that may stand before "Python" in an item of a list of requirements: "Language: ", or nothing."""
CLOSES_ENTRY = regex(r"[*`\s]*(?:$|[.,;(]|(?:is\s)?required\b)")
"""Starts after the version in such an item, and adds nothing to it: ".", " is required"."""
REQUIREMENTS_HEADING = regex(r"requirement|prerequisite|install|python version|getting started|compatib", re.IGNORECASE)
"""Searched for in the heading of a section on what the project needs."""
LIMITS_THE_CLAIM = regex(r"[^.]{0,40}?\b(?:for|when|if|only|to (?:use|build|run)|until|not)\b")
"""Starts after a version that only some uses need: " for the card reader", " to build the docs"."""
FRONT_PAGE = regex(r"(?:^README|(?:^|/)(?:index|install\w*|quick_?start|getting[-_]started))\.\w+$", re.IGNORECASE)
"""Searched for in the path of a page that new users read first."""
