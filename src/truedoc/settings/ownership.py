"""Whose configuration a block shows, where a name tells: that of its section, or of its file."""

from __future__ import annotations

import re

from truedoc.document.blocks import Directive
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import own_names
from truedoc.queries.project import Project
from truedoc.snippets.pieces import Piece
from truedoc.text.regex import regex

_FOREIGN_FILE = regex(
    r"(?:docker-)?compose\.ya?ml|mkdocs\.ya?ml|\.pre-commit-|\.gitlab-ci|\.github/|\.readthedocs|package\.json|"
    r"tsconfig|Cargo\.toml|daemon\.json|\.vscode|launch\.json|values\.yaml|Chart\.yaml|environment\.ya?ml"
)
_SETTINGS_FILE = regex(r"(?<![\w.-])\.?([\w-]+?)(?:[._-]config)?(?:(?:rc)?\.(?:toml|ini|cfg|conf|ya?ml|json)|rc)\b")
_LEAD_IN_REACH = 150


def is_own_section(project: Project, header: str) -> bool:
    """Whether an INI section is named after the project: `[shop]`, `[tool:shop]`, `[shop.till]`, `[shop:till]`."""
    name = re.split(r"[.: ]", re.sub(r"^tool[.:]", "", header))[0]
    return canonical_name(name) in own_names(project)


def is_foreign_file(project: Project, document: Document, piece: Piece) -> bool:
    """Whether the page says that the block is a well-known file of another tool."""
    return any(map(_FOREIGN_FILE.search, _captions(project, document, piece)))


def own_file(project: Project, document: Document, piece: Piece) -> str | None:
    """The file that the page says the block is, if that is named after the project: `shop.toml`, `.shoprc`."""
    for caption in _captions(project, document, piece):
        if named := list(_SETTINGS_FILE.finditer(caption)):
            is_own = all(canonical_name(each[1]) in own_names(project) for each in named)
            return named[0][0] if is_own else None
    return None


def _captions(project: Project, document: Document, piece: Piece) -> tuple[str, ...]:
    """The texts that may name a block's file, the surest first: its title or tab, a first comment, its lead-in."""
    if document.page.kind == "script":
        return (piece.file or document.path,)
    lead = outline(project, document).lead_in(piece.block)
    opening = piece.code.text.lstrip()[:100].partition("\n")[0]
    comment = opening if opening.startswith(("#", ";", "/")) else ""
    tab = piece.block.parent.argument if isinstance(piece.block.parent, Directive) else None
    return piece.file, tab.text if tab else "", comment, lead.text.text[-_LEAD_IN_REACH:] if lead else ""
