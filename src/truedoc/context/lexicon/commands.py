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

ADDS = regex(
    r"\b(?:adds|provides|registers|contributes|brings|supplies|(?:can|may|could|will) (?:add|provide)"
    r"|installed(?=,))\b"
)
ADDS_BY = regex(
    r"(?i)\b(?:(?:added|provided|registered|contributed|supplied) by|comes? from"
    r"|(?:once|after|if) (?:you(?:'ve| have)? )?install(?:ed|ing)?|requires the(?= \S+ (?:package|plugin|extension)))\b"
)
"""After and before the name of what gives a program a further subcommand or option."""
ANOTHER_PACKAGE = regex(
    r"(?i)(?<![`\w-])(?:plug-?ins?|extensions?|add-?ons?|(?:third.party|separate|another|external|companion) \w+)"
    r"\b(?!`| (?:system|manager|API|interface|command))"
)
"""In place of such a name."""

MAKES_A_COMMAND = regex(
    r"(?i)\b(?:(?:define|create|add|set up|configure|register|write)|(?:defin|creat|add|register)ing)"
    r" (?:(?:an?|your own) (?:\w+ )?alias|aliases|(?:your own|a custom) (?:sub-?)?command)\b"
    r"|\b(?:suppose|imagine) (?:[\w']+ ){0,6}(?:alias|(?:sub-?)?command|plugin)\b"
)
"""In a sentence that supposes a command: "define an alias so that `shop ls` lists the orders"."""

AT_A_COMMIT = regex(r"(?i)\b(?:at|use|using|check ?out) (?:the )?(?:commit|revision) [`\[]*+[\da-f]{6,40}\b")
IN_A_REPOSITORY = regex(
    r"(?i)\b(?:in|inside|within|root of) (?:the )?[`*\[]++(?:[\w-]++/)?([\w.-]++)[`*\]]++(?:\(\S{1,200}\))?"
    r" (?:repo|repository|checkout|codebase)\b"
)
"""Before a command, these say where it runs: "at commit `1a2b3c4`", "in the `bakery` repository"."""

KINDS_OF_EXTRA = (
    "backend",
    "provider",
    "driver",
    "dialect",
    "engine",
    "integration",
    "framework",
    "adapter",
    "variant",
)
"""What each of several extras is, and so may stand for any of them: `shop[backend]`."""
NAMES_A_BLANK = regex(
    r"(?i)\b(?:replac(?:e|ing)|substitut(?:e|ing)) `++\[?([\w-]++)\]?`++ (?:with|by|for)\b"
    r"|\bwhere `++([\w-]++)`++ (?:is (?:one|any|the|your|either)|can be|stands for)\b"
)
"""Has a word that the reader is to replace in one of its groups: "where `store` is one of"."""
