"""The words that tie a value to being the default."""

from truedoc.text.regex import regex

_MARKS = r"""[\s*_`"'(\[:=|]{0,12}"""

LEADS_TO_A_DEFAULT = regex(
    rf"(?i)(?:\bdefault(?:s|ing)?(?: [\w`*-]+){{0,5}}? (?:to|is|of|are|be)(?: (?:set to|currently|a|an|the))?"
    r"|\bdefaults?(?: value)?|\bby default,? (?:it|this) is(?: set to)?"
    rf"|\bfalls back (?:to|on)|默认值?[为是：]?){_MARKS}$"
)
"""Ends where the value starts: "defaults to ", "the default timeout is `", "Default: "."""

FOLLOWS_A_DEFAULT = regex(
    rf"(?i)[*_`\"']{{0,4}}(?: ?\w+){{0,2}}?(?:,? by default|{_MARKS}[(\[#]{_MARKS}(?:the )?default\W*?(?:[)\]]|$)"
    r"|,? (?:which is |is )?the default\b(?! \w+ of)| (?:unless|if not) (?:set|given|specified|overridden)\b)"
)
"""Starts where the value ends: " seconds by default", "` (the default)", " is the default"."""

SPEAKS_OF_A_DEFAULT = regex(
    r"(?i)\b(?:by|as (?:a |the )?|per) ?default\b|\bdefaults to\b|默认|\bfalls? back\b|\bout of the box\b"
    r"|\b(?:if|when) (?:\w+ ){0,2}(?:omitted|unset|not (?:set|given|specified))\b"
    r"|\bunless (?:\w+ ){0,2}(?:set|pass|give|specif|overrid)"
)
"""Anywhere in a sentence that states one, unlike "to override the default"."""

HAS_ITS_OWN_DEFAULT = regex(r"(\w+)`?(?:'s(?: own)?|(?: itself)? (?:has|uses) (?:an?|its own)) default\b")
"""As in "nginx has a default timeout"."""

QUALIFIES_A_DEFAULT = regex(
    r"(?i)(?:\.\s+|\()(?:the )?(?!(?:the|its|a|our|by|as|with|has|and|optional|current|int|float|str|bool)\b)"
    rf"([a-z]+)\s+default(?: value)?(?: is)?{_MARKS}$"
)
"""Ends where the value starts, after a word that says whose it is: ". Upstream default: ", "(CLI default is "."""

IS_A_BOUND_OR_AN_EXAMPLE = regex(
    rf"(?i)\b(?:from|was|were|than|least|most|up to|m(?:ax|in)imum(?: of| is)?|e\.g\.,?|example,?|such as|set \S+ to)"
    rf"{_MARKS}$"
)
"""Ends where a value starts that is no default: "at most ", "for example `"."""

SWITCH_WORDS = {True: ("true", "on", "yes", "enabled"), False: ("false", "off", "no", "disabled")}

PRONOUNS = ("it", "this", "which", "that", "and", "also", "option", "setting", "parameter", "argument")
"""Before "has a default", these stand for what the passage is about."""

QUALIFY_NO_NAME = ("default", "defaults", "the", "a", "is", "of", "on", "to", "with", "has", "value", "option")
"""Beside a name in prose, these don't make it part of a longer one, though the code may have `default_timeout`."""

EXPLAINS_A_VALUE = regex(
    r"(?i)[*_`\"']{0,4}(?:,?\s+(?:as|because|since|which|so|meaning|for|to|in which|that is|i\.e)\b|[ \t]\((?=\w))"
)
"""Starts where a value ends, and leads to what is true only of that value: ", which turns it off", " (no limit)"."""

NAMES_A_CHARACTER = regex(
    r"(?i)space|blank|empty|new ?line|line ?(?:feed|break)|slash|colon|underscore|quote"
    r"|\b(?:tab|comma|dot|period|stop|dash|hyphen|pipe|bar|hash|star|asterisk|plus|equals)s?\b"
)
"""A stated default that says "comma" or "a new line" for the character itself."""
