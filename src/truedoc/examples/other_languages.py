"""The examples that are written in another language of the project's own, and so go unread."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Document
from truedoc.queries.project import Project, stored_query
from truedoc.text.path_kinds import is_vendored

# Each language's labels, which are the suffixes of its files too.
_LABELS = {
    "C or C++": "c cc cpp c++ cu cuda",
    "Go": "go golang",
    "Java": "java",
    "JavaScript or TypeScript": "js jsx mjs javascript ts tsx typescript",
    "Julia": "jl julia",
    "Rust": "rs rust",
}
_LANGUAGES = {label: language for language, labels in _LABELS.items() for label in labels.split()}


def blocks_in_other_languages(project: Project, document: Document) -> Iterator[tuple[CodeBlock, str]]:
    """Each such block with its language's name."""
    for block in document.code_blocks:
        language = _LANGUAGES.get(block.language) if block.is_labelled else None
        if language and block.code.text.strip() and language in _languages_of_source(project):
            yield block, language


@stored_query
def _languages_of_source(project: Project) -> frozenset[str]:
    """The languages of the repository's files, apart from the scripts of its docs and what it has copied."""
    candidates = (path for path in project.files() if path.rpartition(".")[2] in _LANGUAGES)
    own = (path for path in candidates if not path.startswith(("doc/", "docs/")) and not is_vendored(path))
    return frozenset(_LANGUAGES[path.rpartition(".")[2]] for path in own)
