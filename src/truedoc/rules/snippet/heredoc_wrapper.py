"""A shell block that only wraps a data file in `cat <<EOF`.

The wrapper costs the data its highlighting, and readers who edit the file by hand must cut it away. This is a matter of
style, so the rule is off by default; its evidence is that the block does nothing else. The fix shows the data in its
own language, and keeps the file's path in a sentence above it, because later commands depend on that path.

Wrong:

    -- README.md --
    ```bash
    cat <<'EOF' > till.json
    {"currency": "EUR"}
    EOF
    ```

Right:

    -- README.md --
    Save this as `till.json`:

    ```json
    {"currency": "EUR"}
    ```

It stays silent where the block runs anything else, appends to the file, or lets the shell fill in a variable.
"""

import re
from collections.abc import Iterator

from truedoc.document.languages import NAMES
from truedoc.document.model import Document
from truedoc.findings import Edit, Fix, Outcome, Problem
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.snippets.pieces import Piece, pieces
from truedoc.snippets.shell import shell_in_block
from truedoc.syntax.shell.model import Command

RULE = Rule("warning", "syntax", needs=("code_blocks",), default="off")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for piece in pieces(project, document):
        command = piece.command
        if piece.origin != "heredoc" or piece.language == "python" or not piece.file or command is None:
            continue
        script = shell_in_block(project, piece.block)
        if script and script.commands == (command,) and piece.block.form != "cell" and _only_writes(command):
            can_fix = not script.comments and not script.has_prompts
            yield Problem(
                command.text.location(),
                f"this shell block only wraps the {NAMES[piece.language]} of `{piece.file}`",
                piece.file,
                f"show it as a `{piece.language}` block, and name `{piece.file}` in the text",
                fix=_unwrap(document, piece, command) if can_fix else None,
            )


def _only_writes(command: Command) -> bool:
    heredoc = command.heredocs[0]
    is_filled_in = not heredoc.delimiter.is_quoted and re.search(r"[$`\\]", heredoc.body.text)
    appends = any(each.operator == ">>" for each in command.redirections)
    is_plain = len(command.words) == {"cat": 1, "tee": 2}.get(command.name)
    return is_plain and len(command.heredocs) == 1 and not appends and not is_filled_in


def _unwrap(document: Document, piece: Piece, command: Command) -> Fix | None:
    block, source = piece.block, piece.code.source
    if block.label is None or document.page.kind != "text":
        return None
    opening = block.text.strip()[:0].location()
    # What stands before the block on its line is repeated below the sentence, with a list's marker as blanks.
    margin = re.sub(r"[^\s>]", " ", source.line_text(opening.line)[: opening.column - 1])
    is_rst = document.page.dialect == "rst"
    path = f"``{piece.file}``" if is_rst else f"`{piece.file}`"
    gap = "" if not source.line_text(opening.line - 1).strip(" >") or opening.column > 1 else "\n"
    last_line = piece.code.strip().location().end_line
    delimiter_line = block.code.strip().location().end_line

    def lines(first: int, stop: int) -> Edit:
        return Edit(source.location(source.offset(first), source.offset(stop)), "")

    edits = (
        Edit(opening, f"{gap}Save this as {path}:\n{margin.rstrip()}\n{margin}"),
        Edit(block.label.location(), piece.language),
        lines(command.text.line, piece.code.line),
        lines(last_line + 1, delimiter_line + 1),
    )
    return Fix("unsafe", edits)
