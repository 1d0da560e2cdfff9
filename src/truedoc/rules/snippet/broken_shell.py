"""A shell command that won't run as it is shown.

These slips are hard to see on the page, and most cut the command short without an error: a space or comment after a
`\\`, a comment or blank line inside a continued command, a `\\` too many or too few, an unclosed quote or heredoc, a
typographic dash or quote, and JSON or parentheses that aren't quoted. Inline code is checked for typographic dashes.
Removing the blanks after a `\\` is a safe fix where the next line evidently goes on with the command.

Wrong:

    -- README.md --
    ```bash
    curl --silent \\  # no progress bar
      --location https://example.org
    ```

Right:

    -- README.md --
    ```bash
    # no progress bar
    curl --silent \\
      --location https://example.org
    ```

In a shell block or after a prompt, such a blank and a typographic dash are `proved`, since nobody writes them on
purpose. The others are `likely` where the repair leaves a command that could be pasted. These are only `possible`:

- A slip in a skeleton with `...` or `[--optional]` parts, in a list of options with their descriptions, in an
  assignment of another language, or among other text in an unlabelled block.
- Anything in a block with three kinds of flaw, which is a garbled paste or a sketch.
- A `\\` that ends the block, unless the block is a script or the command is long. The rest may be left out.
- A `\\` above a blank line and another command. The shell runs both as they were meant.
- A `\\` and one blank above another command, or after an option. The blank may be an argument.
- A dash in inline code, unless the source or the page also has that option with hyphens.

It stays silent on output, logs and prose in a shell block, on `<placeholders>` and templates, on PowerShell and cmd, on
a comment that stands for more options, and on the last `\\` of a few options that are picked out of a longer command on
the page. That a shell would refuse the block is never enough. In an example script, a `\\` that nothing follows does
no harm, and isn't reported. Nor is an escaped blank that a program takes, as in `tr -d \\ ` or `cut -d\\ `.
"""

import re
from collections.abc import Iterator

from truedoc.commands.grounds import core_files_that_spell
from truedoc.document.languages import language_of
from truedoc.document.model import Document
from truedoc.findings import VERIFIED, Fix, Outcome, Problem
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.snippet._shell_fixes import fix_of, hyphens_for
from truedoc.rules.snippet._shell_grounds import (
    ANY_DASH,
    DASH,
    grounds_of_command,
    grounds_of_slip,
    is_excerpt,
    is_garbled,
    is_surely_a_command,
    is_unintended,
)
from truedoc.rules.snippet._subjects import line_around
from truedoc.snippets.shell import shell_in_code, shell_scripts
from truedoc.syntax.shell.model import Command, Script, Slip, Word
from truedoc.syntax.shell.words import UNQUOTED_JSON
from truedoc.text import Fragment
from truedoc.text.regex import regex, whole_name

RULE = Rule("error", "syntax", needs=("code_blocks", "inline_code"), yields_to=("unclosed-fence",))

_WORDING = {
    "blank-after-backslash": ("a blank after `\\` ends the command here", "remove the blank"),
    "comment-after-backslash": ("a comment after `\\` ends the command here", "move the comment above the command"),
    "comment-in-command": ("this comment ends the continued command", "move the comment above the command"),
    "blank-line-in-command": ("the blank line after this `\\` ends the command", "remove the blank line"),
    "dangling-backslash": ("this `\\` continues the command, but nothing follows", "remove the `\\`"),
    "missing-backslash": (
        "the command ends here, so the options on the next line are cut off",
        "end the line with `\\`",
    ),
    "doubled-backslash": ("a doubled `\\` doesn't continue the command, so it ends here", "write one `\\`"),
    "glued-continuation": (
        "this `\\` joins the next line's option to the word before it",
        "put a space before the `\\`",
    ),
    "unclosed-quote": ("this quote is never closed", None),
    "unclosed-substitution": ("this parenthesis is never closed", None),
    "parenthesis": ("the shell refuses these unquoted parentheses", "put the argument in quotes"),
}
_CURLY_QUOTE = regex(r"(?:[\w.-]+=)?([“”‘’])")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for script in shell_scripts(project, document):
        # Shell under a Python label is for `invalid-python` to report.
        if script.origin == "guessed" and script.block and language_of(script.block) == "python":
            continue
        problems = list(_problems(project, document, script))
        if problems and is_garbled(script):
            grounds = CERTAIN.doubted("referent", "a block with so many kinds of flaw may be a paste or a sketch")
            yield from (problem._replace(grounds=grounds) for problem in problems)
        elif problems:
            yield from problems
        elif script.origin != "guessed":
            yield VERIFIED
    for code in document.inline_code:
        if not code.text.text.isascii() and ANY_DASH.search(code.text.text):
            for command in shell_in_code(project, code).commands:
                yield from _inline_dashes(project, document, command) if command.is_plausible else ()


