"""What else than a Python object a dotted name in prose may be: a file, a key, a logger, or the reader's own module."""

from __future__ import annotations

import re

from truedoc.discovery.file_names import paths_ending
from truedoc.document.model import Document
from truedoc.evidence.lookup import Missing
from truedoc.packaging.own import distributions
from truedoc.python.symbols import PyClass, PyModule
from truedoc.queries.project import Project
from truedoc.references.handwritten import is_described_in
from truedoc.references.model import PythonReference
from truedoc.text.regex import regex
from truedoc.text.spelling import is_inflection
from truedoc.vocabulary.lookups import instantiated_in, quoted_at, spelled_out_in

_CAMEL_CASE = regex(r"[a-z]+[A-Z][A-Za-z\d]*")
_PYTHON_LABELS = ("py", "ipython", "default", "doctest")


def other_reading(
    project: Project,
    document: Document,
    reference: PythonReference,
    missing: Missing,
    holder: PyModule | PyClass | None,
) -> str | None:
    """Why the name may be something else than a member of `holder`, as the repository or the page shows."""
    bent = next((each for each in missing.candidates if is_inflection(missing.name, each)), None)
    if bent and reference.may_bend(missing.name):
        return f"the sentence may bend `{bent}`"
    if isinstance(holder, PyClass):
        is_optional = is_described_in(project, holder.location.path, missing.name) or quoted_at(project, missing.name)
        return "it may be an attribute that users set" if is_optional and not reference.is_called else None
    parts = reference.text.text.split(".")
    start = ".".join(parts[: parts.index(missing.name, 1) + 1] if missing.name in parts[1:] else parts)
    is_like_a_member = start.count(".") == 1 and reference.text.text.islower() and not missing.slip()
    if is_like_a_member and (path := instantiated_in(project, parts[0])):
        return f"`{parts[0]}` may be a variable, as it is in `{path}`"
    reading = _in_the_repository(project, start) or _on_the_page(document, reference, start)
    return reading or _in_another_language(missing)


def _in_the_repository(project: Project, name: str) -> str | None:
    groups = (entry.group for each in distributions(project) for entry in each.entry_points)
    if any(f"{group}.".startswith(f"{name}.") for group in groups):
        return "it is a group of entry points"
    if paths_ending(project, name):
        return "a file has that name"
    path = spelled_out_in(project, name)
    return f"`{path}` has it as a string, so it may be a file, a key or a logger" if path else None


def _on_the_page(document: Document, reference: PythonReference, name: str) -> str | None:
    word, last = re.escape(name), reference.text.text.rpartition(".")[2]
    as_path, page = name.replace(".", "/"), document.text.text
    # These patterns have no literal start by which to skip through a long page, so a plain search comes first.
    if as_path in page and re.search(rf"(?<![\w-]){re.escape(as_path)}(?:/|\.py)", page):
        return "the page gives its file too, so the reader may be the one to write it"
    as_data = rf"""["'\[]{word}\b"""
    as_key = rf"""\b{re.escape(last)}["']? ?[:=]"""
    for block in document.code_blocks:
        code, is_python = block.code.text, block.language.startswith(_PYTHON_LABELS)
        if name in code and (re.search(as_data, code) or (block.language and not is_python)):
            return "an example on the page has it as data, so it may be a file, a key or a logger"
        if not reference.looks_like_python and last in code and re.search(as_key, code):
            return "an example on the page has such a key"
    return None


def _in_another_language(missing: Missing) -> str | None:
    if not _CAMEL_CASE.fullmatch(missing.name):
        return None
    folded = missing.name.lower()
    if any(_CAMEL_CASE.fullmatch(each) or each.replace("_", "").lower() == folded for each in missing.candidates):
        return None
    return "it is spelled like a name in JavaScript or a setting, and like nothing in the module"
