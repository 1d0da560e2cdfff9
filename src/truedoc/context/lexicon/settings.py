"""The words with which a page introduces settings."""

import re

from truedoc.text.regex import regex

SAYS_OTHER_KEYS_COUNT = regex(
    r"(?i)\b(?:other|additional|extra|remaining|further|arbitrary|unknown|unrecogni[sz]ed) "
    r"(?:\w+ )?(?:keys?|options?|settings?|fields?|parameters?|arguments?)(?: (?!not\b|never\b)[\w`]+){0,6} "
    r"(?:(?:passed|handed)(?: \w+)? (?:to|on|through)|forwarded"
    r"|(?:available|exposed) (?:to|in)(?: \w+){0,2} templates?)\b"
    r"|\b(?:can|may)(?: also)? (?:add|define) (?:your own|arbitrary) (?:\w+ )?(?:keys|options|settings|fields)\b"
)
"""As in "Any other key is passed on to the driver" and "You can add your own keys"."""

NAMES_A_PLUGIN = regex(r"(?<![\w-])([\w-]++)`*+\s(?:plugin|plug-in|extension|add-on)\b")
"""As in "with the `shop-cards` plugin"."""

KEY_COLUMN = regex(r"name|key|option|setting|param|field|variable|flag|argument|propert|config", re.IGNORECASE)
"""Searched for in the head of a table's column that lists keys or options."""
DEFAULT_COLUMN = regex(r"\W*(?:defaults?(?: values?)?|默认值)\W*", re.IGNORECASE)
"""The whole head of the column that gives their defaults."""
ABOUT_SETTINGS = regex(r"\b(?:setting|config)|\bkeys?\b", re.IGNORECASE)
"""Searched for in the headings, the lead-in and the column head of a list of entries."""

KIND_KEYS = ("type", "kind", "class", "cls", "class_name", "target", "factory", "backend", "provider", "driver")
"""The keys whose value says what the rest of their mapping is for."""
