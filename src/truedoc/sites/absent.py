"""What to answer of a file that a page or a setting names, and that the repository lacks."""

from __future__ import annotations

from truedoc.discovery.file_names import in_another_case, likely_file
from truedoc.document.page import Site
from truedoc.evidence.lookup import Missing, Unknown
from truedoc.queries.project import Project
from truedoc.sites.tooling import why_absent


def absent_file(project: Project, site: Site | None, path: str) -> Missing | Unknown:
    """The answer for a file that isn't there. `candidates` holds the repository path that was likely meant."""
    if other := in_another_case(project, path):
        return Missing(f"`{path}` exists only in another letter case, as `{other}`", path, (other,))
    if reason := why_absent(project, site, path):
        return Unknown(reason)
    meant = likely_file(project, path)
    return Missing(f"`{path}` doesn't exist", path, (meant,) if meant else ())
