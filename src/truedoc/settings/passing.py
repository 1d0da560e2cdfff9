"""Signs that a mapping isn't the project's to read: it is handed to another library, or holds the reader's names."""

from __future__ import annotations

import re

from truedoc.context.lexicon.names import IMPORTING_KEYS
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, stored_query
from truedoc.settings.mappings import Written
from truedoc.settings.written import Setting, is_reused
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import core_files_with, is_declared_type
from truedoc.vocabulary.words import bare_code

_CLASS_NAME = regex(r"(?:\w+[.:])*([A-Z]+[a-z]\w*)")
_CLASS_KEYS = ("type", "class", "cls", "kind")
_TAG = regex(r"[\"']?:[ \t]+(?:&\S+ +)?!")
_CONFIG_ENDING = regex(r"_(?:cfg|config|conf|kwargs|args|options|params|settings)$")
_CALLEE = regex(r"(\w+)\((?:[^()]|\([^()]*\))*$")
_CALL_REACH = 400
_MOST_SIBLINGS = 60
_FEWEST_VARIABLES = 4
"""Where the file refers back to so many keys of a mapping, they are its own variables."""


def why_passed_on(project: Project, written: Written) -> str | None:
    """Why keys that the source never spells may still take effect in this mapping."""
    parent = written.parents[-1].text if written.parents else None
    is_tagged = parent is not None and _TAG.match(parent.source.text, parent.end)
    if is_tagged or any(_names_a_class(project, each) for each in written.settings):
        return "the mapping names a class, which takes the other keys"
    if sum(map(is_reused, written.settings[:_MOST_SIBLINGS])) >= _FEWEST_VARIABLES and not written.parents:
        return "the file refers back to its own keys, so they may be variables"
    holder = written.outline.path[-1].replace("-", "_")
    if not holder.isidentifier():
        return None
    if _is_dependency(project, library := _CONFIG_ENDING.sub("", holder)):
        return f"`{holder}` may be handed to `{library}`"
    callee = _unpacked_into(project, holder)
    return callee and f"the source hands all of `{holder}` to `{callee}`"


def _names_a_class(project: Project, setting: Setting) -> bool:
    """Whether a key imports a class, or picks one that is not the project's."""
    if setting.name in IMPORTING_KEYS:
        return True
    named = _CLASS_NAME.fullmatch(str(setting.value[1])) if setting.value and setting.name in _CLASS_KEYS else None
    return named is not None and not is_declared_type(project, named[1])


def _is_dependency(project: Project, name: str) -> bool:
    is_own = any(each.name == name for each in packages(project))
    return not is_own and name not in STANDARD_MODULES and is_imported(project, name)


@stored_query
def is_imported(project: Project, name: str) -> bool:
    """Whether the core source imports a package of this name."""
    statement = re.compile(rf"(?m)^[ \t]*(?:import|from) {re.escape(name)}\b")
    sources = (project.source(path) for path in core_files_with(project, name))
    return any(source and statement.search(source.text) for source in sources)


@stored_query
def _unpacked_into(project: Project, holder: str) -> str | None:
    """A class of another library that the source calls with `**config["holder"]` or `**config.holder`."""
    unpacking = rf"\*\*[\w.\[\]\"']{{0,120}}(?<=[.\"']){holder}(?:[\"']\])?\s*[,)]"
    for path in core_files_with(project, holder, unpacking):
        code = bare_code(project, path)
        for match in re.finditer(unpacking, code):
            call = _CALLEE.search(code, max(0, match.start() - _CALL_REACH), match.start())
            if call and call[1][0].isupper() and not is_declared_type(project, call[1]):
                return call[1]
    return None
