"""Cross-references: Sphinx roles, hand-written entries, mkdocstrings' autorefs and doc-builder's bracketed code."""

from __future__ import annotations

from truedoc.document.claims import ApiEntry, Reference
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Namespace
from truedoc.packaging.packages import module_name
from truedoc.python.entries import documented_packages, entry_target
from truedoc.python.inference import resolve
from truedoc.python.modules import is_own
from truedoc.python.survey import homes_of, own_module_files
from truedoc.python.symbols import Opaque, PyClass, PyModule
from truedoc.queries.project import Project, query
from truedoc.references.handwritten import entry_name, is_described_in, is_handwritten
from truedoc.references.meanings import (
    DOTTED,
    absolute,
    anywhere,
    best,
    docstring_scopes,
    example_names,
    holder_of,
    in_scopes,
    is_python_itself,
    unknown,
)
from truedoc.references.model import Form, Meaning, PythonReference
from truedoc.sites.anchors import page_anchors
from truedoc.sites.assembly import site_pages
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import Likeness, nearest
from truedoc.vocabulary.lookups import occurs, occurs_in_core, quoted_at

_PYTHON_ROLES = frozenset(
    {"attr", "class", "const", "data", "deco", "exc", "func", "meth", "mod", "obj", "type", "any"}
)
_AUTOREFS = frozenset({"mkdocstrings", "autorefs", "api-autonav"})
_TARGET = regex(rf"~?(?P<dot>\.?)~?@?(?P<name>{DOTTED})(?:\(.*\)|\[.*\])?")
_BY_HAND = Found(Opaque("only a hand-written entry describes it"))
_MOST_NAMESAKES = 20


def cross_reference(project: Project, document: Document, reference: Reference) -> PythonReference | None:
    form, match = _form(document, reference), _TARGET.fullmatch(reference.target.text)
    if form is None or match is None:
        return None
    name, meaning = match["name"], None
    if form == "role":
        meaning = _role(project, document, reference, name, bool(match["dot"]))
    elif form == "doc-builder":
        meaning = _bracketed(project, document, name)
    else:
        meaning = _autoref(project, document, name, bool(match["dot"]))
    return meaning and PythonReference(reference.target.group(match, "name"), form, reference.block, *meaning)


def _form(document: Document, reference: Reference) -> Form | None:
    site = document.page.site
    if reference.kind == "role":
        domain = site.settings.get("primary_domain", "py") if site else "py"
        is_python = domain == "py" or reference.role.startswith("py:")
        return "role" if is_python and reference.role.removeprefix("py:") in _PYTHON_ROLES else None
    if reference.kind == "api":
        return "doc-builder"
    return "autoref" if reference.kind == "label" and site and _AUTOREFS & site.extensions.keys() else None


def _role(project: Project, document: Document, reference: Reference, name: str, is_suffix: bool) -> Meaning | None:
    module, within = reference.module, reference.within
    scopes = [f"{module}.{within}" if module and within else "", within, module, *docstring_scopes(document)]
    scopes = [scope for scope in scopes if scope and is_own(project, scope)]
    is_own_name = is_own(project, name)
    meaning = best(filter(None, [absolute(project, name) if is_own_name else None, in_scopes(project, scopes, name)]))
    if meaning and isinstance(meaning.answer, Found):
        return meaning
    if reference.role == "any" and not (is_own_name and "." in name):
        return None  # It may be a label, a page or a term.
    if not is_own_name:
        meaning = _relative(project, document, reference, name, scopes=scopes, scoped=meaning, is_suffix=is_suffix)
    if meaning is None or not isinstance(meaning.answer, Missing):
        return meaning
    if is_handwritten(project, name) or is_handwritten(project, meaning.name):
        return Meaning(meaning.name, _BY_HAND)
    if reason := _why_left_unlinked(document, name, meaning):
        return unknown(meaning.name, reason)
    return _unless_described(project, meaning)


def _why_left_unlinked(document: Document, written: str, meaning: Meaning) -> str | None:
    """Why a role that leads nowhere is known to the project, or is there only for its looks."""
    site = document.page.site
    ignored = site.settings.get("nitpick_ignore") if site else None
    for pair in ignored if isinstance(ignored, (list, tuple, set)) else ():
        if isinstance(pair, (list, tuple)) and len(pair) == 2 and pair[1] in (written, meaning.name):
            return "`nitpick_ignore` lists it"
    return "it is the text of a link to another site" if f".. _{written}: http" in document.text.text else None


def _relative(
    project: Project,
    document: Document,
    reference: Reference,
    name: str,
    *,
    scopes: list[str],
    scoped: Meaning | None,
    is_suffix: bool,
) -> Meaning:
    """What a role means whose name starts with none of the project's packages.

    `scoped` is what the scopes gave for it. `is_suffix` says that it is written with a leading dot.
    """
    first, _, rest = name.partition(".")
    if not is_suffix and is_python_itself(first):
        return unknown(name, f"`{first}` is Python's own")
    if not is_suffix and scoped is None and first.islower() and (rest or reference.role.endswith("mod")):
        return absolute(project, name)
    modules = (absolute(project, ".".join([each, *name.split(".")[1:]])) for each in _modules_named(project, first))
    meaning = best(filter(None, [scoped, anywhere(project, name), *(modules if is_suffix else ())]))
    if meaning and isinstance(meaning.answer, Missing) and not is_suffix and (scoped is None or first.islower()):
        # Out of scope, the same name may be another project's.
        is_telling = not occurs_in_core(project, meaning.answer.name) or example_names(project, document).get(first)
        return meaning if is_telling else unknown(name, f"`{first}` may be another project's")
    return meaning or _nowhere(project, document, name, scopes, is_suffix)


