"""The files that users copy, but that only a vanished word can show to be wrong, since no other rule reads them."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.changes.vanishing.difference import difference
from truedoc.changes.vanishing.uses import lost_words_in
from truedoc.config.patterns import matches, verdict
from truedoc.discovery.scripts import is_bulk, is_no_example
from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Document
from truedoc.document.page import Page
from truedoc.markup.builder import DocumentBuilder
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.text import Fragment
from truedoc.text.path_kinds import recipe_folder
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_LABELS = {
    **dict.fromkeys(("makefile", "dockerfile", "justfile", "env"), "shell"),
    **dict.fromkeys(("ini", "cfg", "conf"), "ini"),
    "toml": "toml",
    "json": "json",
}
"""How a file is read, by its last suffix or its whole name."""
_SAMPLE = regex(r"(?:^|(?<=\.))(?:example|sample)\.|\.(?:example|sample)$")
_OTHER_TOOLS = regex(r"(?:^|[-.])lock\.|^(?:package|tsconfig|pyproject|setup|tox)\.")


def recipes_with_lost_words(project: Project) -> Iterator[Document]:
    """The settings files, Makefiles and Dockerfiles among the examples, and samples such as `.env.example`."""
    for path in project.files() if difference(project).lost else ():
        label = _label_of(project, path)
        if label is None or is_bulk(project, path) or not lost_words_in(project, project.read(path).text):
            continue
        text = Fragment.of(project.read(path))
        builder = DocumentBuilder(Page(path, "script", "plain"))
        builder.add(CodeBlock(text, None, text, label, "script"))
        yield builder.build(text)


def _label_of(project: Project, path: str) -> str | None:
    """The language of a recipe. None for any other file."""
    folder, name = posixpath.split(path.lower())
    label = _LABELS.get(_SAMPLE.sub("", name).rpartition(".")[2])
    if label is None or _OTHER_TOOLS.search(name) or matches(project.config.exclude, path):
        return None
    if (stated := verdict(project.config.example_scripts, path)) is not None:
        return label if stated else None
    is_shipped = any(each.path and is_within(path, each.path) for each in packages(project))
    is_offered = _SAMPLE.search(name) or (recipe_folder(path) and not is_shipped)
    # A sample may well be a dotfile, as the settings of other tools are.
    return label if is_offered and not is_no_example(project, posixpath.join(folder, name.lstrip("."))) else None
