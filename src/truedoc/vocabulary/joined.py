"""The names that a program joins from a section and one of its fields, and so spells nowhere."""

from __future__ import annotations

import re

from truedoc.queries.project import Project, stored_query
from truedoc.text.spelling import words_of
from truedoc.vocabulary.lookups import core_files_with, occurs_in_core
from truedoc.vocabulary.words import bare_code

_MOST_WORDS = 8
_NAMES_OF_A_SECTION = ("section", "section_name", "group", "group_name", "namespace", "task_name", "__name__")
_JOINS_ANOTHER = r"""(?:\.(?:upper|lower)\(\))?(?:\}[_-]\{| \+ ["'][_-]["'] \+ )"""
_CLASS_ENDINGS = ("", "Config", "Settings", "Options", "Section")


@stored_query
def is_joined(project: Project, name: str) -> bool:
    """Whether the name is a class's and then one of that class's fields, in a source that joins such names.

    `email_force_send` is, given `force_send` in `class Email` and `f"{section}_{key}"`. `email_force_post` is not.
    """
    words = words_of(name)[:_MOST_WORDS]
    splits = ((words[:index], "_".join(words[index:])) for index in range(1, len(words)))
    return any(_has_field(project, *split) for split in splits) and _joins_names(project)


def _has_field(project: Project, section: list[str], field: str) -> bool:
    if not occurs_in_core(project, field):
        return False
    title = "".join(map(str.capitalize, section))
    for name in ("_".join(section), *(title + ending for ending in _CLASS_ENDINGS)):
        header = rf"class {re.escape(name)}\b"
        declaration = rf"{header}.*+\n(?:(?:[ \t].*+)?\n)*?[ \t]++{re.escape(field)}(?::| =) "
        if any(re.search(declaration, bare_code(project, path)) for path in core_files_with(project, name, header)):
            return True
    return False


@stored_query
def _joins_names(project: Project) -> bool:
    return any(any(core_files_with(project, word, word + _JOINS_ANOTHER)) for word in _NAMES_OF_A_SECTION)
