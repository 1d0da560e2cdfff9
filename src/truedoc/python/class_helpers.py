"""Signs that a class gets attributes from a helper to which its own body hands it."""

from __future__ import annotations

from truedoc.python.classes import readable_ancestors
from truedoc.python.definition_text import definition_text
from truedoc.python.installers import sets_any_name
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_HANDS_ITSELF = regex(
    r"(?<![\w.])(?<!def )(?!(?:self|cls)\.|(?:get|has|del)attr\()([\w.]++)\(\s*+(?:self|cls)\s*+([,)].*)"
)
_DECORATOR = regex(r"(?m)^[ \t]++@([\w.]++)(\(.*)")
_QUOTED_NAME = regex(r"""["'](\w++)["']""")
_ANY_NAME = "*"


def why_a_helper_adds(project: Project, cls: PyClass, name: str) -> str | None:
    """Why a helper may give the class this attribute: it is handed the name, or sets computed names on the object."""
    for ancestor in readable_ancestors(project, cls):
        helpers = _helpers(project, ancestor)
        if helper := helpers.get(name) or helpers.get(_ANY_NAME):
            return f"`{ancestor.qualname}` calls `{helper}`, which may add it"
    return None


@query
def _helpers(project: Project, cls: PyClass) -> dict[str, str]:
    """The helper that may add each name."""
    text = definition_text(project, cls.location)
    handed = list(_HANDS_ITSELF.finditer(text))
    calls = [*handed, *_DECORATOR.finditer(text)]
    helpers = {name: call[1] for call in calls for name in _QUOTED_NAME.findall(call[2])}
    for callee in dict.fromkeys(call[1] for call in handed):
        if sets_any_name(project, global_symbol(project, cls.module, callee)):
            helpers[_ANY_NAME] = callee
    return helpers
