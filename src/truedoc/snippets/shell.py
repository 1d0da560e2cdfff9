"""Finds the shell in a page: which blocks hold it, and which of their lines were typed."""

from __future__ import annotations

import re

from truedoc.document.blocks import CodeBlock
from truedoc.document.claims import Code
from truedoc.document.languages import default_language, language_of, language_of_file
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.syntax.shell.lexer import Lexer
from truedoc.syntax.shell.model import Origin, Script
from truedoc.text import Fragment
from truedoc.text.regex import regex

_ENVIRONMENT = r"(?m)^[ \t]*+(?:\([\w. -]{1,40}\) ?)?"
_HOST = r"(?:\[[\w.-]{1,40}@[^\]\n]{1,80}\]|[\w.-]{1,40}@[\w.-]{1,60}(?:[: ][^\s$#]{0,120})?|(?:ba)?sh-[\d.]{1,8})"
_PROMPT = regex(rf"{_ENVIRONMENT}(?:{_HOST} ?[$#%]|(?:~[\w/.-]{{0,80}} ?)?\$|❯)(?: +|$)")
_OTHER_PROMPT = regex(rf"{_ENVIRONMENT}[>%] +")
_ROOT_PROMPT = regex(r"(?m)^# (?=[a-z./])")
_SECONDARY_PROMPTS = regex(r"(?m)(?:^[ \t]*>(?: [^\n]*)?(?:\n|\Z))++")
_SECONDARY_PROMPT = regex(r"(?m)^[ \t]*> ?")
_WINDOWS = regex(
    r"(?m)\n[ \t]*+(?:\(\w+\) )?(?:PS[ >]|[A-Z]:\\|(?:> )?\$[Ee]nv:|(?:> )?set \w+=|@echo |REM )"
    r"|`(?<= .)$|\^(?<= .)$|\\Scripts\\"
)
_LEADING_COMMENTS = regex(r"(?:[ \t]*+(?:#[^\n]*)?\n)*+")
_LOOKS_TYPED = regex(
    r"[ \t]*(?:[A-Z_][A-Z\d_]*=\S* +)*+(?!(?:from|import|def|class|with|for|if|while|async|await|return|assert|raise"
    r"|del|print|lambda|try|yield)\b)(?:[a-z]|\.{0,2}/)[\w./-]*+ +[-\w./$\"'<\[{\\~]"
)
_RUNS_PYTHON = regex(r"[ \t]*(?:[A-Z_][A-Z\d_]*=\S* +)*+python[\d.]* +(?:-m +\w|[\w./-]+\.py\b)")
_SHELL_CELL = regex(r"\s*%%(?:bash|sh|script (?:ba)?sh)\b[^\n]*\n")
_ESCAPED_LINE = regex(r"(?m)^[ \t]*+(?:\w+ *= *)?(?:!(?!=)|%(?=(?:pip|conda|uv|cd) ))((?:[^\n]*\\\n)*+[^\n]*\n?)")
_TASK_SCRIPT = regex(r"(?m)^run: \|[-+]?[ \t]*+\n((?:(?: [^\n]*+)?\n)++(?: [^\n]*+\Z)?)")
_LONGEST_STRING = 20_000
_SHELLS = ("bash", "sh", "zsh")


@query
def shell_scripts(project: Project, document: Document) -> tuple[Script, ...]:
    """The shell of every block, each followed by any that it hands to `bash -c` or writes to a `.sh` file."""
    scripts: list[Script] = []
    for block in document.code_blocks:
        if script := shell_in_block(project, block):
            scripts += (script, *_inner_scripts(script))
    return tuple(scripts)


@query
def shell_in_block(project: Project, block: CodeBlock) -> Script | None:
    """The shell in a block. None for another language, and for PowerShell, cmd and Python sessions."""
    language, code = language_of(block), block.code
    if block.form == "script":
        if language == "yaml":
            return _in_task_file(block)
        return parse_shell(code, "labelled", block) if language == "shell" else None
    if language == "python":
        is_mislabelled = block.form != "cell" and _RUNS_PYTHON.match(code.text, _first_line(code.text))
        return parse_shell(code, "guessed", block) if is_mislabelled else _in_cell(block)
    if language not in ("shell", "text") or _WINDOWS.search(f"\n{code.text}"):
        return None
    first = _first_line(code.text)
    if language == "shell":
        if code.text[first:].lstrip().startswith(">>>"):
            return None
        return parse_shell(code, "labelled", block)
    if _PROMPT.match(code.text, first):
        return parse_shell(code, "prompted", block)
    if default_language(block) in ("text", "shell", "python") and _LOOKS_TYPED.match(code.text, first):
        return parse_shell(code, "guessed", block)
    return None


