"""Dotted names in inline code and plain text. Much that looks like one is a file, a key, a logger or a variable."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from truedoc.document.blocks import Block, Heading, Paragraph
from truedoc.document.claims import Code
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.evidence.lookup import Found, Missing
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import packages
from truedoc.python.inference import resolve_in
from truedoc.python.modules import is_own
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project, query, stored_query
from truedoc.references.handwritten import is_described_in, is_handwritten
from truedoc.references.meanings import (
    DOTTED,
    absolute,
    anywhere,
    docstring_scopes,
    example_names,
    holder_of,
    in_scopes,
    is_in_subclass,
    is_placeholder,
    is_python_itself,
    unknown,
)
from truedoc.references.model import Form, Meaning, PythonReference
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.vocabulary.lookups import matches_in_core, occurs_in_core, quoted_at

_CODE = regex(rf"(?:(?:await|class|def|with|async with|raise) )?(?P<at>@?)(?P<name>{DOTTED})(?P<call>\(.*)?", re.DOTALL)
_FILE_OR_HOST = regex(
    r"\.(?:pyi?|pyx|pth?|sh|bat|exe|so|dll|md|rst|txt|jsonl?|ya?ml|toml|ini|cfg|conf|env|lock|log|csv|db|sqlite3?|ipynb"
    r"|html?|xml|css|[jt]sx?|go|rs|c|cc|cpp|cu|h|zip|tar|t?gz|whl|egg|png|jpe?g|svg|gif|pdf|pid|sock|service|spec"
    r"|proto|sql|wasm|[cm]js|vue|nix|dmg|msi|deb|rpm|apk|jar|pyd|pyz|pxd|dylib|h5|hdf5|onnx|parquet|np[yz]|tsv|dat|ico|tex"
    r"|bib|inv|lua|rb|php|el|vim|zsh|bash|fish|ps1|plist|desktop|xsd|xz|bz2|hpp|tmpl|j2|scss|de|uk|eu|fr|cn|jp|edu|gov"
    r"|bin|pkl|git|pot?|mo|pem|crt|key|wsgi|com|org|net|io|ai|dev|app|local|internal|example|readthedocs)(?:\.|$)"
)
_NAMED_KIND = regex(
    r"(?i)(?:logger|metric|counter|span|topic|channel|permission|entry[- ]point|javascript|js)s?\W{0,4}\0"
    r"|\0\W{0,4}(?:logger|metric|counter|span|topic|channel|permission|entry[- ]point group)s?\b"
)
_CAMEL_CASE = regex(r"[a-z]+[A-Z][A-Za-z\d]*")
_NOT_ENGLISH = regex(r"[^\W\x00-\x7f]")
_OTHER_NAMESPACE = regex(
    r"\b(?:logg(?:er|ing)s?|log|metrics?|counters?|gauges?|histograms?|keys?|settings?|options?|config\w*|propert\w+"
    r"|entry[- _]?points?|groups?|namespaces?|events?|spans?|topics?|queues?|channels?|labels?|tags?|tables?|sections?"
    r"|fields?|columns?|permissions?|scopes?|files?|folders?|director\w+|hosts?|domains?|flags?|headers?|set|sets"
    r"|plugins?|extensions?|operators?|ops?|ids?|identifiers?|prefix\w*|overrid\w+|variables?|yaml|toml|null)\b",
    re.IGNORECASE,
)


def in_code(project: Project, document: Document, code: Code) -> PythonReference | None:
    text = code.text.text
    if "." not in text or code.role in ("file", "command", "program") or not (match := _CODE.fullmatch(text)):
        return None
    if "." not in match["name"]:
        return None
    written = code.text.group(match, "name")
    return _reference(project, document, written, "code", code.block, bool(match["at"] or match["call"]))


@query
def _own_name_pattern(project: Project) -> re.Pattern[str] | None:
    names = "|".join(sorted({re.escape(package.name) for package in packages(project)}))
    return re.compile(rf"(?:{names})\.{DOTTED}(?![-/\\*{{<]|\.[*{{<])") if names else None


def in_text(project: Project, document: Document) -> Iterator[PythonReference]:
    """The fully dotted names of the project's own in a page's headings and a docstring's prose."""
    pattern = _own_name_pattern(project)
    if pattern is None or (document.owner and not pattern.search(document.text.text)):
        return
    for block in document.blocks if document.owner else document.headings:
        text = _running_text(block)
        for match in pattern.finditer(text.text) if text else ():
            before = match.string[max(0, match.start() - 300) : match.start()]
            is_marked_up = before.count("`") % 2 or before.endswith("``") or re.search(r"[^\s(]$", before)
            if text and not is_marked_up and not _is_inside_claim(document, written := text.group(match)):
                is_called = match.string.startswith("(", match.end())
                if reference := _reference(project, document, written, "text", block, is_called):
                    yield reference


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
    if not isinstance(meaning.answer, Found) and not is_called and _FILE_OR_HOST.search(written.text):
        return None
    if isinstance(meaning.answer, Missing):
        reason = _why_not_python(project, document, written, meaning, meaning.answer, is_called)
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
    if any(is_typo(missing.name, each) for each in missing.candidates):
        return True
    homes = homes_of(project, cls)
    is_exported = len(homes) == 1 and isinstance(homes[0][1], PyClass) and homes[0][0].count(".") == 1
    return is_exported and not occurs_in_core(project, missing.name)


