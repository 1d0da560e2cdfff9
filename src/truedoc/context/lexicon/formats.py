"""The words by which a page tells the format of something: of its JSON, or of a name that it gives examples of."""

from __future__ import annotations

import re

from truedoc.text.regex import regex

LENIENT_JSON = regex(
    r"(?i)\b(?:jsonc|json5|vs ?code|visual studio code|sublime|zed|dev ?containers?|wrangler|deno"
    r"|(?:launch|tasks|keybindings|[jt]sconfig|pyrightconfig|eslintrc|turbo)\.json)\b"
)
"""What reads JSON with comments and trailing commas. Searched for in a block's title, headings and lead-in."""

STATES_A_FORMAT = regex(
    r"\b(?:format\w*|form|pattern|nam(?:ed|ing)|scheme|syntax|convention|template)\b", re.IGNORECASE
)
"""Searched for in a paragraph or a comment that holds a pattern such as `{till}-{day}.pdf`."""
LEADS_TO_AN_EXAMPLE = regex(
    r"[`\s.,;:(—–-]{1,9}(?:format\W{1,4})?(?:for (?:example|instance)|e\.g\.?|such as|like|as in"
    r"|examples?)[\s,:`]{1,6}",
    re.IGNORECASE,
)
"""All that stands between such a pattern and its example: "`, for example `"."""
JOINS_EXAMPLES = regex(r"`+(?:,|,?\s(?:and|or))\s`+")
"""All that stands between two examples: "` or `"."""
ANNOUNCES_EXAMPLES = regex(
    r"`+[\s.,;(]{1,4}(?:for (?:example|instance)|e\.g\.|examples?|such as)\)?:{1,2}\s*", re.IGNORECASE
)
"""All that follows the pattern where the next block holds its examples: "`. For example:"."""
