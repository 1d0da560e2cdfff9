"""The words by which docs name a type without writing it as Python."""

TYPE_NOUNS = {
    "boolean": "bool",
    "dictionary": "dict",
    "integer": "int",
    "string": "str",
    "nonetype": "None",
}
"""Each in lower case, with the name that Python has for it."""

REMARKS_ON_A_TYPE = ("optional", "required", "default", "defaults")
"""What follows a type, after a comma, without being a part of it."""

LOOSE_TYPE_WORDS = frozenset({*REMARKS_ON_A_TYPE, "union", "none", "any", "typing", "or", "of", "to"})
"""Two types that share only these may have nothing in common."""
