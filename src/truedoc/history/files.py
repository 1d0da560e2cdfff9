"""When a file lost a piece of text."""

from __future__ import annotations

from truedoc.queries.project import Project, stored_query


@stored_query
def last_commit_to_drop(project: Project, path: str, text: str) -> str | None:
    """The commit that took the last of this text out of a file. None where the file has it, or git doesn't know."""
    source = project.source(path)
    if source is None or text in source.text:
        return None
    return (project.git("log", "-1", "--format=%H", f"-S{text}", "HEAD", "--", path) or "").strip() or None
