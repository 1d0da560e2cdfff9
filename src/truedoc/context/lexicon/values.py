"""The words that stand where a command line or a config wants a value."""

from __future__ import annotations

from truedoc.text.regex import regex

NUMBER_SLOTS = (
    *("num", "number", "int", "integer", "float", "value", "val", "amount", "count", "size", "index", "idx"),
    *("rank", "port", "pid", "seconds", "secs", "minutes", "days", "bytes"),
)
"""For whichever number: `--retries number`."""

TRUTH_VALUES = ("true", "false", "yes", "no", "on", "off", "0", "1")
"""After a switch, these are meant as its value."""

NON_NUMBERS = ("none", "null", "auto", "all", "true", "false")
"""In a number's place, these are meant as they stand."""

NO_PLAIN_VALUE = regex(
    r"[\[\]$|%/]|\bor\b|^[A-Z][A-Z_ -]*$|^\W*$"
    r"|^(?:str|string|int|integer|number|float|bool|boolean|list|array|object|dict|value|auto|none|yes|no|on|off)$"
)
"""In a config: a pattern, a choice, a name in capitals, a type, or a word that YAML versions read differently."""
