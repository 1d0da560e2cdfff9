"""The part of `removed-name` that runs under `--since`."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.changes.vanishing.model import Vanished
from truedoc.changes.vanishing.uses import Use, stale_uses
from truedoc.document.model import Document
from truedoc.findings import Fix, Problem
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project

_NOUNS = {"string": "name", "constant": "variable"}
_GROUNDS = CERTAIN.doubted("referent", "a bare name may be anyone's")


def vanished_problems(project: Project, document: Document) -> Iterator[Problem]:
    return map(_problem, stale_uses(project, document))


def _problem(use: Use) -> Problem:
    gone, location = use.gone, use.text.location()
    grounds = _GROUNDS.witnessed("history", "the code had it until this change").doubted("context", use.excuse)
    if use.replacement is None:
        message, help, fix = f"{_title(gone)} is removed by this change", f"it was in `{gone.was.path}`", None
    else:
        message, help = f"{_title(gone)} is renamed by this change", f"it is now `{use.replacement}`"
        fix = Fix.unsafe(location, use.replacement)
    return Problem(location, message, gone.word, help, fix=fix, grounds=grounds, edit=gone.edit)


def _title(gone: Vanished) -> str:
    owner = gone.was.owner
    if owner and gone.kind in ("method", "field", "attribute"):
        return f"`{owner}.{gone.word}`"
    is_from_the_environment = gone.kind == "variable" and gone.was.role in ("variable", "passed")
    noun = "environment variable" if is_from_the_environment else _NOUNS.get(gone.kind, gone.kind)
    title = f"the {noun} `{gone.word}`"
    return f"{title} of `{owner}`" if owner and gone.kind in ("hook", "parameter") else title
