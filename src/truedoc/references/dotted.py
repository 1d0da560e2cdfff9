"""Finds dotted names in inline code and plain text. `readings` says what else than Python each may be."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.document.blocks import Block, Heading, Paragraph
from truedoc.document.claims import Code
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.python.instances import instance_named_like
from truedoc.python.modules import is_own, own_names_pattern
from truedoc.python.namesakes import has_foreign_namesake
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyModule
from truedoc.queries.project import Project, query
from truedoc.references.handwritten import is_handwritten
from truedoc.references.meanings import (
    DOTTED,
    absolute,
    anywhere,
    docstring_scopes,
    example_names,
    holder_of,
    in_scopes,
    is_in_subclass,
    is_python_itself,
    unknown,
)
from truedoc.references.model import Form, Meaning, PythonReference
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import occurs_in_core

_LONGEST_LEAD = 300
_CODE = regex(rf"(?:(?:await|class|def|with|async with|raise) )?(?P<at>@?)(?P<name>{DOTTED})(?P<call>\(.*)?", re.DOTALL)
FILE_OR_HOST = regex(
    r"\.(?:pyi?|pyx|pth?|sh|bat|exe|so|dll|md|rst|txt|jsonl?|ya?ml|toml|ini|cfg|conf|env|lock|log|csv|db|sqlite3?|ipynb"
    r"|html?|xml|css|[jt]sx?|go|rs|c|cc|cpp|cu|h|zip|tar|t?gz|whl|egg|png|jpe?g|svg|gif|pdf|pid|sock|service|spec"
    r"|proto|sql|wasm|[cm]js|vue|nix|dmg|msi|deb|rpm|apk|jar|pyd|pyz|pxd|dylib|h5|hdf5|onnx|parquet|np[yz]|tsv|dat|ico|tex"
    r"|bib|inv|lua|rb|php|el|vim|zsh|bash|fish|ps1|plist|desktop|xsd|xz|bz2|hpp|tmpl|j2|scss|de|uk|eu|fr|cn|jp|edu|gov"
    r"|bin|pkl|git|pot?|mo|pem|crt|key|wsgi|com|org|net|io|ai|dev|app|local|internal|example|readthedocs)(?:\.|$)"
)


def in_code(project: Project, document: Document, code: Code) -> PythonReference | None:
    """The reference that inline code makes, if it is a dotted name that may be the project's."""
    text = code.text.text
    if "." not in text or code.role in ("file", "command", "program") or not (match := _CODE.fullmatch(text)):
        return None
    if "." not in match["name"]:
        return None
    written = code.text.group(match, "name")
    return _reference(project, document, written, "code", code.block, bool(match["at"] or match["call"]))


@query
def _own_name_pattern(project: Project) -> re.Pattern[str]:
    return re.compile(rf"{own_names_pattern(project)}\.{DOTTED}(?![-/\\*{{<]|\.[*{{<])")


def in_text(project: Project, document: Document) -> Iterator[PythonReference]:
    """The fully dotted names of the project's own in a page's headings and a docstring's prose."""
    pattern = _own_name_pattern(project)
    if document.owner and not pattern.search(document.text.text):
        return
    for block in document.blocks if document.owner else document.headings:
        text = _running_text(block)
        if text is None:
            continue
        for match in pattern.finditer(text.text):
            written = text.group(match)
            if not _is_bare_word(match) or _is_inside_claim(document, written):
                continue
            is_called = match.string.startswith("(", match.end())
            if reference := _reference(project, document, written, "text", block, is_called):
                yield reference


def _is_bare_word(match: re.Match[str]) -> bool:
    """Whether it follows a blank or an opening bracket, and stands in no backticks."""
    before = match.string[max(0, match.start() - _LONGEST_LEAD) : match.start()]
    return before.count("`") % 2 == 0 and not re.search(r"[^\s(]$", before)


def _running_text(block: Block) -> Fragment | None:
    if isinstance(block, Heading):
        return block.title
    return block.text if isinstance(block, Paragraph) else None


def _is_inside_claim(document: Document, text: Fragment) -> bool:
    claims = (*(each.text for each in document.inline_code), *(each.target for each in document.references))
    return any(each.start <= text.start < each.end for each in claims)


def _reference(
    project: Project, document: Document, written: Fragment, form: Form, block: Block | None, is_called: bool
) -> PythonReference | None:
    meaning = _meaning(project, document, written.text)
    if meaning is None:
        return None
    if not isinstance(meaning.answer, Found) and not is_called and FILE_OR_HOST.search(written.text):
        return None
    if isinstance(meaning.answer, Missing):
        reason = _why_not_missing(project, document, written, meaning, meaning.answer)
        meaning = unknown(meaning.name, reason) if reason else meaning
    return PythonReference(written, form, block, *meaning)


def _meaning(project: Project, document: Document, name: str) -> Meaning | None:
    first, _, rest = name.partition(".")
    if is_own(project, name):
        return absolute(project, name)
    bound = example_names(project, document) if document.code_blocks else {}
    if first in bound:
        return absolute(project, f"{bound[first]}.{rest}") if bound[first] else None
    if not first[0].isupper() or first.isupper() or is_python_itself(first):
        return None
    if scoped := in_scopes(project, docstring_scopes(document)[:2], name):
        return scoped
    meaning = anywhere(project, name)
    if meaning and isinstance(meaning.answer, Missing) and not _is_evidently_ours(project, first, meaning.answer):
        return unknown(name, f"`{first}` may be another project's, or the reader's own")
    return meaning


def _is_evidently_ours(project: Project, cls: str, missing: Missing) -> bool:
    """Whether the class that lacks a member is the project's, and not another library's `Client` or `Config`."""
    if has_foreign_namesake(project, cls):
        return False
    # Libraries that copy each other's classes often differ only in how they join words: `sortby`, `sort_by`.
    if slip := missing.slip():
        return slip.replace("_", "") != missing.name.replace("_", "")
    homes = homes_of(project, cls)
    is_exported = len(homes) == 1 and isinstance(homes[0][1], PyClass) and homes[0][0].count(".") == 1
    return is_exported and not occurs_in_core(project, missing.name)


def _why_not_missing(
    project: Project, document: Document, written: Fragment, meaning: Meaning, missing: Missing
) -> str | None:
    """Why a dotted name may be right although the lookup missed: it may be a member of something else."""
    holder = holder_of(project, meaning)
    if holder is None:
        return "a variable or function may be given any attribute"
    if missing.name.endswith("_") and not missing.name.endswith("__"):
        return f"`{missing.name}` is probably the start of several names"
    if is_handwritten(project, meaning.name):
        return "a hand-written entry describes it"
    if isinstance(holder, PyClass):
        is_inherited = is_in_subclass(project, holder, missing.name)
        return f"a subclass of `{holder.qualname}` has `{missing.name}`" if is_inherited else None
    first, second, *_ = written.text.split(".")
    if second == missing.name and _is_variable(project, document, first, holder, missing.name):
        return f"`{first}` may be a variable here"
    if second == missing.name and not is_own(project, first) and has_foreign_namesake(project, first):
        return f"`{first}` is also the name of another library's module"
    return None


def _is_variable(project: Project, document: Document, name: str, module: PyModule, member: str) -> bool:
    """Whether a module's name may be a variable here, as in `shop.open()` after `shop = Shop()`."""
    if module.name != name:
        return False
    if name in example_names(project, document) or any(each.name.text == name for each in document.fields):
        return True
    return instance_named_like(project, module, member) is not None
