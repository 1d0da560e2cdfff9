"""Which language a code block's label, or a file's name, stands for."""

from __future__ import annotations

from typing import Literal

from truedoc.document.blocks import CodeBlock

Language = Literal["python", "shell", "json", "yaml", "toml", "diff", "text", "other"]

_LABELS: dict[Language, str] = {
    "python": "python py python3 py3 pycon pycon3 python-console python-repl pyi doctest ipython ipython3",
    "shell": "bash sh shell zsh ksh console shell-session sh-session bash-session shellsession shell-script terminal",
    "json": "json jsonc json5 jsonl ndjson json-object geojson",
    "yaml": "yaml yml",
    "toml": "toml",
    "diff": "diff patch udiff",
    "text": "text txt plain plaintext none default",
}
_LANGUAGES = {label: language for language, labels in _LABELS.items() for label in labels.split()}
_SCRIPT_SUFFIXES: dict[str, Language] = {
    "py": "python",
    **dict.fromkeys(("sh", "bash", "slurm", "sbatch"), "shell"),
    **dict.fromkeys(("yaml", "yml"), "yaml"),
}
NAMES: dict[Language, str] = {"python": "Python", "shell": "shell", "json": "JSON", "yaml": "YAML", "toml": "TOML"}


def language_of(block: CodeBlock) -> Language:
    """What the author says the block is. `text` where they don't say: a page's default is no claim about one block."""
    if block.form == "doctest":
        return "python"
    if block.form in ("cell", "script"):
        return _LANGUAGES.get(block.language or "python", "other")
    if not block.is_labelled or not block.language:
        return "text"
    return _LANGUAGES.get(block.language, "other")


def default_language(block: CodeBlock) -> Language:
    """What the page highlights an unlabelled block as."""
    return _LANGUAGES.get(block.language or "text", "other")


def language_of_file(path: str) -> Language:
    stem, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return _LANGUAGES.get(suffix.lower(), "other") if dot and stem else "text"


def script_language(path: str) -> Language | None:
    """The language in which a file is read as an example. None where it is no Python, shell, Slurm or YAML file."""
    _, dot, suffix = path.rpartition(".")
    return _SCRIPT_SUFFIXES.get(suffix) if dot else None
