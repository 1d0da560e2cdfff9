"""Something public is missing from a reference which lists its siblings.

Where the reference names its entries one by one, a new export stays invisible until someone adds it. With `--since`,
where this rule is on by default, it reports only the exports that the change adds. The evidence for this warning is
that the name is in `__all__`, or is a public name that a package defines or takes from its own modules, while the
reference names most of the others.

With `--since`, it also reports a new option, environment variable, config key, route or parameter, where a table or
list has four in five of its siblings and nothing documents the newcomer. The docstring of a public function counts as
such a list. A new export is only `possible` where the reference may leave it out on purpose, as when it alone has no
docstring.

Wrong:

    -- @old/shop/__init__.py --
    def price(sku): ...
    def vat(net): ...
    -- @new/shop/__init__.py --
    def price(sku): ...
    def refund(sku): ...
    def vat(net): ...
    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    -- docs/index.rst --
    .. autofunction:: shop.price

    .. autofunction:: shop.vat

Right:

    -- docs/index.rst --
    .. autofunction:: shop.price

    .. autofunction:: shop.refund

    .. autofunction:: shop.vat

It stays silent on what the reference shows under another name or through `:members:`, on variables and submodules, on
what is deprecated or marked `:meta private:`, and on a module of which the reference shows only a selection. Nor
does it report what is hidden, private, an alias or another tool's, or left out of a list that is generated.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes.model import is_nearly_all
from truedoc.deprecation.definitions import may_be_deprecated
from truedoc.discovery.checked import text_pages
from truedoc.evidence.lookup import Found, Missing
from truedoc.findings import Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN
from truedoc.python.facts.skeletons import bindings_in, module_skeleton
from truedoc.python.inference import member, resolve
from truedoc.python.marks import is_marked_private
from truedoc.python.modules import absolute_name, is_installed, readable_module
from truedoc.python.names import exported_names, module_names
from truedoc.python.symbols import PyClass, PyFunction, PyModule, Symbol, full_name
from truedoc.queries.project import Project, query
from truedoc.references.listings import headed_objects
from truedoc.references.rendered import Rendered, is_unread, rendered_objects
from truedoc.rules.base import Rule
from truedoc.text import Location

RULE = Rule("warning", "policy", default="since")
_LISTED_PER_HELPER = 5
"""A plain module without `__all__` holds helpers too, so it takes more to show that its reference is complete."""
_FEWEST_LEFT_OUT_OF_A_SELECTION = 3

_Exports = dict[str, PyClass | PyFunction]


class _Listing(NamedTuple):
    """What the reference makes of the exports of one module."""

    module: PyModule
    prefix: str
    """The name under which it shows the module."""
    sibling: Rendered
    """Its first entry for one of them."""
    exports: _Exports
    absent: _Exports
    new: _Exports
    """The absent ones that the change adds. Without `--since`, that is all of them."""

    @property
    def listed(self) -> _Exports:
        return {name: symbol for name, symbol in self.exports.items() if name not in self.absent}

    @property
    def passed_over(self) -> int:
        """How many older exports it leaves out."""
        return len(self.absent) - len(self.new)

    @property
    def is_complete(self) -> bool:
        return not self.passed_over or is_nearly_all(len(self.listed), len(self.listed) + self.passed_over)


def check_project(project: Project) -> Iterator[Outcome]:
    if unread := next((path for path in text_pages(project) if is_unread(project, path)), None):
        yield Unverified(Location.of_line(unread), "this page can't be read, and may list any name")
        return
    yield from _of_exports(project)
    if project.base:
        yield from _of_additions(project, project.base)


def _of_additions(project: Project, base: Project) -> Iterator[Problem]:
    # A run without `--since` need not load the comparison.
    from truedoc.changes.additions import unlisted_inputs
    from truedoc.changes.route_lists import unlisted_routes

    for title, subject, location, entry, listed, left_out in (
        *unlisted_inputs(project, base),
        *unlisted_routes(project),
    ):
        place = entry.location()
        is_in_docstring = place.path == location.path
        where = "its docstring" if is_in_docstring else place.path
        doubt = "its docstring leaves out other parameters too" if is_in_docstring and left_out else None
        yield Problem(
            location,
            f"{title} is new, and missing from where {where} lists {listed} of its siblings",
            subject,
            f"add an entry after that of `{entry.text}`, or mark it as private or hidden",
            (Related(place, f"its sibling `{entry.text}` is listed here"),),
            grounds=CERTAIN.doubted("context", doubt),
        )


def _of_exports(project: Project) -> Iterator[Outcome]:
    reported: set[Symbol] = set()
    for listing in _listings(project):
        left_out = len(listing.absent)
        # The names that a change adds don't make the reference any less of a list of all.
        if project.base is not None and listing.new and not _was_chosen_from(project, listing):
            left_out = listing.passed_over
        if not _lists_nearly_all(project, listing.module, len(listing.listed), left_out):
            continue
        yield Verified(len(listing.listed))
        for name, symbol in listing.new.items():
            if symbol not in reported and (problem := _omission(project, listing, name)):
                yield problem
        reported.update(listing.new.values())


def _listings(project: Project) -> Iterator[_Listing]:
    """One for each of the project's modules of which the reference names a class or a function."""
    shown = [*(each for entries in rendered_objects(project).values() for each in entries), *headed_objects(project)]
    documented = {each.definition for each in shown}
    first_listed: dict[str, Rendered] = {}
    for each in shown:
        if each.is_named and each.kind in ("class", "function"):
            first_listed.setdefault(each.name.rpartition(".")[0], each)
    for prefix, sibling in sorted(first_listed.items()):
        answer = resolve(project, prefix)
        if not isinstance(answer, Found) or not isinstance(module := answer.value, PyModule) or is_installed(module):
            continue
        exports = _exports(project, module)
        absent = {name: symbol for name, symbol in exports.items() if full_name(symbol) not in documented}
        new = {name: symbol for name, symbol in absent.items() if _is_new(project, f"{prefix}.{name}")}
        yield _Listing(module, prefix, sibling, exports, absent, new)


