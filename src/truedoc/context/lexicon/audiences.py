"""The words with which a page's title or opening says whom it is for, and whether it promises anything."""

from truedoc.text.regex import regex

_INSIDERS = r"(?:contributors?|maintainers?|committers|core (?:developers|team)|(?:our|the) (?:own )?team)"
_WORK_ON_IT = r"(?:work(?:s|ing)? on|hack(?:s|ing)? on|contribut\w+ to)"
_THE_PAGE = (
    r"(?:th(?:is|ese)(?: (?:page|document|section|guide|chapter|reference|module|class|function|api|interface|note)"
    r"(?:e?s)?)?(?= (?:is|are|may|can|describes?|documents?|covers?|lists?)\b)"
    r"|(?:every|any|no)thing(?: \w+)? (?:here|below|on this page|in this \w+)|none of (?:this|these|it)"
    r"|the \w+(?: and \w+)?(?: \w+)? (?:here|below|on this page))"
)
_NO_PROMISE = (
    r"(?:not (?:\w+ ){0,4}(?:public|stable|supported api)|(?:are|is) (?:all |considered )?(?:private|internal)\b"
    r"|implementation details?|for internal use|(?:may|can|subject to) change (?:at any|without|freely|between))"
)

TITLE_FOR_INSIDERS = regex(
    rf"(?i)^\W*(?:contributing|contribution guide\w*|hacking)\b|\bfor {_INSIDERS}\b|^\W*{_INSIDERS}(?:'s|')? \w+$"
    r"|^\W*(?:internal|private) (?:\w+ )?(?:apis?|reference|modules)\b|\((?:internal|private)\)"
)
"""As in "Contributing", "Notes for maintainers" and "Internal module reference"."""

OPENING_FOR_INSIDERS = regex(
    rf"(?i)(?:(?:^|[.!] )(?:\w+ ){{0,2}}|\b(?:is|are) (?:\w+ ){{0,2}})(?:for|aimed at) (?:\w+ ){{0,2}}"
    rf"(?:{_INSIDERS}\b(?! and (?:\w+ )?users)|who (?:\w+ ){{0,2}}{_WORK_ON_IT}|{_WORK_ON_IT})"
)
"""As in "This page is for contributors" and "Notes for people who work on the cache"."""

DISCLAIMS = regex(
    rf"(?i)\b{_THE_PAGE}[^.]{{0,120}}?\b{_NO_PROMISE}"
    r"|\b(?:nothing (?:\w+ )?(?:here|below|on this page|in this \w+)|none of (?:this|these|it)) (?:\w+ ){1,5}"
    r"(?:public|stable|supported)"
)
"""As in "These modules are not part of the public API" and "Nothing here is stable"."""

MAKES_AN_EXCEPTION = regex(r"(?i)\b(?:except\w*|unless|other than|apart from|only)\b[^.]{0,80}\b(?:documented|listed)")
"""As in "Nothing here is stable, except for the methods that are documented"."""

FOR_EXTENDERS = regex(
    r"(?i)\b(?:plug-?ins?|extensions?|extending|add-?ons?|third[- ]party|downstream|(?:public|stable) (?:api|interface)"
    r"|your own|custom \w+)\b"
)
"""As in "Internals for plugins" and "Writing your own backend"."""

NOT_OFFERED = regex(
    r"(?i)\b(?:hidden|hide|exclude|internal|private)\W{0,2}\s*[=:]\s*true|\bSUPPRESS(?:_HELP)?\b"
    r"|\b(?:include_in_schema|show|public|visible)\W{0,2}\s*[=:]\s*false"
    r"|(?:[\"'#]|\.\s)[\s(\[]*(?:internal|private|hidden|undocumented)(?: use)?(?: only)?(?:[:.,;)\]\"']| -|$)"
    r"|\bfor (?:internal use|(?:our |the )?(?:own )?test(?:s|ing| suite)(?: purposes)?(?: only|[.\"']))"
    r"|\b(?:only|solely) (?:used |meant |intended )?(?:for|by|in) (?:the )?test|\bused internally\b|:meta private:"
    r"|\b(?:deliberately|intentionally|purposely) (?:undocumented|not documented)|\bnot (?:for|part of the) public"
)
"""In the declaration of an option, key, variable or route that is kept from users: `hidden=True`, "For tests only."."""

PRIVATE_SEGMENTS = ("internal", "debug")
"""Of a path that is not for users: `/internal/flush`."""

ANNOUNCES_AN_ADDITION = regex(
    r"(?im)^[-*+ ]*(?:add(?:ed|s)?|introduc(?:e|ed|es)|new)(?: (?!to\b|for\b|in\b|of\b|on\b|with\b)\w+){0,3}"
    r" (?::[\w:]+:)?`+~?([^`\n]{1,100})`+(?! (?:support|tests?|docs|documentation|examples?|to the docs))"
)
"""A release note's "Added the `--size` option", but not its "Added a timeout to `connect`"."""

EXPERIMENTAL_DECORATOR = regex(r"(?i)(?:^|[._])(?:experimental|unstable|provisional|beta|alpha)(?:_\w+)?$")
"""As in `@experimental` and `@utils.beta_api`."""

SAYS_EXPERIMENTAL = regex(
    r"(?im)^\W*(?:experimental|provisional|unstable)\W*(?:[:.\])]|$)"
    r"|\b(?:this|these|it)(?: \w+){0,2} (?:is|are) (?:\w+ ){0,2}(?:experimental|provisional)\b"
)
"""A docstring's "Experimental: ..." or "This class is still experimental", but not its "Load experimental data"."""

INVITES_SUBCLASSES = regex(r"(?i)\b(?:sub-?class|inherit|deriv|extend|implement|overrid|your own|custom)")
"""In a paragraph that names a class."""
