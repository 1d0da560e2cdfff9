"""The words of a comment that stands in place of code."""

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