def _omission(project: Project, listing: _Listing, name: str) -> Problem | None:
    """The problem of one new export. None where the reference evidently isn't meant to have it."""
    symbol = listing.new[name]
    if _has_unlisted_neighbours(listing, symbol):
        return None
    # A guide that has the name may speak of the counterpart, whose entry shows that such a thing gets one.
    is_expected = listing.is_complete or _has_listed_counterpart(project, f"{listing.prefix}.{name}", symbol)
    if not is_expected and _is_taught(project, name):
        return None
    if not is_expected and listing.passed_over >= _FEWEST_LEFT_OUT_OF_A_SELECTION:
        doubt: str | None = "the reference lists only a selection of this module"
    else:
        doubt = _why_left_out(project, listing, symbol)
    problem = _problem(project, listing.module, name, symbol, listing.sibling)
    return problem._replace(grounds=CERTAIN.doubted("context", doubt))


def _why_left_out(project: Project, listing: _Listing, symbol: PyClass | PyFunction) -> str | None:
    """Why even a complete reference may leave out a new export on purpose."""
    if project.base is None:
        return None
    if not symbol.facts.docstring and all(each.facts.docstring for each in listing.listed.values()):
        return "it has no docstring, unlike all that the reference lists"
    is_borrowed = not f"{symbol.module.name}.".startswith(f"{listing.module.name}.")
    if is_borrowed and isinstance(resolve(project.base, full_name(symbol)), Found):
        return "it is another module's, and the reference has always left it out there"
    return None


def _lists_nearly_all(project: Project, module: PyModule, listed: int, left_out: int) -> bool:
    """Whether the reference lists so much of a module that it is meant to be complete."""
    needed = left_out if _chooses_exports(project, module) else left_out * _LISTED_PER_HELPER
    return listed > 0 and listed >= needed and (listed > 1 or not left_out)


def _chooses_exports(project: Project, module: PyModule) -> bool:
    """Whether it has `__all__`, or is a package that imports by name. A star import brings helpers along."""
    if exported_names(project, module) is not None:
        return True
    stars = (star for path in module.files for star in module_skeleton(project, path).facts.stars)
    origins = (readable_module(project, absolute_name(module, star.module)) for star in stars)
    return bool(module.folders) and not any(each and exported_names(project, each) is None for each in origins)


