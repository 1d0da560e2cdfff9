"""Finds the file that a path which leads nowhere was meant to name."""

from __future__ import annotations

import posixpath

from truedoc.discovery.file_names import in_another_case, likely_file
from truedoc.document.page import Site
from truedoc.evidence.lookup import Missing, Unknown
from truedoc.queries.project import Project
from truedoc.sites.tooling import why_absent
from truedoc.text.suggest import if_akin as if_akin


def absent_file(project: Project, site: Site | None, path: str) -> Missing | Unknown:
    """The answer for a file that isn't there. `candidates` holds the repository path that was likely meant."""
    if other := in_another_case(project, path):
        return Missing(f"`{path}` exists only in another letter case, as `{other}`", path, (other,))
    if reason := why_absent(project, site, path):
        return Unknown(reason)
    meant = likely_file(project, path)
    return Missing(f"`{path}` doesn't exist", path, (meant,) if meant else ())


def respelled(written: str, missing: str, meant: str) -> str | None:
    """A path or URL that leads to `missing`, changed to lead to `meant`. Both are from one root.

    None where `meant` lies outside the folder that the written path's start stands for.
    """
    lead, rest = written.split("/"), missing.split("/")
    if posixpath.dirname(missing) == posixpath.dirname(meant) and rest[-1] in lead[:-1] and lead[-1] != rest[-1]:
        # A badge's URL goes on after the workflow's name.
        return "/".join(posixpath.basename(meant) if part == rest[-1] else part for part in lead)
    while lead and rest and lead[-1] == rest[-1]:
        lead.pop()
        rest.pop()
    if all(part in {"..", "."} for part in lead):
        # The written path is relative. Only the folder that its dots lead up to is known.
        onward = posixpath.relpath(f"/{meant}", "/" + "/".join(rest))
        return onward if lead == ["."] and onward.startswith("../") else "/".join([*lead, onward])
    prefix = "".join(f"{part}/" for part in rest)
    return "/".join([*lead, meant.removeprefix(prefix)]) if meant.startswith(prefix) else None
