"""The Python files that a page shows by including them."""

from __future__ import annotations

from typing import NamedTuple

from truedoc.document.blocks import CodeBlock
from truedoc.document.claims import Include
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.packaging.packages import module_name
from truedoc.queries.project import Project
from truedoc.sites.includes import included_text
from truedoc.snippets.pieces import Piece
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import parse_text
from truedoc.text import Fragment
from truedoc.text.regex import regex

_EXAMPLE_FOLDER = regex(r"(?:^|/)(?:docs?(?:_src)?|examples?|samples?|snippets?|tutorials?|demos?)/")


class IncludedFile(NamedTuple):
    include: Include
    """The first that names it."""
    snippet: PythonSnippet
    """The whole file, because the part that is shown relies on the rest."""
    shown: list[tuple[int, int]]

    def shows(self, text: Fragment) -> bool:
        return any(start <= text.start < end for start, end in self.shown)


def included_files(project: Project, document: Document) -> list[IncludedFile]:
    """The Python files that a page includes, except the package's own source, which is no example."""
    files: dict[str, IncludedFile | None] = {}
    for include in document.includes:
        is_python = include.form != "toctree" and ".py" in include.target.text
        part = included_text(project, document, include) if is_python else None
        if not isinstance(part, Found) or not (path := part.value.source.path).endswith(".py"):
            continue
        if path not in files:
            is_example = _EXAMPLE_FOLDER.search(path) or not module_name(project, path)
            files[path] = _read(include, Fragment.of(part.value.source)) if is_example else None
        if file := files[path]:
            file.shown.extend((line.start, line.end) for line in part.value.lines() if line.text)
    return [each for each in files.values() if each]


def _read(include: Include, code: Fragment) -> IncludedFile | None:
    tree = parse_text(code.text)
    piece = Piece(code, "python", "block", CodeBlock(code, None, code, "python", "script"))
    return IncludedFile(include, PythonSnippet(piece, code, tree), []) if tree else None
