"""What a page's examples take from packages whose source we don't have."""

from __future__ import annotations

import keyword
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Unknown
from truedoc.examples.page import example_uses
from truedoc.python.symbols import External
from truedoc.queries.project import Project
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text import Location
from truedoc.text.obstacles import package_in
from truedoc.text.regex import regex

_NAME = regex(r"[^\W\d]\w*")
_CLASS = regex(r"\bclass \w+\(([^()]{0,500})\):.*(?:\n(?:[ \t].*)?(?!.))*+")
_REST_OF_AN_IMPORT = regex(r"[^\n(#]{0,500}(?:\([^()]{0,5000})?")


def uses_of_unread_packages(project: Project, document: Document) -> Iterator[Location]:
    """Each word in the page's blocks that names such a package, or something that was taken from one.

    A class that derives from it is a use as a whole.
    """
    names: set[str] = set()
    for use in example_uses(project, document).names:
        match use.answer:
            case Found(External(name)) if _is_unread(name.partition(".")[0]):
                names.add(use.name)
            case Unknown(reason) if use.kind == "module" and _is_unread(package_in(reason)):
                statement = _REST_OF_AN_IMPORT.match(use.text.source.text, use.text.start)
                names.update(_NAME.findall(statement[0] if statement else use.name))
    names.difference_update(keyword.kwlist)
    for block in document.code_blocks if names else ():
        yield from (block.code.location(*word.span()) for word in _NAME.finditer(block.code.text) if word[0] in names)
        classes = (each for each in _CLASS.finditer(block.code.text) if names.intersection(_NAME.findall(each[1])))
        yield from (block.code.location(*each.span()) for each in classes)


def _is_unread(package: str | None) -> bool:
    return package is not None and package not in STANDARD_MODULES