@query
def shell_in_code(project: Project, code: Code) -> Script:
    """Inline code read as shell, whatever it is. A line break in it is a space."""
    return parse_shell(code.text.replaced(code.text.text.replace("\n", " ")), "inline")


def parse_shell(code: Fragment, origin: Origin = "labelled", block: CodeBlock | None = None) -> Script:
    """Reads code as a script or, where it has prompts, as a session of which only the typed lines count."""
    prompt = None if block and block.form == "script" else _prompt_of(code.text, block)
    if prompt is _PROMPT and ">" in code.text:
        code = _without_secondary_prompts(code)
    lexer = Lexer(code)
    if prompt is None:
        lexer.read_script()
    else:
        prompts = list(prompt.finditer(code.text))
        for match, end in zip(prompts, [*[each.start() for each in prompts[1:]], len(code)], strict=True):
            lexer.read_entry(match.end(), end)
    commands, slips = lexer.finish()
    return Script(
        code, commands, origin, block, has_prompts=prompt is not None, comments=tuple(lexer.comments), slips=slips
    )


def _first_line(text: str) -> int:
    comments = _LEADING_COMMENTS.match(text)
    return comments.end() if comments else 0


def _prompt_of(text: str, block: CodeBlock | None) -> re.Pattern[str] | None:
    if any(sign in text for sign in "$#%❯") and _PROMPT.search(text):
        return _PROMPT
    if _OTHER_PROMPT.match(text, _first_line(text)):
        return _OTHER_PROMPT
    is_session = block is not None and block.language.endswith(("console", "session"))
    if is_session and _ROOT_PROMPT.match(text) and not _LOOKS_TYPED.match(text, _first_line(text)):
        return _ROOT_PROMPT
    return None


def _without_secondary_prompts(code: Fragment) -> Fragment:
    """Drops the `> ` that a shell prints while a command is unfinished."""
    text = code.text
    parts: list[Fragment] = []
    done = 0
    for run in _SECONDARY_PROMPTS.finditer(text):
        before = text[text.rfind("\n", 0, max(run.start() - 1, 0)) + 1 : run.start()].rstrip()
        is_open = before.endswith(("\\", "|", "&&")) or "<<" in before or before.count("'") % 2 or before.count('"') % 2
        if is_open and _PROMPT.match(before):
            parts += (code[done : run.start()], code.group(run).sub(_SECONDARY_PROMPT, ""))
            done = run.end()
    return Fragment.join([*parts, code[done:]]) if parts else code


def _in_task_file(block: CodeBlock) -> Script | None:
    """The script under a top-level `run: |` in the YAML file of a job."""
    script = _TASK_SCRIPT.search(block.code.text) if "run: |" in block.code.text else None
    return parse_shell(block.code.group(script, 1).dedent(), "labelled", block) if script else None


def _in_cell(block: CodeBlock) -> Script | None:
    """The shell in a Python block: a `%%bash` cell, or its lines that start with `!` or a magic such as `%pip`."""
    code = block.code
    if magic := _SHELL_CELL.match(code.text):
        return parse_shell(code[magic.end() :], "labelled", block)
    if "!" not in code.text and "%" not in code.text:
        return None
    lines = [
        code.group(match, 1)
        for match in _ESCAPED_LINE.finditer(code.text)
        if _LOOKS_TYPED.match(match[1]) and not _is_in_string(code.text, match.start())
    ]
    return parse_shell(Fragment.join(lines), "labelled", block) if lines else None


def _is_in_string(python: str, at: int) -> bool:
    start = max(0, at - _LONGEST_STRING)
    return bool(python.count('"""', start, at) % 2 or python.count("'''", start, at) % 2)


def _inner_scripts(script: Script) -> list[Script]:
    inner: list[Fragment] = []
    for command in script.commands:
        words = command.words
        inner += [
            program.content
            for shell, option, program in zip(words, words[1:], words[2:], strict=False)
            if option.value in ("-c", "-lc", "-ec") and shell.value.rpartition("/")[2] in _SHELLS and program.is_quoted
        ]
        if command.heredocs and (
            command.name in _SHELLS or any(language_of_file(file.value) == "shell" for file in command.written_files)
        ):
            inner += [heredoc.body for heredoc in command.heredocs if heredoc.is_closed]
    return [parse_shell(code, script.origin, script.block) for code in inner]
