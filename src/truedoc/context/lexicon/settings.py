"""The words that say of a mapping of settings that it takes more keys than the project knows."""

from truedoc.text.regex import regex

SAYS_OTHER_KEYS_COUNT = regex(
    r"(?i)\b(?:other|additional|extra|remaining|further|arbitrary|unknown|unrecogni[sz]ed) "
    r"(?:\w+ )?(?:keys?|options?|settings?|fields?|parameters?|arguments?)(?: (?!not\b|never\b)[\w`]+){0,6} "
    r"(?:(?:passed|handed)(?: \w+)? (?:to|on|through)|forwarded"
    r"|(?:available|exposed) (?:to|in)(?: \w+){0,2} templates?)\b"
)
"""As in "Any other key is passed on to the driver"."""
