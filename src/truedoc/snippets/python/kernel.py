"""What IPython runs although Python refuses it, beyond the `%` and `!` that are masked as shorthand."""

from __future__ import annotations

import keyword

from truedoc.document.blocks import CodeBlock
from truedoc.snippets.python.parse import parse
from truedoc.syntax.python.scanner import indent_of
from truedoc.text import Fragment
from truedoc.text.regex import regex

_IPYTHON_PROMPT = regex(r"(?m)^[ \t]*+In ?\[\d*\]:")
_WORD_AND_ARGUMENTS = regex(r"([a-z_]\w*+) ++(?![-+*/|:]?=|[(,]).++")
_CALL_OR_HELP = regex(r"[/,;?].++|.*\?")
# Hosted notebooks name a cell's language with `%sql` alone, or allow a title comment above `%%sql`.
_OTHER_LANGUAGE = regex(r"(?:#.*+\s++)*+(?:%%\w|%\w++[ \t]*+\n)")


def why_it_may_run(block: CodeBlock, typed: Fragment) -> str | None:
    """Why a cell or an entry of a session may be right although it doesn't parse. None where IPython isn't in play."""
    if "ran" in block.options and "raised" not in block.options:
        return "its saved output shows that it ran"
    is_ipython = block.form == "cell" or block.language.startswith("ipython") or _IPYTHON_PROMPT.search(block.code.text)
    if not is_ipython:
        return None
    text = typed.text.strip()
    # Only in an input of one line. Extensions and aliases add magics, so any word may be one.
    words = _WORD_AND_ARGUMENTS.fullmatch(text)
    if words and not keyword.iskeyword(words[1]) and words[1] != "print":
        return "IPython may run it as a magic without its `%`"
    if _CALL_OR_HELP.fullmatch(text):
        return "IPython may take it as a call or a request for help"
    if _OTHER_LANGUAGE.match(text):
        return "a magic may give the cell another language"
    margin = indent_of(typed.text.lstrip("\n"))
    if margin and not parse(typed.sub(regex(rf"(?m)^[ \t]{{{margin}}}"), "")).flaw:
        return "IPython ignores the indentation of the first line"
    return None
