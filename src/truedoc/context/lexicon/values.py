"""The words that stand where a command line wants a value."""

NUMBER_SLOTS = (
    *("num", "number", "int", "integer", "float", "value", "val", "amount", "count", "size", "index", "idx"),
    *("rank", "port", "pid", "seconds", "secs", "minutes", "days", "bytes"),
)
"""For whichever number: `--retries number`."""

TRUTH_VALUES = ("true", "false", "yes", "no", "on", "off", "0", "1")
"""After a switch, these are meant as its value."""

NON_NUMBERS = ("none", "null", "auto", "all", "true", "false")
"""In a number's place, these are meant as they stand."""
