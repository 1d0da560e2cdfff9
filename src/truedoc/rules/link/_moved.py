"""Adds what git knows to a finding about a missing file."""

from __future__ import annotations

import posixpath

from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.findings import Fix, Problem
from truedoc.generators.base.files import page_name
from truedoc.history.moves import departure
from truedoc.queries.project import Project
from truedoc.text.paths import is_within, respelled
from truedoc.text.suggest import did_you_mean


def with_history(project: Project, site: Site | None, problem: Problem, path: str, *, is_url: bool = False) -> Problem:
    """The problem with what became of the missing file, and a fix where it has only moved.

    The problem's subject is the text as written. `path` is where that leads, with or without a page's suffix.
    """
    spellings = (path + suffix for suffix in ("", *(site.suffixes if site else ())))
    gone = next(filter(None, (departure(project, each) for each in spellings)), None)
    if gone is None:
        return problem
    problem = problem._replace(grounds=problem.grounds.witnessed("history", f"git shows that it went {gone.when}"))
    if gone.now is None:
        return problem._replace(help="; ".join(filter(None, (gone.story, problem.help))))
    written, place = problem.subject, problem.location
    meant = _respelled(written.replace("%20", " ") if is_url else written, gone.path, gone.now)
    is_as_written = place.line == place.end_line and place.end_column - place.column == len(written)
    left_the_site = site and is_within(gone.path, site.root) and not is_within(gone.now, site.root)
    if not meant or not is_as_written:
        return problem._replace(help=gone.story, fix=None)
    meant = meant.replace(" ", "%20") if is_url else meant
    if not gone.is_sure:
        return problem._replace(help=f"{gone.story}; {did_you_mean(meant)}", fix=Fix.unsafe(place, meant))
    fix = Fix.unsafe(place, meant) if left_the_site else Fix.safe(place, meant)
    return problem._replace(help=f"{gone.story}: write `{meant}`", fix=fix)


def page_departure(project: Project, url: str) -> str | None:
    """What became of the source that a path from the top of a site would be built from."""
    stems = ((site, posixpath.join(site.root, page_name(url))) for site in all_sites(project))
    sources = (stem + ending + suffix for site, stem in stems for suffix in site.suffixes for ending in ("", "/index"))
    return next((gone.story for source in sources if (gone := departure(project, source))), None)


def _respelled(written: str, old: str, new: str) -> str | None:
    """The written path, changed to lead to `new` rather than `old`.

    None unless it ends as `old` does, since a template or a generator's own rule may stand between.
    """
    bare = written.rstrip("/")
    if posixpath.basename(bare) != posixpath.basename(old):
        old, new = posixpath.splitext(old)[0], posixpath.splitext(new)[0]
    if "{" in written or posixpath.basename(bare) != posixpath.basename(old) or old == new:
        return None
    meant = respelled(bare, old, new)
    return meant + written[len(bare) :] if meant else None