def _why_not_python(
    project: Project, document: Document, written: Fragment, meaning: Meaning, missing: Missing, is_called: bool
) -> str | None:
    """Why a dotted name that the code lacks may still be right."""
    holder = holder_of(project, meaning)
    if holder is None:
        return "a variable or function may be given any attribute"
    if is_placeholder(missing.name) or missing.name.endswith("_"):
        return f"`{missing.name}` is probably a placeholder"
    if is_handwritten(project, meaning.name):
        return "a hand-written entry describes it"
    if isinstance(holder, PyClass):
        return _why_class_may_have(project, holder, missing.name, is_called)
    first = written.text.partition(".")[0]
    if holder.name == first and _is_instance(project, document, first, missing.name):
        return f"`{first}` may be a variable here"
    if reason := _why_evidently_other(project, written, missing, is_called):
        return reason
    if is_called or _looks_like_python(project, written.text, missing):
        return None
    return _why_possibly_key(project, document, written, missing)


def _why_class_may_have(project: Project, cls: PyClass, attribute: str, is_called: bool) -> str | None:
    if is_in_subclass(project, cls, attribute):
        return f"a subclass of `{cls.qualname}` has `{attribute}`"
    is_optional = is_described_in(project, cls.location.path, attribute) or quoted_at(project, attribute)
    return "it may be an attribute that users set" if is_optional and not is_called else None


def _why_evidently_other(project: Project, written: Fragment, missing: Missing, is_called: bool) -> str | None:
    """What shows that the name is of another namespace, however much it resembles one of the module's."""
    name = written.text
    if is_own(project, name) and _is_string(project, name) and not any(part[0].isupper() for part in name.split(".")):
        return "the project uses it as a string: a key, a logger or an entry point"
    if not is_called and _NAMED_KIND.search(sentence_around(written).replace(name, "\0")):
        return "the text calls it a logger, a metric or the like"
    if _is_of_another_language(missing):
        return "it is spelled like a name in JavaScript or a setting, and like nothing in the module"
    return None


def _looks_like_python(project: Project, name: str, missing: Missing) -> bool:
    """Whether it names a class, something that another module defines, or nearly something of this module's."""
    return (
        any(part[0].isupper() for part in name.split(".")[1:])
        or bool(homes_of(project, missing.name))
        or any(is_typo(missing.name, each) for each in missing.candidates)
    )


def _why_possibly_key(project: Project, document: Document, written: Fragment, missing: Missing) -> str | None:
    """What suggests that a name with no mark of Python on it is a key or the like."""
    around = _surroundings(document, written)
    if _is_data_key(document, written.text) or _OTHER_NAMESPACE.search(around) or _NOT_ENGLISH.search(around):
        return "it may be a key, a logger or some other dotted name"
    return "the code has it as a string, so it may be a key" if quoted_at(project, missing.name) else None


def _is_of_another_language(missing: Missing) -> bool:
    if not _CAMEL_CASE.fullmatch(missing.name):
        return False
    folded = missing.name.lower()
    return not any(
        _CAMEL_CASE.fullmatch(each) or each.replace("_", "").lower() == folded for each in missing.candidates
    )


def _surroundings(document: Document, written: Fragment) -> str:
    before = bisect_right(document.headings, written.start, key=lambda each: each.text.start)
    heading = document.headings[before - 1].plain if before else ""
    header = next((each.header for each in document.tables if each.text.start <= written.start < each.text.end), ())
    around = [sentence_around(written), heading, *(cell.text for cell in header)]
    return " ".join(around).replace(written.text, "")


def _is_instance(project: Project, document: Document, package: str, attribute: str) -> bool:
    """Whether the package's name may be a variable here, as in `shop.open()` after `shop = Shop()`."""
    if package in example_names(project, document) or any(each.name.text == package for each in document.fields):
        return True
    classes = homes_of(project, package.title().replace("_", "")) + homes_of(project, package.upper())
    return any(not isinstance(resolve_in(project, cls, attribute), Missing) for _, cls in classes)


def _is_data_key(document: Document, name: str) -> bool:
    last = name.rpartition(".")[2]
    if not any(last in block.code.text for block in document.code_blocks):
        return False
    key = re.compile(rf"""["'\[]{re.escape(name)}\b|\b{re.escape(last)}["']? ?[:=]""")
    return any(key.search(block.code.text) for block in document.code_blocks)


@stored_query
def _is_string(project: Project, name: str) -> bool:
    """Whether the source or the packaging has this dotted name opening a string, or as a path into an object."""
    if any(entry.group == name for each in distributions(project) for entry in each.entry_points):
        return True
    last = name.rpartition(".")[2]
    pattern = rf"""{re.escape(last)}(?<=["'.]{re.escape(name)})"""
    return next(matches_in_core(project, last, pattern), None) is not None
