"""The commands that an example gives for running it, in its opening comment or docstring."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from truedoc.context.lexicon.commands import SENTENCE_WORDS
from truedoc.document.blocks import CodeBlock
from truedoc.snippets.shell import parse_shell
from truedoc.syntax.shell.model import Script
from truedoc.text import Fragment
from truedoc.text.regex import regex

# Further down, a command in a comment is as likely one that was switched off.
_HEADER = regex(r"(?:[ \t]*+(?:#[^\n]*+|set -[^\n]*+|---)?\n)*+")
_COMMENT = regex(r"(?m)^[ \t]*+#++(?!!|SBATCH|PBS|BSUB)([^\n]*+\n)")
_FREE_STRING = regex(r"(?:\A|(?<![(\[,=\\])\n)[rR]?(\"\"\"|''')")
_DOUBLED_BACKSLASH = regex(r"\\\\(?=\n)")
_COMMAND = regex(
    r"(?m)^[ \t]*+(?:(?:[A-Z][\w ()/,-]{0,60}|usage|e\.g\.): ++)?(?:[$>*-] ++|\d\. ++)?"
    r"((?:[A-Z_][A-Z\d_]*+=\S*+[ \t]++(?:\\\n[ \t]*+)?)*+(?:[a-z]|\./)[\w./-]*+ (?:[^\n]*\\\n)*+[^\n]*+\n?)"
)
_QUOTED = regex(r"""("[^"\n]*+"|'[^'\n]*+'|<[^<>\n]*+>|\[[^\[\]\n]*+\]| #.*)""")
_ARGUMENT = regex(r"\s(?:--?[A-Za-z]|[\w./-]+\.(?:py|sh|ya?ml)(?!\S)|[+~]*[\w.]+=\S)")
# A mark that ends a clause, a quotation of code, or a longer run of words than a program and its subcommands make.
_PROSE = regex(r"[\w)][,;:.!?](?:\s|$)|`| = |\w\(|\s\(|(?:(?<!\S)[A-Za-z']++ ++){3}[A-Za-z']++(?!\S)")
_WORDS_AFTER_A_FILE = regex(r"\.(?:py|sh|ya?ml)(?: ++[A-Za-z]++){3}(?!\S)")
_MOST_STRINGS = 20
_MOST_LINES = 300


def usage_texts(block: CodeBlock) -> Iterator[Fragment]:
    """The script's opening comments without their marks, and in Python each string that stands alone at the margin."""
    code = block.code
    header = _HEADER.match(code.text)
    if lines := [code.group(match, 1) for match in _COMMENT.finditer(code.text, 0, header.end() if header else 0)]:
        yield Fragment.join(lines)
    for opening in islice(_FREE_STRING.finditer(code.text), _MOST_STRINGS) if block.language == "python" else ():
        quotes, start = opening[1], opening.end()
        end = code.text.find(quotes, start)
        if end > 0 and code.text.count(quotes, 0, opening.start(1)) % 2 == 0:
            yield code[start:end].sub(_DOUBLED_BACKSLASH, "\\")


def usage_commands(block: CodeBlock, text: Fragment) -> Iterator[Script]:
    """The lines of one of `usage_texts` that are commands and no sentences, as `shop train --config small` is."""
    for match in islice(_COMMAND.finditer(text.text), _MOST_LINES):
        line = _QUOTED.sub("_", match[1])
        is_prose = _PROSE.search(line) or _WORDS_AFTER_A_FILE.search(line) or _goes_on_as_a_sentence(line)
        if _ARGUMENT.search(line) and not is_prose:
            yield parse_shell(text.group(match, 1), "guessed", block)


def _goes_on_as_a_sentence(line: str) -> bool:
    return any(word in SENTENCE_WORDS for word in line.split()[1:3])
