"""The words of a command line that tell how to read it, whatever its program is."""

import re

from truedoc.text.regex import regex

COMMAND_SLOTS = ("command", "subcommand", "cmd", "noun", "verb", "action")
"""In place of any subcommand: `shop command --help`."""

ARGUMENT_SLOTS = ("option", "options", "opts", "args", "arguments", "flag", "flags", "params", "parameters")
"""In place of any number of words: `[OPTIONS]`, `<extra args>`."""

KEY_SLOTS = ("key", "param", "parameter", "option", "arg", "field", "setting", "name", "a", "b", "x", "y")
VALUE_SLOTS = ("value", "val")
"""Together, in place of any override: `key=value`, `till.param1=new_value`."""

FURTHER = ("other", "more", "extra", "additional")
"""Before such a word, in brackets: `[--other-flags]`."""

REQUIREMENT_SLOTS = ("extra", "group", "option", "feature", "name")
"""In place of any extra or dependency group: `shop[extra1,extra2]`."""

SENTENCE_WORDS = ("is", "was", "has", "will", "can", "does", "are", "and", "the", "requires", "supports", "uses")
"""After a program's name, these make the line a sentence: `shop is running`."""

LEADS_TO_AN_OUTPUT = regex(
    r"(?<![a-z])(?:o|out\w*|save\w*|write|export|dump|dest\w*|report|results?|log|generate|init)(?:[-_](?:file"
    r"|path|to|json))?\W*$",
    re.IGNORECASE,
)
"""Ends where the path of a file starts that the command writes: `-o `, `--output-file=`, `save `."""
