"""Where a revision's docs make an input public."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.changes.command_pages import option_documented_at
from truedoc.changes.inputs import Input
from truedoc.changes.keys import declared_key
from truedoc.changes.pages import documents_with
from truedoc.changes.surface import definition_documented_at
from truedoc.changes.vanishing.mentions import mentions_of
from truedoc.context.doubts import why_not_asserted
from truedoc.document.model import Document
from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project
from truedoc.settings.environment import variables_named
from truedoc.settings.uses import Use, setting_uses
from truedoc.text import Location
from truedoc.text.spelling import is_compound


def documented_at(project: Project, declared: Input) -> Location | None:
    """Where the docs make an input public, or None where they don't. A parameter is public with its function."""
    if declared.name.startswith("_"):
        return None
    match declared.kind:
        case "parameter":
            return definition_documented_at(project, declared.owner)
        case "option" if declared.command:
            return option_documented_at(project, *declared.command, declared.names)
        case "config key":
            return _of_key(project, declared)
    return variable_documented_at(project, declared.name) if declared.kind == "environment variable" else None


def docstrings_of(project: Project, parameter: Input) -> Iterator[Document]:
    """The docstrings that may describe a parameter: its function's, or its class's, constructor's and field's."""
    owners = (parameter.owner, f"{parameter.owner}.__init__", f"{parameter.owner}.{parameter.name}")
    for document in readable_documents(project, parameter.location.path):
        if document.owner and f"{document.owner.module}.{document.owner.qualname}" in owners:
            yield document


def _of_key(project: Project, declared: Input) -> Location | None:
    spellings = (declared.name, declared.name.replace("_", "-"))
    for document in documents_with(project, spellings):
        for use in setting_uses(project, document):
            if use.setting.name in spellings and _may_mean(project, use, declared):
                return use.setting.text.location()
    return None


def _may_mean(project: Project, use: Use, declared: Input) -> bool:
    if use.keys:
        return any(key.location.path == declared.location.path for key in use.keys)
    return bool(declared_key(project, use)) or (use.is_entry and is_compound(declared.name))


def variable_documented_at(project: Project, name: str) -> Location | None:
    """Where a page names the variable. One word, such as `PORT`, must be called a variable or set as one."""
    lead = "" if "_" in name else r"(?:(?<=export )|(?<=\$)|(?<=`)|(?=\w+=))"
    pattern = re.compile(rf"(?<![\w-]){lead}{re.escape(name)}(?!\w)")
    for document in documents_with(project, [name]):
        named = [each for each in variables_named(project, document) if each.text == name]
        named += [each.text for each in mentions_of(project, document, pattern)]
        for text in named:
            if not why_not_asserted(project, document, text, "code"):
                return text.location()
    return None
