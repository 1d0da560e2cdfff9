"""What a notebook's saved output says about a problem in its cell."""

from __future__ import annotations

from truedoc.examples.uses import Setting
from truedoc.findings.grounds import Grounds

_RAN = "the cell's saved output shows that it ran without an error"


def has_run(setting: Setting) -> bool:
    """Whether the statement is in a cell that gave output and raised nothing. A function's body may never have run."""
    options = setting.snippet.piece.block.options
    return "ran" in options and "raised" not in options and not setting.is_deferred


def despite_saved_run(grounds: Grounds, setting: Setting) -> Grounds:
    """The grounds of a problem that would have raised an exception.

    If its cell ran, either the code has changed since or we misread it. Only history or a slip tells which.
    """
    if not has_run(setting) or grounds.witness("slip"):
        return grounds
    return grounds.doubted("referent", _RAN).doubted("model", _RAN)
