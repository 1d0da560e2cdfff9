"""Whether the project's code uses another library's module, class or function under a name that the project has too."""

from __future__ import annotations

import re

from truedoc.python.modules import is_own
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import core_files_with

_IMPORTED = regex(r"(?m)^import (\w+)")


@stored_query
def has_foreign_namesake(project: Project, name: str) -> bool:
    """Whether core code has `import name`, `from other import name` or `other.name`, or Python has such a module."""
    if name in STANDARD_MODULES:
        return True
    word = re.escape(name)
    as_module = re.compile(rf"(?m)^[ \t]*+(?:import|from) ({word})\b")
    as_import = re.compile(rf"(?m)^[ \t]*+from (\w[\w.]*+) import (?:\([^()]{{0,2000}}?|[\w ,]*?)\b{word}\b")
    as_member = re.compile(rf"(?<![\w.])(\w++)(?:\.\w++)*?\.{word}\b")
    for path in core_files_with(project, name):
        source = project.source(path) if path.endswith(".py") else None
        text = source.text if source else ""
        if any(not is_own(project, each) for each in (*as_module.findall(text), *as_import.findall(text))):
            return True
        heads = set(as_member.findall(text)).intersection(_IMPORTED.findall(text)) if f".{name}" in text else ()
        if any(not is_own(project, head) for head in heads):
            return True
    return False
