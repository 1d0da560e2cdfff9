"""The terms of a project's glossaries, which `{term}` and `[](#term-name)` refer to."""

from __future__ import annotations

from truedoc.document.defined import normal_name
from truedoc.generators.base.config import mappings_of
from truedoc.generators.base.view import SiteView
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.settings_files import json_file
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

_GLOSSARY = regex(r"(?:```|:::|~~~)[ \t]*+\{?[ \t]*+glossary\b")
_TERM = regex(r"(?m)^[ \t>]*+([^\s:].*+)\n(?:[ \t>]*+\n)?[ \t>]*+[:~][ \t]")
_MARKUP = regex(r"\{[\w:-]++\}(?=`)|(?<=\])\([^()]*+\)|<[^<>]*+>|[`*$\[\]\\]")


@query
def terms(project: Project, view: SiteView) -> dict[str, str]:
    """Each term with its page. Any list of definitions counts where a page has a glossary, or includes one."""
    found: dict[str, str] = {}
    for path in (*view.site.settings["urls"], *view.site.settings["parts"]):
        text = "\n\n".join(_markdown(project, each) for each in view.files_of(path))
        if _GLOSSARY.search(text):
            found |= {normal_name(_MARKUP.sub("", term)): path for term in _TERM.findall(text)}
    return found


def _markdown(project: Project, path: str) -> str:
    text = text_of(project, path)
    if not path.endswith(".ipynb") or "glossary" not in text:
        return text
    cells = mappings_of(mapping(json_file(project, path)).get("cells"))
    return "\n\n".join("".join(strings(cell.get("source"))) for cell in cells)