def _has_listed_counterpart(project: Project, name: str, symbol: PyClass | PyFunction) -> bool:
    """Whether the module above, or one beside, has an entry for its own class or function of this name.

    `shop.card.Reader` and `shop.Reader` are such counterparts of `shop.cash.Reader`.
    """
    module, _, last = name.rpartition(".")
    parent = module.rpartition(".")[0]
    if project.base is None or not parent:
        return False
    counterpart = re.compile(rf"{re.escape(parent)}(?:\.\w+)?\.{re.escape(last)}")
    entries = (each for shown in rendered_objects(project).values() for each in shown if each.is_named)
    answers = (resolve(project, each.name) for each in entries if counterpart.fullmatch(each.name))
    others = (each.value for each in answers if isinstance(each, Found))
    return any(type(each) is type(symbol) and not (isinstance(each, PyFunction) and each.owner) for each in others)


def _is_taught(project: Project, name: str) -> bool:
    """Whether a guide shows a name that the change adds, as it may those that the reference leaves out."""
    if project.base is None:
        return False
    from truedoc.changes.pages import pages_with

    as_code = re.compile(rf"[`.]{re.escape(name)}\b|\b{re.escape(name)}\(")
    return any(as_code.search(project.read(path).text) for path in pages_with(project, [name]))


def _was_chosen_from(project: Project, listing: _Listing) -> bool:
    """Whether the new names that the reference lacks may be helpers of a plain module.

    They may where the change lists other new ones, or where one entry is all that there is to go by.
    """
    module, listed = listing.module, listing.listed
    has_new_entries = any(_is_new(project, f"{module.name}.{name}") for name in listed)
    return not _chooses_exports(project, module) and (has_new_entries or len(listed) == 1)


def _has_unlisted_neighbours(listing: _Listing, symbol: PyClass | PyFunction) -> bool:
    """Whether the reference left out most of the older exports that are defined beside a new one."""
    beside = [
        name for name, each in listing.exports.items() if each.module == symbol.module and name not in listing.new
    ]
    return 2 * sum(name in listing.absent for name in beside) > len(beside)


def _is_new(project: Project, name: str) -> bool:
    if project.base is None:
        return True
    parent, _, last = name.rpartition(".")
    before = resolve(project.base, parent)
    if isinstance(before, Found) and isinstance(before.value, PyModule):
        return last not in _exports(project.base, before.value) and not _is_hidden_before(project.base, name)
    return isinstance(before, Missing)


def _is_hidden_before(base: Project, name: str) -> bool:
    """Whether the base revision had the name too, but with a definition that couldn't be traced."""
    answer = resolve(base, name)
    return isinstance(answer, Found) and not isinstance(answer.value, (PyClass, PyFunction))


@query
def _exports(project: Project, module: PyModule) -> _Exports:
    exported = exported_names(project, module)
    found = {}
    for name in module_names(project, module) if exported is None else exported:
        answer = None if name.startswith("_") else member(project, module, name)
        if not isinstance(answer, Found) or not isinstance(symbol := answer.value, (PyClass, PyFunction)):
            continue
        is_its_own = f"{symbol.module.name}.".startswith(f"{module.name}.")
        is_withdrawn = may_be_deprecated(project, symbol) or is_marked_private(project, symbol)
        if (exported is not None or is_its_own) and not is_withdrawn:
            found[name] = symbol
    return found


def _problem(project: Project, module: PyModule, name: str, symbol: PyClass | PyFunction, sibling: Rendered) -> Problem:
    related = [Related(sibling.entry, f"its sibling `{sibling.name}` is listed here")]
    location = _export_location(project, module, name) or symbol.location
    related += [Related(symbol.location, "defined here")] if location != symbol.location else []
    return Problem(
        location,
        f"`{module.name}.{name}` is public, but the reference leaves it out",
        f"{module.name}.{name}",
        f"add an entry to {sibling.entry.path}, or make the name private",
        tuple(related),
    )


def _export_location(project: Project, module: PyModule, name: str) -> Location | None:
    bindings = (each for path in module.files for each in bindings_in(project, path, name))
    return next((each.location for each in bindings), None)