def _inline_dashes(project: Project, document: Document, command: Command) -> Iterator[Problem]:
    guess = CERTAIN.doubted("referent", "inline code may only quote or propose a command")
    for problem, option in _dashes(command):
        in_source = option.startswith("--") and core_files_that_spell(project, option.removeprefix("--"))
        is_known = in_source or whole_name(option).search(document.text.text)
        witness = f"the {'source' if in_source else 'page'} also has `{option}`" if is_known else None
        yield problem._replace(grounds=guess.witnessed("source", witness))


def _problems(project: Project, document: Document, script: Script) -> Iterator[Problem]:
    annotated: set[int] = set()
    for slip in script.slips:
        if slip.kind == "unclosed-quote":
            # Past this, quotes pair up wrongly and nothing else is sure.
            yield from _unclosed_quote(script, slip)
            if slip.command.is_plausible:
                return
        elif is_surely_a_command(script, slip.command) and is_unintended(slip):
            # In a file, the command just ends there. Pasted into a terminal, it waits for more.
            is_file = document.page.kind == "script"
            if slip.kind == "dangling-backslash" and (is_file or is_excerpt(project, document, slip.command)):
                continue
            if slip.kind in ("comment-after-backslash", "comment-in-command"):
                # A comment on every option is one decision, and the first already ends the command.
                if slip.command.text.start in annotated:
                    continue
                annotated.add(slip.command.text.start)
            problem = _problem(slip.text, *_WORDING[slip.kind], fix_of(script, slip))
            yield problem._replace(grounds=grounds_of_slip(script, slip))
    for command in script.commands:
        problems: list[Problem] = []
        if not command.text.text.isascii() and is_surely_a_command(script, command):
            grounds = grounds_of_command(script, command, is_never_meant=True)
            yield from (problem._replace(grounds=grounds) for problem, _ in _dashes(command))
            problems += _curly_quotes(command)
        if ("{" in command.text.text or command.heredocs) and is_surely_a_command(script, command):
            problems += [*_unquoted_json(command), *_unclosed_heredocs(command)]
        yield from (problem._replace(grounds=grounds_of_command(script, command)) for problem in problems)


def _unclosed_quote(script: Script, slip: Slip) -> Iterator[Problem]:
    """The problem at the quote that lacks its partner.

    The last quote is left over, but the one at fault is the first to run into a later line's opening quote.
    """
    quote, command = slip.text, slip.command
    swallowing = re.compile(rf"{quote.text}[^{quote.text}\n]*+\n[^{quote.text}]*[ =]{quote.text}[^\s;|)]")
    for earlier in () if script.has_prompts else script.commands:
        found = next((word.text.group(match) for word in earlier.words if (match := _runs_on(swallowing, word))), None)
        if found and found.start < quote.start:
            quote, command = found[:1], earlier
            break
    if is_surely_a_command(script, command) and not command.text.text.endswith(("...", "…")):
        yield _problem(quote, *_WORDING["unclosed-quote"])._replace(grounds=grounds_of_command(script, command))


def _runs_on(swallowing: re.Pattern[str], word: Word) -> re.Match[str] | None:
    opening = re.search("['\"]", word.text.text) if word.is_quoted else None
    return swallowing.match(word.text.text, opening.start()) if opening else None


def _dashes(command: Command) -> Iterator[tuple[Problem, str]]:
    """The problem of each typographic dash, with the option that is meant."""
    for word in command.words[1:] if command.name != "echo" else ():
        if dash := DASH.match(word.text.text):
            hyphens = hyphens_for(command.name, dash[1], dash[2])
            text = word.text[: dash.end(2)]
            fix = Fix.unsafe(word.text.location(*dash.span(1)), hyphens) if hyphens else None
            option = (hyphens or "--") + dash[2]
            advice = f"write `{option}`" if hyphens else f"write `-{dash[2]}` or `{option}`"
            yield _problem(text, f"`{text.text}` starts with a typographic dash", advice, fix), option


def _curly_quotes(command: Command) -> Iterator[Problem]:
    for word in (*command.assignments, *command.words):
        if curly := _CURLY_QUOTE.match(word.text.text):
            straight = '"' if curly[1] in "“”" else "'"
            message = f"the shell doesn't take `{curly[1]}` as a quote"
            yield _problem(word.text.group(curly, 1), message, f"write `{straight}`, here and where it closes")
            return


def _unquoted_json(command: Command) -> Iterator[Problem]:
    for word in (*command.assignments, *command.words):
        if json := UNQUOTED_JSON.match(command.text.source.text, word.text.start, command.text.end):
            message = "the shell strips the quotes from this JSON"
            yield _problem(word.text[: len(json[0])], message, "put the whole value in single quotes")
            return


def _unclosed_heredocs(command: Command) -> Iterator[Problem]:
    for heredoc in command.heredocs:
        name, body = heredoc.delimiter.value, heredoc.body.text.rstrip()
        if not heredoc.is_closed and name.isupper() and body and not body.endswith(("...", "…")):
            yield _problem(heredoc.delimiter.text, f"no line `{name}` ends this heredoc", None)


def _problem(text: Fragment, message: str, help_text: str | None, fix: Fix | None = None) -> Problem:
    return Problem(text.location(), message, line_around(text), help_text, fix=fix)