def _nowhere(project: Project, document: Document, name: str, scopes: list[str], is_suffix: bool) -> Meaning:
    """What a name means whose first part is in no scope, and is defined by no module."""
    first = name.partition(".")[0]
    if occurs(project, first) or first in example_names(project, document) or first.startswith("__"):
        return unknown(name, f"`{first}` is not in scope, but may be a parameter, a member or another project's")
    misses = [absolute(project, f"{scope}.{name}") for scope in scopes[:2]]
    for miss in misses:
        if not isinstance(miss.answer, Missing):
            return miss
        if nearest(first, miss.answer.candidates, cutoff=Likeness.CLOSE):
            return miss
    # A docstring has a scope without asking for one, and may name a foreign class in short.
    if misses and (document.owner is None or is_suffix or first.islower()):
        return misses[0]
    if is_suffix and own_module_files(project):
        return Meaning(name, Namespace(open_to=None).lacks(first, f"no module or class of the project has `{first}`"))
    return unknown(name, f"`{first}` may be another project's")


@query
def _modules_by_last_name(project: Project) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in own_module_files(project):
        name = module_name(project, path) or ""
        found.setdefault(name.rpartition(".")[2], []).append(name)
    return found


def _modules_named(project: Project, last: str) -> list[str]:
    return _modules_by_last_name(project).get(last, [])[:_MOST_NAMESAKES]


def _unless_described(project: Project, meaning: Meaning) -> Meaning:
    """The meaning, turned into a hit where it misses an attribute that its class's docstrings describe."""
    holder = holder_of(project, meaning)
    if not (isinstance(meaning.answer, Missing) and isinstance(holder, PyClass)):
        return meaning
    is_described = is_described_in(project, holder.location.path, meaning.answer.name)
    return Meaning(meaning.name, _BY_HAND) if is_described else meaning


def _autoref(project: Project, document: Document, name: str, is_relative: bool) -> Meaning | None:
    site, owner = document.page.site, document.owner
    scopes = docstring_scopes(document)
    if is_relative or not is_own(project, name):
        own = [f"{owner.module}.{owner.qualname}"] if owner and owner.qualname and is_relative else []
        meaning = in_scopes(project, [*own, *scopes], name)
        if meaning and isinstance(meaning.answer, Found):
            return meaning
        return unknown(name, "it may be a heading, or another project's") if "." in name else None
    meaning = absolute(project, name)
    pages = site_pages(project, site) if site and isinstance(meaning.answer, Missing) else ()
    if any(name in page_anchors(project, path, False).ids for path in pages):
        return Meaning(name, _BY_HAND)
    return _unless_described(project, meaning)


def _bracketed(project: Project, document: Document, name: str) -> Meaning:
    first, roots = name.partition(".")[0], documented_packages(project)
    if is_own(project, name):
        return absolute(project, name)
    rooted = in_scopes(project, roots, name)
    meaning = best(filter(None, [rooted, in_scopes(project, docstring_scopes(document), name)]))
    if rooted and meaning and (first[0].isupper() or not is_python_itself(first)):
        return _unless_described(project, meaning)
    meaning = meaning or anywhere(project, name)
    if meaning and (not isinstance(meaning.answer, Missing) or not occurs_in_core(project, meaning.answer.name)):
        return meaning
    if roots and not is_python_itself(first) and not occurs(project, first):
        miss = absolute(project, f"{roots[0]}.{name}")
        if isinstance(miss.answer, Missing) and nearest(first, miss.answer.candidates, cutoff=Likeness.SLIP):
            return miss
    return unknown(name, f"`{first}` may be another library's")


def handwritten_entry(project: Project, document: Document, entry: ApiEntry) -> PythonReference:
    name, answer = entry_target(project, document, entry)
    if isinstance(answer, Missing) and (reason := _why_by_hand(project, entry, Meaning(name, answer), answer)):
        answer = unknown(name, reason).answer
    return PythonReference(entry.target, "entry", entry.block, name, answer)


def _why_by_hand(project: Project, entry: ApiEntry, meaning: Meaning, missing: Missing) -> str | None:
    """Why a hand-written entry may be right though the code has no such object, as is often why it was written."""
    if entry.kind == "module":
        return "a module directive may only give a name to a group of entries"
    if (canonical := entry.options.get("canonical")) and not isinstance(resolve(project, canonical), Missing):
        return "the entry says where the code defines it"
    if not meaning.name.endswith(f".{missing.name}"):
        return f"it belongs to `{missing.name}`, which the code doesn't define"
    if entry.within and not isinstance(resolve(project, entry_name(entry).rpartition(".")[0]), Found):
        return "it belongs to a class that the code doesn't define"
    return _why_interface(project, entry, holder_of(project, meaning), missing)


def _why_interface(
    project: Project, entry: ApiEntry, holder: PyModule | PyClass | None, missing: Missing
) -> str | None:
    """Why an entry whose last name is missing may describe an interface, or something that is defined elsewhere."""
    if entry.kind.endswith(("method", "attribute", "property")) and not isinstance(holder, PyClass):
        return "a member without a class describes an interface"
    if entry.kind in ("class", "exception", "function") and (homes := homes_of(project, missing.name)):
        if entry.kind == "class" and any(home.startswith(f"{entry.module}.") for home, _ in homes):
            return "a class that users only receive is often filed under the package that holds its module"
        return None if entry.module and not isinstance(holder, PyClass) else "the code defines it elsewhere"
    if quoted_at(project, missing.name) or (occurs(project, missing.name) and entry.kind != "function"):
        return "it may describe a hook, a setting or an interface"
    if entry.kind == "class" and not any(is_typo(missing.name, each) for each in missing.candidates):
        return "it may describe an interface"
    return "a variable or function may be given any attribute" if holder is None else None
