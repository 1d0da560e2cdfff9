"""What recent commits, and edits that aren't committed yet, took out of the Python code."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truedoc.model.project import Project, declared_fact

RECENT_COMMITS = 100
"""How many commits to Python code are read. Each costs a diff, so the whole history would take minutes."""

Kind = Literal["class", "function", "attribute", "variable", "parameter", "setting", "option"]


class Defined(NamedTuple):
    name: str
    kind: Kind
    owner: str
    """The dotted name of its class or function within the module."""
    is_open: bool
    """It may work without this definition: through a base class or `**kwargs`, or because another program reads it."""


@declared_fact
def recent_losses(project: Project) -> dict[str, str]:
    """For `COMMIT:PATH`, newest first: the words on its removed lines and on no added one, with a space around each."""
    raise NotImplementedError


@declared_fact
def edited_modules(project: Project, shard: str) -> tuple[str, ...]:
    """The Python files of a shard of the vocabulary that differ from `HEAD`."""
    raise NotImplementedError


@declared_fact
def defined_at(project: Project, revision: str, path: str) -> tuple[Defined, ...]:
    """What a module offered at a revision, in its order. The empty revision is the project as it stands."""
    raise NotImplementedError
