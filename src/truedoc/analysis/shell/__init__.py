"""The commands that a page shows, read as their author meant them: prompts, placeholders, slips and all."""

from truedoc.analysis.shell.blocks import parse_shell, shell_in_block, shell_in_code, shell_scripts
from truedoc.analysis.shell.syntax import Command, Heredoc, Redirection, Script, Slip, Word

__all__ = [
    "Command",
    "Heredoc",
    "Redirection",
    "Script",
    "Slip",
    "Word",
    "parse_shell",
    "shell_in_block",
    "shell_in_code",
    "shell_scripts",
]
