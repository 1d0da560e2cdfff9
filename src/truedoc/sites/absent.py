"""What to answer of a file that a page or a setting names, and that the repository lacks."""

from __future__ import annotations

import posixpath

from truedoc.discovery.file_names import in_another_case, likely_file
from truedoc.document.page import Site
from truedoc.evidence.lookup import Missing, Namespace, Unknown
from truedoc.generators.base.files import in_english
from truedoc.queries.project import Project
from truedoc.sites.openness import why_open
from truedoc.sites.tooling import why_absent
from truedoc.text.paths import relative_to


def absent_file(project: Project, site: Site | None, path: str) -> Missing | Unknown:
    """The answer for a file that isn't there. `candidates` holds the repository path that was likely meant."""
    if other := in_another_case(project, path):
        return Namespace(open_to=None).lacks(
            path, f"`{path}` exists only in another letter case, as `{other}`", (other,), path=path
        )
    if reason := why_absent(project, site, path):
        return Unknown(reason)
    open_to = why_open(project, site, "pages") if site and site.holds(path) else None
    if site and open_to and project.kind(posixpath.join(in_english(site.root), relative_to(path, site.root))):
        return Unknown(f"{open_to}, and a translation may fall back on the original")
    meant = likely_file(project, path)
    return Namespace(open_to=open_to).lacks(path, f"`{path}` doesn't exist", (meant,) if meant else (), path=path)
