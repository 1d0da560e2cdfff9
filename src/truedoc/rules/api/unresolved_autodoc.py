"""An entry of the generated API reference names something that the code doesn't have.

Sphinx only warns and leaves the section empty, so such an entry can outlive a rename for months. This covers autodoc
and autosummary, mkdocstrings' `:::` and doc-builder's `[[autodoc]]`, and the members that an entry lists by name.

It is proved: the tool imports that very name. On a page that the site neither builds nor includes, it is `possible`.

Wrong:

    -- shop/__init__.py --
    def price(sku):
        "Return the cost of an item."
    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    -- docs/index.rst --
    .. autofunction:: shop.prices

Right:

    -- docs/index.rst --
    .. autofunction:: shop.price

It stays silent where the name may exist at run time: behind a `__getattr__`, a star import or a base class whose source
isn't known, in a compiled, generated or mocked module, or in a package that isn't the project's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.document.page import ALL_SETTINGS
from truedoc.evidence.lookup import Found, Lookup, Missing, Unknown
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.history.hindsight import in_hindsight
from truedoc.python.elsewhere import likely_home
from truedoc.python.entries import entry_target, is_mocked, mocked_modules
from truedoc.python.inference import resolve_in
from truedoc.python.suitability import Usage, kinds_labelled, suggest_member, usage_before
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Symbol, location_of
from truedoc.queries.project import Project, query
from truedoc.references.meanings import holder_of
from truedoc.references.model import Meaning
from truedoc.rules.base import Rule
from truedoc.sites.assembly import is_left_out
from truedoc.text import Fragment
from truedoc.text.suggest import did_you_mean, sure_name

RULE = Rule("error", "link", needs=("api_entries",))

_NOT_MEMBERS = frozenset({"True", "False", "None", "true", "false", "null", "yes", "no"})


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for outcome in _outcomes(project, document):
        if isinstance(outcome, Problem):
            outcome = outcome._replace(grounds=outcome.grounds.doubted("context", _why_unbuilt(project, document)))
        yield outcome


def _why_unbuilt(project: Project, document: Document) -> str | None:
    site = document.page.site
    if site and ALL_SETTINGS in site.dynamic and not site.settings:
        return f"nothing of `{site.config}` can be read, so it may leave this file out"
    return "the site doesn't build this file" if is_left_out(project, document) else None


def _outcomes(project: Project, document: Document) -> Iterator[Outcome]:
    mocks = mocked_modules(document.page.site)
    broken_blocks = set()
    for entry in document.api_entries:
        if entry.tool == "manual":
            continue
        name, answer = entry_target(project, document, entry)
        if isinstance(answer, Found):
            yield Verified.at(entry.target.location())
            among_members = Usage(beside=frozenset(each.text for each in entry.members))
            for listed in entry.members:
                if listed.text not in _NOT_MEMBERS:
                    member = resolve_in(project, answer.value, listed.text)
                    yield _verdict(project, None, listed, f"{name}.{listed.text}", member, among_members)
        elif is_mocked(name, mocks):
            yield Unverified(entry.target.location(), f"the docs build mocks the module of `{name}`")
        else:
            # The entries in the body of a missing class are the same mistake.
            if entry.block is None or entry.block.parent not in broken_blocks:
                yield _verdict(project, entry, entry.target, name, answer, _as_entry(project, document, entry))
            if isinstance(answer, Missing) and entry.tool == "autodoc" and entry.kind != "module":
                broken_blocks.add(entry.block)


def _as_entry(project: Project, document: Document, entry: ApiEntry) -> Usage:
    """How a name is used in this entry. The names of the entries beside it can't be what it was meant to be."""
    return Usage(kinds_labelled(entry.kind), beside=_entries_by_owner(project, document)[_owner_of(entry)])


def _owner_of(entry: ApiEntry) -> tuple[str, str, str]:
    return entry.module, entry.within, entry.target.text.rpartition(".")[0]


@query
def _entries_by_owner(project: Project, document: Document) -> dict[tuple[str, str, str], frozenset[str]]:
    names: dict[tuple[str, str, str], set[str]] = {}
    for entry in document.api_entries:
        names.setdefault(_owner_of(entry), set()).add(entry.target.text.rpartition(".")[2])
    return {owner: frozenset(each) for owner, each in names.items()}


def _verdict(
    project: Project, entry: ApiEntry | None, written: Fragment, name: str, answer: Lookup[Symbol], usage: Usage
) -> Outcome:
    """The outcome for the name that an entry shows, or for a member that it lists, in which case `entry` is None."""
    if isinstance(answer, Found):
        return Verified.at(written.location())
    if isinstance(answer, Unknown):
        return Unverified(written.location(), answer.reason)
    related = [Related(answer.where, "looked for here")] if answer.where else []
    help, fix = None, None
    is_module = entry is not None and entry.kind == "module"
    homes = homes_of(project, answer.name) if entry and not is_module and _is_top_level(answer) else ()
    words = [written.group(match) for match in re.finditer(r"\w+", written.text)]
    token = next((each for each in reversed(words) if each.text == answer.name), None)
    owner = holder_of(project, Meaning(name, answer))
    usage = usage_before(name.rpartition(f".{answer.name}.")[2] if f".{answer.name}." in name else "", usage)
    meant = suggest_member(project, owner, answer, usage)
    home = likely_home(project, name, owner, homes, usage)
    if entry and home and token and (home.is_sure or not sure_name(meant)):
        moved = home.dotted + written.text[written.text.rindex(answer.name) + len(answer.name) :]
        moved = moved.partition(".")[2] if entry.tool == "doc-builder" else moved
        help = home.advice
        fix = Fix.unsafe(written.location(), moved) if home.is_sure else None
        related = [Related(where, "defined here")] if (where := location_of(home.symbol)) else related
    elif meant := in_hindsight(project, answer.name, answer.where and answer.where.path, answer.candidates, meant):
        help, fix = did_you_mean(meant), Fix.suggested(token.location(), meant) if token else None
    message = f"the reference can't show `{name}`: {answer.evidence}"
    return Problem(written.location(), message, name, help, tuple(related), fix, grounds=answer.grounds())


def _is_top_level(answer: Missing) -> bool:
    """Whether it is a module that lacks the name, as opposed to a class."""
    return answer.where is None or answer.where.is_whole_file
