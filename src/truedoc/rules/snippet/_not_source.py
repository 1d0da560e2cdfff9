"""Authors label output, notation and sketches with a language for the sake of its colours. These are the signs."""

from __future__ import annotations

from truedoc.snippets.data import valid_format
from truedoc.snippets.pieces import Piece
from truedoc.syntax.flaws import Flaw
from truedoc.text.regex import regex

COMMAND = regex(
    r"(?:\s++|#.*+)*+(?:\w+=\S* +)*+(?:pip3?|python3?|uv|conda|git|cd|export|curl|wget|docker|sudo|bash|sh|make"
    r"|npm|mkdir|torchrun|pytest|source) +[-\w./$\"']|(?:\s++|#.*+)*+[a-z][\w.-]*(?: +[\w./-]+){0,4}[\s\\]+--[a-z]"
)
_SIGNS = {
    "python": regex(
        r"""(?m)^[ \t]*+(?:(?:from|import|def|class|async|if|for|while|with|try|return|print|raise|assert|await)\b"""
        r"""|[@{(\["']|[\w.]++(?:[()\[]|(?:[,:] [\w.\[\], |]{1,80})? ?[-+*|]?=))"""
    ),
    "json": regex(r"""\A\s*[{\[]|["']\s*:"""),
    "yaml": regex(r"""(?m)^[ \t]*+(?:- |["']?[\w./-]++["']?:|[{\[])"""),
    "toml": regex(r"(?m)^[ \t]*+\[|[=:]"),
}
_PRINTED = regex(
    r"\s*+(?:Traceback \(|File \"|[\w.]+(?:Error|Exception|Warning): |\[?(?:INFO|DEBUG|WARNING|ERROR)\b[ :\]]"
    r"|\[?\d{4}-\d\d-\d\d[ T]\d|\w+\(\n\s+\(\w+\): |(?:tensor|array)\(\[|(?:.*\n){0,3}.*[├└]"
    r"|[A-Z]\w+ \{\n|[A-Z]\w+: [a-z]+ [a-z]+ )"
)
_TEST_REPORT = regex(r"(?m)^[ \t]*+E {3,}\w")
_PROMPT = regex(r"(?m)^[ \t]*+(?:\([\w.-]+\) )?\$ +[\w./]")
_STATEMENT = regex(
    r"(?m)^[ \t]*+(?:(?:from|import|def|class|async|if|for|while|with|try|return|raise|assert|await)\b|@\w"
    r"|[\w.]++[(\[]|[\w.]++[\w.\[\], :|\"']{0,80} [-+*|]?= )"
)
_OUTPUT_TITLE = regex(r"(?i)\W*\$ |(?:.* )?(?:outputs?|results?|stdout|stderr)\W*$")
_OUTPUT_LEAD = regex(
    r"(?i)(?:\boutputs?|\bprints?(?: out)?|\bstdout|\btraceback)(?: is| will be| looks like(?: this)?)?\W*:\W*$"
)
_TAG = regex(r"</?\w[^<>]{0,200}>")
_NAME_PATTERN = regex(r"[\w./-]*(?:\{[A-Za-z][\w -]*\}[\w./-]*){2,20}")
_LISTED_FIELDS = regex(r"\s*[A-Z]\w+\(\n(?:.*\n){0,3}?(?:[ \t]++['\"]?\w+['\"]?(?:: |=).*[^,\s(\[{]\n){4}")
_BARE_VALUE = regex(r"""["'][ \t]*:[ \t]*(?!(?i:true|false|null|none)\b)[A-Za-z]""")
_LITERAL_VALUE = regex(r"""["'][ \t]*:[ \t]*["'\d]""")
_OTHER_LANGUAGE = regex(
    r"(?m)^[ \t]*+(?:(?:const|let|var) \w+ = |function \w+\(|#include [<\"]|(?:pub )?fn \w+\(|func \w+\("
    r"|SELECT .+ FROM |\w+ <- )"
)
_FEWEST_DESCRIBED_VALUES = 3


def why_not_source(piece: Piece, flaw: Flaw) -> str | None:
    """Why a block that doesn't parse was never meant to, whatever other language it may be valid in."""
    if not _is_free_text(piece):
        return None
    text, is_python = piece.code.text, piece.language == "python"
    if _follows_prompt(piece, flaw) or (not is_python and _is_command_with_data(piece)):
        return "it is a command with its output"
    if piece.language != "json" and _is_called_output(piece) and not (is_python and _STATEMENT.search(text)):
        return "the page presents it as a program's output"
    if _NAME_PATTERN.fullmatch(text.strip()):
        return "it is a pattern for names"
    if piece.language == "json" and _describes_values(text):
        return "it describes the values in words"
    return None


def why_doubtful(piece: Piece, flaw: Flaw) -> str | None:
    """Why a block that is valid in no language we know may still be as its author meant it."""
    if not _is_free_text(piece):
        return None
    text = piece.code.text
    is_printed = _PRINTED.match(text) or _TEST_REPORT.search(text) or _LISTED_FIELDS.match(text)
    if is_printed or not _SIGNS[piece.language].search(text):
        return "it looks like a program's output"
    if piece.language == "python" and flaw.message == "invalid syntax":
        has_python = _STATEMENT.search(text) or text.lstrip().startswith(("{", "[", "("))
        if not has_python or _OTHER_LANGUAGE.match(flaw.text.source.line_text(flaw.text.line)):
            return "it may be another notation in Python's colours"
    return None


def _describes_values(json: str) -> bool:
    """Whether several values are bare words, as in `"price": the amount in cents`, and none is a string or number."""
    return len(_BARE_VALUE.findall(json)) >= _FEWEST_DESCRIBED_VALUES and not _LITERAL_VALUE.search(json)


def _is_free_text(piece: Piece) -> bool:
    """Whether nothing but a label or its looks says that it is code."""
    is_run = piece.block.form in ("cell", "script", "doctest") or ">>>" in piece.code.text
    return piece.origin in ("block", "unlabelled") and not is_run


def _follows_prompt(piece: Piece, flaw: Flaw) -> bool:
    lines = [line.text for line in piece.code.lines() if line.line <= flaw.text.line]
    for line in reversed(lines):
        if _PROMPT.match(line):
            return True
        if piece.language == "python" and _STATEMENT.match(line):
            break
    return False


def _is_command_with_data(piece: Piece) -> bool:
    code = piece.code.dedent()
    first, _, rest = code.text.partition("\n")
    return bool(COMMAND.match(first) and rest and valid_format(code[len(first) + 1 :]))


def _is_called_output(piece: Piece) -> bool:
    """Whether its title or the line above says so, or is the command that prints it."""
    if _OUTPUT_TITLE.match(piece.file):
        return True
    block = piece.block.text
    above = (block.source.line_text(line).strip() for line in range(block.line - 1, max(0, block.line - 3), -1))
    lead = next(filter(None, above), "")[-300:]
    if "<summary" in lead and COMMAND.match(_TAG.sub("", lead)):
        return True
    return piece.language == "python" and _OUTPUT_LEAD.search(lead) is not None
