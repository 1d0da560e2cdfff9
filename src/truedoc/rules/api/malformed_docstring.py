"""A field or a section's title in a docstring is mistyped, so no tool reads it as one.

The parameter then loses its description or type in the reference and in editors, and nothing checks it against the
signature. No build fails on these:

| Style | Slips |
|---|---|
| Sphinx | `:parma sku:`, `:param sku`, `:param sku:text`, `:param: sku`, `param sku:`, `:returns` without its colon |
| Sphinx | A `:type` whose name neither another field nor the definition has |
| Google | `Arg:`, `Retruns:`, `Args` without its colon, entries that aren't indented or lack their colon |
| NumPy | `Paramters`, a title with a colon, a title without its underline or apart from it |

A misspelt field or a title counts as one of parameters only where it names a parameter that the definition has.

Wrong:

    -- shop/__init__.py --
    def price(sku):
        '''Return the cost.

        :parma sku: What to buy.
        '''

Right:

    -- shop/__init__.py --
    def price(sku):
        '''Return the cost.

        :param sku: What to buy.
        '''

A finding is `proved` where a page shows the docstring. In a project without a docs site, a wrong word or mark in a
public one is `likely`, since editors show it. These are then only `possible`:

- a slip of mere layout;
- any slip in a private or nested definition;
- a field in a project that writes sections, or the other way round;
- a form that the project uses in many modules.

A slip in a docstring that the project's site leaves out is `possible` too. Where a page does show the docstring, a
habit of the project excuses only layout, or what an add-on may read.

It stays silent on:

- code and directives;
- a title or field of the project's own, which resembles no known one or is among `napoleon_custom_sections`;
- a list of bullets or definitions under a title;
- spellings that napoleon or griffe accept, such as `Return:` and `Params:`.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.blocks import Definition
from truedoc.document.model import Document
from truedoc.document.page import Site
from truedoc.findings import Fix, Outcome, Problem
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.markup.docstrings.slips.find import slips_in
from truedoc.markup.docstrings.slips.model import Slip
from truedoc.python.docstring_owners import definition_at
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.references.accepted import Accepted, accepted_by
from truedoc.references.docstring_styles import is_foreign_style
from truedoc.references.shown import is_shown
from truedoc.rules.base import Rule
from truedoc.sites.assembly import has_api_entries
from truedoc.sites.openness import why_open
from truedoc.sites.readership import has_docs_site
from truedoc.syntax.values import strings
from truedoc.text.suggest import Likeness, did_you_mean, nearest

RULE = Rule(
    "warning",
    "markup",
    needs=("has_names",),
    yields_to=("unclosed-fence", "wrong-dialect", "malformed-markup", "signature-mismatch"),
    is_seen_in_editors=True,
)

_READERS_OF_SECTIONS = ("napoleon", "numpydoc")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if document.owner is None:
        return
    slips = [each for each in slips_in(document) if _is_meant(project, document, each)]
    for slip in slips:
        location = slip.text.location()
        fix = Fix.unsafe(location, slip.replacement) if slip.replacement else None
        subject = f"{document.owner.qualname} {slip.text.text}"
        grounds = _grounds(project, document, slip)
        yield Problem(location, slip.message, subject, slip.help, fix=fix, grounds=grounds)
    # A mistyped field leaves its `:type` without a partner, which is the same mistake.
    if not slips:
        yield from _stray_types(project, document)


def _accepted(project: Project, document: Document) -> Accepted | None:
    owner = document.owner
    symbol = definition_at(project, document.path, owner.qualname, owner.line) if owner else None
    return accepted_by(project, symbol) if isinstance(symbol, (PyClass, PyFunction)) else None


def _is_meant(project: Project, document: Document, slip: Slip) -> bool:
    """Whether the definition bears out that a field or section was meant."""
    if slip.text.text.rstrip(" :;").lower() in _own_titles(document.page.site):
        return False
    if slip.parameter is None:
        return slip.construct == "field" or (document.owner is not None and document.owner.kind != "module")
    accepted = _accepted(project, document)
    return accepted is not None and (slip.parameter in accepted.slots or slip.parameter in accepted.tolerated)


def _own_titles(site: Site | None) -> set[str]:
    """The titles that a site teaches napoleon, in lower case. Each stands alone, or first in a pair."""
    listed = site.settings.get("napoleon_custom_sections") if site else None
    entries = listed if isinstance(listed, (list, tuple)) else ()
    return {title.lower() for each in entries for title in strings(each)[:1]}


def _grounds(project: Project, document: Document, slip: Slip) -> Grounds:
    """The grounds of a slip. A form that the project has everywhere is its style, unless a known tool misreads it."""
    site = document.page.site
    if site and _is_rendered(project, document, site, slip):
        may_be_read = slip.is_layout or why_open(project, site, "docstrings")
        return CERTAIN.among(slip.form if may_be_read else None)
    doubt = None
    if slip.is_layout:
        doubt = "no page is known to render this section, and in the source it reads as meant"
    elif is_foreign_style(project, slip.construct):
        doubt = "no page is known to render it, and the project writes another style, so it may be copied or left over"
    elif site and has_api_entries(project, site) and not is_shown(project, document):
        doubt = "the project's reference leaves this docstring out, and in the source it reads as meant"
    elif site is None and has_docs_site(project):
        doubt = "the project's site shows no docstrings, and in the source it reads as meant"
    return CERTAIN.among(slip.form).doubted("context", doubt)


def _is_rendered(project: Project, document: Document, site: Site, slip: Slip) -> bool:
    """Whether a page shows the docstring, through a tool that would read the construct if it were sound."""
    if not is_shown(project, document):
        return False
    # doc-builder takes entries at any indent, and knows no underlines.
    if slip.is_layout and document.page.dialect == "doc-builder":
        return False
    if slip.construct == "field" or document.page.dialect not in ("rst", "myst"):
        return True
    return any(reader in name for name in site.extensions for reader in _READERS_OF_SECTIONS)


def _stray_types(project: Project, document: Document) -> Iterator[Problem]:
    """Each `:type name:` whose name neither another field nor the definition has. Sphinx drops it."""
    fields = [each for each in document.blocks if isinstance(each, Definition) and each.is_field and not each.parent]
    terms = [(each.term, each.term.text.replace("\\", "").replace("*", "").split()) for each in fields]
    typed = {words[1]: term for term, words in terms if len(words) == 2 and words[0] == "type"}
    described = {words[-1] for _, words in terms if len(words) > 1 and words[0] != "type"}
    described.update(each.name.text for each in document.fields)
    strays = [name for name in typed if name not in described and name.isidentifier()]
    accepted = _accepted(project, document) if strays else None
    for name in strays:
        if accepted is None or name in accepted.slots or name in accepted.tolerated:
            continue
        untyped = [each for each in accepted.slots if each in described and each not in typed]
        meant = untyped[0] if len(untyped) == 1 else nearest(name, untyped, cutoff=Likeness.FAINT)
        if meant is None and accepted.open_because:
            continue
        location = typed[name][-len(name) :].location()
        message = f"`:type {name}:` belongs to no parameter, so the type isn't shown"
        fix = Fix.unsafe(location, meant) if meant else None
        yield Problem(location, message, f"type {name}", did_you_mean(meant), fix=fix)
