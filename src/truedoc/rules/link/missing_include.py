"""An include, snippet, toctree entry or navigation entry leads nowhere.

The build leaves a gap where the text should be, often with no more than a warning. This covers `include` and
`literalinclude` with their markers, `lines` and `pyobject`, MkDocs snippets with their sections, Liquid, Jinja and
Quarto includes, MDX imports of files, Mintlify's `<Snippet>`, toctrees, and the pages listed in `mkdocs.yml`,
`_toctree.yml` and `_quarto.yml`.
mdBook's `{{#include}}` is checked too, with its anchor or lines.

It is proved unless an add-on may add files to the site's folder, or no known site builds the page. Then it needs a
witness: the commit that removed the file, a slip in its name, a file of the same name elsewhere, or like includes from
the same folder that hold. Without one it is `possible`. Where git shows that the file moved, the fix is safe if the
included part is still in it, and any lines that it counts have not shifted. A missing file is also only `possible`
under `ifconfig`, or under an `only` with a tag of the project's own, which may be set just when the file is there.

Wrong:

    -- docs/conf.py --
    project = "shop"
    -- docs/index.rst --
    .. literalinclude:: basket.py
       :pyobject: total
    -- docs/basket.py --
    def subtotal():
        return 3

Right:

    -- docs/index.rst --
    .. literalinclude:: basket.py
       :pyobject: subtotal

It stays silent on files that git ignores, that lie in a submodule or outside the repository, and that the build or a
theme may supply.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from truedoc.discovery.sites import all_sites
from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.document.claims import Include
from truedoc.document.model import Document
from truedoc.document.page import SettingString, Site
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.generators.base.model import Entry
from truedoc.generators.catalogue import generator_of
from truedoc.history.hindsight import meant_path
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.link._built import settled
from truedoc.rules.link._moved import Use, with_history
from truedoc.rules.link._witnesses import like_paths, path_grounds
from truedoc.sites.built.verdicts import entry_as_built
from truedoc.sites.conditions import why_maybe_left_out
from truedoc.sites.includes import BadOption, included_text
from truedoc.sites.navigation import navigation_entries, resolve_toctree_entry
from truedoc.syntax.values import repository_path
from truedoc.text import Location
from truedoc.text.paths import respelled
from truedoc.text.suggest import Suggestion, did_you_mean, suggest, weigh_stated_path

RULE = Rule("error", "link", needs=("includes",))

_LINE_OPTIONS = frozenset(("emphasize-lines", "end-line", "lines", "start-line"))


def check(document: Document, project: Project) -> Iterator[Outcome]:
    site = document.page.site
    for include in document.includes:
        if include.form == "toctree":
            answer = resolve_toctree_entry(project, document, include)
            written = SettingString(include.target.text, include.target.location())
            yield _entry(project, site, Entry(written, answer), document.path)
        else:
            yield _include_outcome(project, document, include)


def check_project(project: Project) -> Iterator[Outcome]:
    for site in all_sites(project):
        for entry in navigation_entries(project, site):
            yield _entry(project, site, entry)


def _entry(project: Project, site: Site | None, entry: Entry, host: str | None = None) -> Outcome:
    """The outcome of an entry of a toctree on the page `host`, or else of the site's settings."""
    report = partial(_entry_outcome, project, site, *entry.written)
    folder = site.root if site and host is None else posixpath.dirname(host or "")
    outcome = _with_page_history(project, site, folder, report(entry.answer))
    return settled(project, outcome, partial(entry_as_built, project, site, entry.written.value, host), report)


def _with_page_history(project: Project, site: Site | None, folder: str, outcome: Outcome) -> Outcome:
    if site is None or generator_of(site).navigation_lists_urls or not isinstance(outcome, Problem):
        return outcome
    path = repository_path(site.root if outcome.subject.startswith("/") else folder, outcome.subject.lstrip("/"))
    return with_history(project, site, outcome, path, Use()) if path else outcome


def _entry_outcome(project: Project, site: Site | None, entry: str, location: Location, answer: Lookup[str]) -> Outcome:
    """The outcome of an entry. That others hold is no witness: a generated page is listed among hand-written ones."""
    if isinstance(answer, Missing):
        near = next(iter(answer.candidates), None)
        # Evidence that names the candidate leaves nothing to guess: "the id of `till.md` is `checkout`".
        meant = Suggestion(near) if near and f"`{near}`" in answer.evidence else weigh_stated_path(entry, near)
        grounds = path_grounds(answer).doubted("model", why_build_would_fail(project, site, location.path, "file"))
        return _problem(location, f"this entry leads nowhere: {answer.evidence}", entry, meant, grounds)
    return Verified.at(location) if isinstance(answer, Found) else Unverified(location, answer.reason)


def _include_outcome(project: Project, document: Document, include: Include) -> Outcome:
    site, written, location = document.page.site, include.target.text, include.target.location()
    cause = like_paths("includes of", document.path, written)
    match included_text(project, document, include):
        case Unknown(reason):
            return Unverified(location, reason)
        case Missing() as missing:
            meant = _meant_file(project, written, missing)
            grounds = path_grounds(missing, knows_the_paths=site is not None).among(cause)
            grounds = grounds.doubted("model", why_build_would_fail(project, site, document.path, "file"))
            grounds = grounds.doubted("context", why_maybe_left_out(include.block))
            problem = _problem(location, f"there is nothing to include: {missing.evidence}", written, meant, grounds)
            counts_lines = not _LINE_OPTIONS.isdisjoint(include.options)
            use = Use(partial(_lacking_part, project, document, include), counts_lines=counts_lines)
            return with_history(project, None, problem, missing.name, use)
        case BadOption(option, missing):
            meant = suggest(missing.name, missing.candidates)
            subject = f"{written} {option.text}"
            problem = _problem(option.location(), missing.evidence, subject, meant, missing.grounds())
            return problem._replace(related=(Related(missing.where, "the included file"),) if missing.where else ())
    return Verified.at(location, cause)


def _lacking_part(project: Project, document: Document, include: Include, path: str) -> str | None:
    """The object, marker or lines that the include would not find under another path."""
    answer = included_text(project, document, replace(include, target=include.target.replaced(path)))
    return f"`{answer.option.text}`" if isinstance(answer, BadOption) else None


def _meant_file(project: Project, written: str, missing: Missing) -> Suggestion | None:
    meant = meant_path(project, missing.name, next(iter(missing.candidates), None))
    path = meant and respelled(written, missing.name, meant.name)
    if not meant or not path or project.kind(meant.name) == "folder":
        return None
    # A file in another language can't be included in the same way.
    old, new = (posixpath.splitext(each)[1] for each in (missing.name, meant.name))
    return Suggestion(path, meant.is_sure and (old == new or not old or {old, new} == {".yml", ".yaml"}))


def _problem(location: Location, message: str, subject: str, meant: Suggestion | None, grounds: Grounds) -> Problem:
    fix = Fix.suggested(location, meant)
    return Problem(location, message, subject, did_you_mean(meant), fix=fix, grounds=grounds)
