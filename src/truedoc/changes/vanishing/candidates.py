"""The one question that every file is asked. Without `--since`, it loads nothing else of this package."""

from __future__ import annotations

from truedoc.queries.project import Project, stored_query


# Stored, so that a file which holds no such word isn't checked again for each new base.
@stored_query
def lost_words_of_file(project: Project, path: str) -> tuple[str, ...]:
    """The words that the change took from some file of the code, and that this file's text may hold."""
    source = project.source(path) if project.changed_files() else None
    if source is None:
        return ()
    from truedoc.changes.vanishing.uses import lost_words_in

    return lost_words_in(project, source.text)
