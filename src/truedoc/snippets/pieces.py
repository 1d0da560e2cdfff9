"""Finds the text in a page that claims to be Python, JSON, YAML or TOML."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.document.blocks import CodeBlock
from truedoc.document.languages import Language, language_of, language_of_file
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.snippets.shell import shell_scripts
from truedoc.syntax.shell.model import Command, Word
from truedoc.syntax.shell.words import UNQUOTED_JSON
from truedoc.text import Fragment
from truedoc.text.regex import regex

Origin = Literal["block", "unlabelled", "diff", "heredoc", "argument"]

_PYTHON = regex(r"(?:.*/)?i?python[\d.]*")
_JSON_START = regex(r"""\s*(?:\[\s*)?\{\s*(?:"[^"\n]{0,200}"\s*:|\}\s*$)""")
_OPTION_WITH_VALUE = regex(r"--?[\w.-]+=|[A-Za-z_][\w.]*=")
_JSON_OPTIONS = ("--json", "-d", "--data", "--data-raw", "--data-binary")
# These take a program whose objects look like JSON, or any text at all.
_OWN_SYNTAX = regex(r"jq|yq|gojq|jp|g?awk|sed|e?grep|rg|printf|node|mongo|mongosh|perl|ruby")
_HEREDOC_ESCAPE = regex(r"\\\n|\\(?=[$`])|\\(?=\\)")
_DIFF_HEADER = regex(r"(?:diff |index \w+\.\.|--- \S|\+\+\+ \S|@@|\\ No newline)")
_DIFF_FILE = regex(r"\+\+\+ (\S+)")
_DELIMITERS: dict[str, Language] = {
    "json": "json",
    "yaml": "yaml",
    "yml": "yaml",
    "toml": "toml",
    "py": "python",
    "python": "python",
}


class Piece(NamedTuple):
    """A stretch of a page that may be Python or data."""

    code: Fragment
    language: Language
    """`text` where nothing says."""
    origin: Origin
    block: CodeBlock
    command: Command | None = None
    file: str = ""
    """The file that a heredoc writes, a diff changes or a block's title names."""
    is_guessed: bool = False
    """It is an argument that only looks like JSON: neither its option nor its program says so."""


@query
def pieces(project: Project, document: Document) -> tuple[Piece, ...]:
    """The blocks, heredocs, arguments and hunks of a page that may be Python or data, in reading order."""
    found: list[Piece] = []
    shell_blocks = set()
    for script in shell_scripts(project, document):
        if script.block is not None:
            if script.origin == "prompted":
                shell_blocks.add(script.block)
            # Where a quote is left open, every argument may have the wrong bounds.
            if not any(slip.kind == "unclosed-quote" and slip.command.is_plausible for slip in script.slips):
                for command in script.commands:
                    found += _in_command(command, script.block)
    for block in document.code_blocks:
        language = language_of(block)
        file = block.options.get("title") or block.options.get("caption") or block.options.get("filename") or ""
        if language == "diff":
            found += _in_diff(block)
        elif language == "shell":
            if ">>> " in block.code.text:
                found.append(Piece(block.code, "text", "unlabelled", block))
        elif language != "other" and block not in shell_blocks:
            origin: Origin = "unlabelled" if language == "text" else "block"
            found.append(Piece(block.code, language, origin, block, file=file.strip("`\"' ")))
    return tuple(sorted([piece for piece in found if piece.code.text.strip()], key=lambda piece: piece.code.start))


def _in_command(command: Command, block: CodeBlock) -> Iterator[Piece]:
    for heredoc in command.heredocs:
        file = command.written_files[0].value if command.written_files else ""
        language = _heredoc_language(command, heredoc.delimiter.value, heredoc.body.text, file)
        if language and heredoc.is_closed:
            expands = not heredoc.delimiter.is_quoted
            body = heredoc.body.sub(_HEREDOC_ESCAPE, "") if expands else heredoc.body
            yield Piece(body, language, "heredoc", block, command, file)
    words = [*command.assignments, *command.words]
    if not any(word.is_quoted for word in words) or not command.is_plausible:
        return
    takes_json = not any(_OWN_SYNTAX.fullmatch(word.value) for word in words)
    previous = ""
    runs_python = False
    for word in words:
        if word.is_quoted and runs_python and previous == "-c":
            yield Piece(word.content, "python", "argument", block, command)
        elif word.is_quoted and takes_json and (json := _json_in(word, previous)):
            is_guessed = not _is_said_to_be_json(command, word, previous)
            yield Piece(json, "json", "argument", block, command, is_guessed=is_guessed)
        previous = word.value
        runs_python = bool(_PYTHON.fullmatch(previous)) or (runs_python and previous[:1] == "-" and previous != "-m")


def _is_said_to_be_json(command: Command, word: Word, previous: str) -> bool:
    """Whether the argument's option or variable is named for JSON, or it is the body of a request."""
    own_name = _OPTION_WITH_VALUE.match(word.value)
    option = previous if previous.startswith("-") else ""
    name = own_name[0] if own_name else option
    is_request = command.name == "curl" or any(each.value.startswith(("http://", "https://")) for each in command.words)
    return "json" in name.lower() or (is_request and previous in _JSON_OPTIONS)


def _json_in(word: Word, previous: str) -> Fragment | None:
    """The part of a quoted argument that looks like a JSON object. `previous` is the word before it."""
    option = _OPTION_WITH_VALUE.match(word.value)
    start = option.end() if option else 0
    opening = word.value[start:].lstrip()[:2]
    is_declared = previous in _JSON_OPTIONS and opening[:1] == "{" and opening != "{{" and ":" in word.value
    if not is_declared and not _JSON_START.match(word.value, start):
        return None
    return None if UNQUOTED_JSON.match(word.text.text) else word.content[start:]


def _heredoc_language(command: Command, delimiter: str, body: str, file: str) -> Language | None:
    if file and (language := language_of_file(file)) in ("python", "json", "yaml", "toml"):
        return language
    values = [word.value for word in command.words]
    if values and _PYTHON.fullmatch(values[0]) and values[1:2] in ([], ["-"]):
        return "python"
    if delimiter.lower() in _DELIMITERS:
        return _DELIMITERS[delimiter.lower()]
    if _JSON_START.match(body) and "." not in file.rpartition("/")[2] and not _OWN_SYNTAX.fullmatch(command.name):
        return "json"
    return "yaml" if "kubectl" in values or body.startswith("apiVersion:") else None


def _in_diff(block: CodeBlock) -> Iterator[Piece]:
    """A piece for each hunk, with the text that it has after the change."""
    file = ""
    hunk: list[Fragment] = []
    lines = block.code.lines(keep_ends=True)
    # A hand-written diff often leaves out the column of blanks, and follows each sign with one.
    has_margin = all(line.text[0] in " +-\n" or _DIFF_HEADER.match(line.text) for line in lines)
    is_spaced = all(line.text[1:2] in " \n" for line in lines if line.text[0] == "+" and line.text[:3] != "+++")
    for line in [*lines, None]:
        if line is None or _DIFF_HEADER.match(line.text):
            if hunk:
                yield Piece(Fragment.join(hunk), language_of_file(file), "diff", block, file=file)
            hunk = []
            if line and (named := _DIFF_FILE.match(line.text)):
                file = named[1]
        elif line.text[0] == "+" and not has_margin:
            hunk.append(line[2:] if is_spaced and line.text[1:2] == " " else line[1:])
        elif line.text[0] != "-":
            hunk.append(line[1:] if has_margin and line.text != "\n" else line)
