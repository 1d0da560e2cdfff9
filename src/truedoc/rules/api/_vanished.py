"""The part of `removed-name` that runs under `--since`."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.changes.vanishing.model import Vanished
from truedoc.changes.vanishing.recipes import recipes_with_lost_words
from truedoc.changes.vanishing.uses import StaleUse, stale_uses
from truedoc.context.doubts import why_not_asserted
from truedoc.document.model import Document
from truedoc.findings import Fix, Problem
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project
from truedoc.routes.templates import fixed_part
from truedoc.text import Fragment

_NOUNS = {"string": "name", "constant": "variable"}
_GROUNDS = CERTAIN.doubted("referent", "a bare name may be anyone's")


def vanished_problems(project: Project, document: Document) -> Iterator[Problem]:
    return map(_problem, stale_uses(project, document))


def problems_in_recipes(project: Project) -> Iterator[Problem]:
    for document in recipes_with_lost_words(project):
        for use in stale_uses(project, document):
            excuse = use.excuse or why_not_asserted(project, document, _claim(use), "code")
            yield _problem(use._replace(excuse=excuse))


def _claim(use: StaleUse) -> Fragment:
    """The text to flag. With its parameters, a route would read as a stand-in."""
    return fixed_part(use.text) if use.gone.kind == "route" else use.text


def _problem(use: StaleUse) -> Problem:
    gone = use.gone
    grounds = _GROUNDS.witnessed("history", "the code had it until this change").doubted("context", use.excuse)
    if use.replacement is None:
        message, help, fix = f"{_title(gone)} is removed by this change", f"it was in `{gone.was.path}`", None
    else:
        message, help = f"{_title(gone)} is renamed by this change", f"it is now `{use.replacement}`"
        fix = Fix.unsafe(use.text.location(), use.replacement)
    return Problem(_claim(use).location(), message, gone.word, help, fix=fix, grounds=grounds, edit=gone.edit)


def _title(gone: Vanished) -> str:
    owner = gone.was.owner
    if owner and gone.kind in ("method", "field", "attribute"):
        return f"`{owner}.{gone.word}`"
    is_from_the_environment = gone.kind == "variable" and gone.was.role in ("variable", "passed")
    noun = "environment variable" if is_from_the_environment else _NOUNS.get(gone.kind, gone.kind)
    title = f"the {noun} `{gone.word}`"
    return f"{title} of `{owner}`" if owner and gone.kind in ("hook", "parameter") else title
