"""What history says of a suggested name or path."""

from __future__ import annotations

import posixpath

from truedoc.discovery.file_names import suggest_file
from truedoc.history.moves import departure
from truedoc.history.offered import defined_at
from truedoc.history.removals import removal
from truedoc.queries.project import Project
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.suggest import Suggestion
from truedoc.vocabulary.lookups import occurs


def in_hindsight(
    project: Project, name: str, path: str | None, candidates: tuple[str, ...], meant: Suggestion | None
) -> Suggestion | None:
    """The suggestion for a name that the module at `path` lacks, once git has been asked what became of it.

    The candidate that took its place is sure, however unlike. One that stood beside it was another thing even then.
    """
    is_slip = meant is not None and meant.is_sure and kinship(name, meant.name) >= Kinship.SLIP
    gone = None if is_slip or path is None or occurs(project, name) else removal(project, name)
    if gone is None or gone.path != path:
        return meant
    if gone.successor in candidates:
        return Suggestion(gone.successor)
    before = defined_at(project, gone.last_revision, gone.path)
    siblings = {each.name for each in before if each.owner == gone.defined.owner}
    return None if meant and meant.name in siblings else meant


def meant_path(project: Project, path: str, candidate: str | None) -> Suggestion | None:
    """The suggestion for a missing file or URL, from the one candidate that its lookup gave.

    A file that git shows to be removed has no successor under another name.
    """
    meant = suggest_file(project, path, candidate)
    if meant and meant.is_sure and kinship(*map(_bare_name, (path, meant.name))) < Kinship.SLIP:
        gone = departure(project, path)
        return meant.as_hint() if gone and gone.now is None else meant
    return meant


def _bare_name(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path.rstrip("/")))[0]
