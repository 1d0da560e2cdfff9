"""Adds what git knows to a finding about a missing file."""

from __future__ import annotations

import posixpath
from collections.abc import Callable
from typing import NamedTuple

from truedoc.discovery.sites import all_sites
from truedoc.document.page import Site
from truedoc.findings import Edit, Fix, Problem
from truedoc.generators.base.files import page_name
from truedoc.history.moves import departure
from truedoc.history.successors import has_kept_its_lines
from truedoc.queries.project import Project
from truedoc.rules.link._successor import fit_of, story_of
from truedoc.text import Fragment
from truedoc.text.paths import is_within, respelled, with_folders
from truedoc.text.suggest import did_you_mean

_UNSAFE_IN_A_URL = str.maketrans({" ": "%20", "(": "%28", ")": "%29", "#": "%23"})


class Use(NamedTuple):
    """What a link or an include asks of its file, apart from being there."""

    lacks: Callable[[str], str | None] = lambda written: None
    """Given the path as it would be written: the anchor or part that the file there lacks."""
    counts_lines: bool = False
    label: Fragment | None = None
    is_url: bool = False


def with_history(project: Project, site: Site | None, problem: Problem, path: str, use: Use) -> Problem:
    """The problem with what became of the missing file, and a fix where it has only moved.

    The problem's subject is the text as written. `path` is where that leads, with or without a page's suffix.
    """
    spellings = [path + suffix for suffix in ("", *(site.suffixes if site else ()))]
    gone = next(filter(None, (departure(project, each) for each in spellings)), None)
    if gone is None:
        return _with_local_cause(project, problem, spellings)
    problem = problem._replace(grounds=problem.grounds.witnessed("history", f"git shows that it went {gone.when}"))
    if gone.now is None:
        problem = _with_local_cause(project, problem, spellings)
        return problem._replace(help="; ".join(filter(None, (gone.story, problem.help))))
    written, place = problem.subject, problem.location
    meant = _respelled(written.replace("%20", " ") if use.is_url else written, gone.path, gone.now)
    is_as_written = place.line == place.end_line and place.end_column - place.column == len(written)
    source = project.source(place.path)
    if not meant or not is_as_written or source is None:
        return problem._replace(help=gone.story, fix=None)
    meant = meant.translate(_UNSAFE_IN_A_URL) if use.is_url else meant
    start = source.offset(place.line, place.column)
    fit = fit_of(project, gone, Fragment.of(source, start, start + len(written)), names_members=False)
    fit = fit._replace(lacks=use.lacks(meant) or fit.lacks)
    if fit.lacks:
        # Another file may have the lost part, which the problem's own suggestion has been tried for.
        is_rival = problem.fix is not None and problem.fix.edits[0].text != meant
        help = "; ".join(filter(None, (story_of(gone, fit), problem.help if is_rival else None)))
        return problem._replace(help=help, fix=problem.fix if is_rival else None)
    edits = tuple(sorted([Edit(place, meant), *_relabelled(use.label, gone.path, gone.now)]))
    left_the_site = site is not None and is_within(gone.path, site.root) and not is_within(gone.now, site.root)
    has_shifted = use.counts_lines and not has_kept_its_lines(project, gone)
    is_safe = fit.is_sure and not left_the_site and not has_shifted
    help = f"{gone.story}: write `{meant}`" if gone.is_sure else f"{gone.story}; {did_you_mean(meant)}"
    return problem._replace(help=help, fix=Fix("safe" if is_safe else "unsafe", edits))


def _with_local_cause(project: Project, problem: Problem, spellings: list[str]) -> Problem:
    """The problem with the reason why a path counts as missing, where it lies in what only this machine has."""
    local_only = project.differences().local_only
    cause = next((local_only[each] for each in sorted(with_folders(spellings)) if each in local_only), None)
    return problem._replace(help=f"{cause}; commit something there, or drop the link", fix=None) if cause else problem


def _relabelled(label: Fragment | None, old: str, new: str) -> list[Edit]:
    """The edit of a link's text that is the file's old name or path."""
    shown = label.strip("`* ") if label else None
    if shown is None or not ("/" in shown.text or "." in shown.text):
        return []
    tail = "/" + shown.text.removeprefix("./").strip("/")
    if not f"/{old}".endswith(tail) or f"/{new}".endswith(tail):
        return []
    meant = respelled(tail[1:], old, new) if "/" in tail[1:] else posixpath.basename(new)
    meant = new if not meant or meant.startswith("../") else meant
    return [Edit(shown.location(), shown.text.replace(tail[1:], meant))]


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
