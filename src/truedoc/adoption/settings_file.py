"""Puts proposed settings into `pyproject.toml`, or else into a new `truedoc.toml`."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from truedoc.adoption.additions import Addition, LeftAlone, TextFile, open_text
from truedoc.adoption.proposals import Proposal

_WHERE_TO_START = "# Where truedoc misjudges pages, set `exclude`, `history` or `generated`. `allow` hides one cause.\n"


def settings_addition(root: Path, existing: Path | None, proposals: Sequence[Proposal]) -> Addition:
    """Raises `LeftAlone` where the project has settings: those are the user's own decisions."""
    # A JSON string is a TOML string too.
    lines = "".join(
        f"# {each.reason}\n{each.key} = {json.dumps(each.value, ensure_ascii=False)}\n" for each in proposals
    )
    if existing:
        raise LeftAlone(f"{existing.name} has them already", lines or None)
    text = lines or _WHERE_TO_START
    with suppress(LeftAlone):
        return _to_pyproject(open_text(root / "pyproject.toml", root), f"[tool.truedoc]\n{text}")
    return open_text(root / "truedoc.toml", root).addition(text, text)


def _to_pyproject(file: TextFile, table: str) -> Addition:
    if file.data is None:
        raise LeftAlone("there is no pyproject.toml")
    new_text = file.inserted(len(file.text), file.as_paragraph(table))
    try:
        tomllib.loads(new_text)
    except (tomllib.TOMLDecodeError, RecursionError):  # it is broken, or `tool` is an inline table
        raise LeftAlone("pyproject.toml can't take another table") from None
    return file.addition(new_text, table)
