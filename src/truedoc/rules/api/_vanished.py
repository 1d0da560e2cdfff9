"""The part of `removed-name` that runs under `--since`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from truedoc.changes.vanishing.model import Vanished
from truedoc.changes.vanishing.uses import Use, stale_uses
from truedoc.document.model import Document
from truedoc.findings import Fix, Problem
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project

_NOUNS = {"variable": "environment variable", "string": "name", "constant": "variable"}
_GROUNDS = CERTAIN.doubted("referent", "a bare name may be anyone's")


def vanished_problems(project: Project, document: Document, words: Iterable[str]) -> Iterator[Problem]:
    return (_problem(use) for word in words for use in stale_uses(project, document, word))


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
    has_owner = gone.was.owner and gone.kind in ("hook", "method", "field", "attribute", "parameter")
    return f"the {_NOUNS.get(gone.kind, gone.kind)} `{gone.word}`" + (f" of `{gone.was.owner}`" if has_owner else "")
