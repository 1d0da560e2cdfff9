"""The words of a comment that stands in place of code."""

from truedoc.text.regex import regex

LEFT_OUT = (
    "omitted",
    "elided",
    "not shown",
    "for brevity",
    "snip",
    "as before",
    "same as above",
    "go here",
    "goes here",
)
"""In a comment that stands for code: "fields omitted"."""

THE_REST = ("other", "more", "remaining", "existing", "rest of", "rest of the", "the rest of the")
PARTS_OF_CODE = ("attributes", "class", "code", "definitions", "fields", "imports", "members", "methods")
"""Together, at the start of such a comment: "other methods"."""

STANDS_FOR_OPTIONS = regex(r"(?i)^# ?(?:\.\.\.|…|(?:other|more|rest of)\b.{0,40}\b(?:arg|option|param|flag))")
"""A comment in place of the rest of a command: `# ...`, `# other options`."""
