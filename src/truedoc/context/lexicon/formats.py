"""The words by which a page says that its JSON is of the kind with comments and trailing commas."""

from __future__ import annotations

from truedoc.text.regex import regex

LENIENT_JSON = regex(
    r"(?i)\b(?:jsonc|json5|vs ?code|visual studio code|sublime|zed|dev ?containers?|wrangler|deno"
    r"|(?:launch|tasks|keybindings|[jt]sconfig|pyrightconfig|eslintrc|turbo)\.json)\b"
)
"""The programs and files that read it. Searched for in a block's title, its headings and the text above it."""
