"""What a hand-written Python directive names, and when it may rightly name what the code lacks."""

from __future__ import annotations

from truedoc.document.blocks import Block, Paragraph
from truedoc.document.claims import ApiEntry
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.python.classes import flavour
from truedoc.python.entries import entry_target
from truedoc.python.inference import resolve, resolve_in
from truedoc.python.names import module_names
from truedoc.python.survey import homes_of
from truedoc.python.symbols import External, PyClass, PyModule
from truedoc.queries.project import Project, query
from truedoc.references.callbacks import why_a_callback
from truedoc.references.handwritten import entry_name
from truedoc.references.meanings import (
    absolute,
    holder_of,
)
from truedoc.references.model import Meaning, PythonReference
from truedoc.text.deprecation import hints_in_entry
from truedoc.text.spelling import is_typo
from truedoc.vocabulary.lookups import occurs, quoted_at

_VALUES = ("attribute", "data")


def handwritten_entry(project: Project, document: Document, entry: ApiEntry) -> PythonReference:
    """The reference that a Python directive makes by naming its object."""
    name, answer = _nested_meaning(project, document, entry) or entry_target(project, document, entry)
    reference = PythonReference(entry.target, "entry", entry.block, name, answer)
    if not isinstance(answer, Missing):
        return reference
    if home := _member_filed_under_module(project, document, entry, Meaning(name, answer)):
        return reference._replace(home=home)
    reason = _why_kept_as_anchor(document, entry) or _why_by_hand(project, entry, Meaning(name, answer), answer)
    reason = reason or (None if answer.slip() else why_a_callback(project, document, entry))
    return reference._replace(answer=Unknown(reason)) if reason else reference


def _why_kept_as_anchor(document: Document, entry: ApiEntry) -> str | None:
    """Why a module directive that has no entries may stay for old links: a paragraph says what became of the module."""
    name = entry.target.text
    if entry.kind != "module" or any(each.module == name and each.kind != "module" for each in document.api_entries):
        return None
    paragraphs = (each.text.text for each in document.blocks if isinstance(each, Paragraph))
    is_explained = any(name.rpartition(".")[2] in text and any(hints_in_entry(text)) for text in paragraphs)
    return "the page says that the module is gone" if is_explained else None


@query
def _entries_by_block(project: Project, document: Document) -> dict[Block, ApiEntry]:
    return {each.block: each for each in reversed(document.api_entries) if each.block}


def _class_around(project: Project, document: Document, entry: ApiEntry) -> tuple[str, PyClass] | None:
    """The class that the directive around an entry names, whichever kind of directive that is."""
    parent = entry.block.parent if entry.block else None
    outer = _entries_by_block(project, document).get(parent) if parent else None
    name, answer = entry_target(project, document, outer) if outer else ("", None)
    return (name, answer.value) if isinstance(answer, Found) and isinstance(answer.value, PyClass) else None


def _nested_meaning(project: Project, document: Document, entry: ApiEntry) -> Meaning | None:
    """What a bare name means inside a `data` entry for a class. Sphinx doesn't make it a member, but readers do."""
    if entry.within or "." in entry.target.text or isinstance(entry_target(project, document, entry).answer, Found):
        return None
    around = _class_around(project, document, entry)
    return absolute(project, f"{around[0]}.{entry.target.text}") if around else None


def _member_filed_under_module(project: Project, document: Document, entry: ApiEntry, meaning: Meaning) -> str | None:
    """The class's member that an entry wrongly files under the module: `shop.Size.LARGE` for `shop.LARGE`."""
    module, last = holder_of(project, meaning), meaning.name.rpartition(".")[2]
    if not isinstance(module, PyModule) or meaning.name != f"{module.name}.{last}" or entry.kind not in _VALUES:
        return None
    around = _class_around(project, document, entry)
    if around and isinstance(resolve_in(project, around[1], last), Found):
        return f"{around[0]}.{last}"
    # A bare attribute after a class is often meant as its member, and only lacks the indentation.
    if "." not in entry.target.text and entry.kind != "data":
        return None
    for name in module_names(project, module):
        answer = resolve_in(project, module, name) if name[:1].isupper() and not name.isupper() else None
        cls = answer.value if isinstance(answer, Found) else None
        # `@global_enum` does give the members to the module.
        if isinstance(cls, PyClass) and last in cls.facts.members and _is_plain_enum(project, cls):
            return f"{module.name}.{name}.{last}"
    return None


def _is_plain_enum(project: Project, cls: PyClass) -> bool:
    return flavour(project, cls) == "enum" and all(each.callee.endswith("unique") for each in cls.facts.decorators)


def _why_by_hand(project: Project, entry: ApiEntry, meaning: Meaning, missing: Missing) -> str | None:
    """Why a hand-written entry may be right though the code has no such object, as is often why it was written."""
    if entry.kind == "module":
        served = resolve(project, meaning.name)
        is_alias = isinstance(served, Found) and isinstance(served.value, (PyModule, PyClass, External))
        return "the package has it as an attribute" if is_alias else None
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
    if isinstance(holder, PyClass) and entry.kind in _VALUES and _is_plain_enum(project, holder):
        return None
    if quoted_at(project, missing.name) or (occurs(project, missing.name) and entry.kind != "function"):
        return "it may describe a hook, a setting or an interface"
    if entry.kind == "class" and not any(is_typo(missing.name, each) for each in missing.candidates):
        return "it may describe an interface"
    return "a variable or function may be given any attribute" if holder is None else None
