"""Which MDX components make no ids beyond those that `anchors` knows."""

from __future__ import annotations

import re

from truedoc.document.page import Site
from truedoc.generators.base.files import linked_path
from truedoc.queries.project import Project, query, text_of
from truedoc.text.regex import regex

_BUILT_IN = (
    *("Accordion", "AccordionGroup", "Badge", "Callout", "Card", "CardGroup", "Check", "CodeBlock", "CodeGroup"),
    *("Color", "Column", "Columns", "Danger", "Expandable", "FileTree", "Frame", "GitHub", "Icon"),
    *("Info", "Latex", "Mermaid", "Note", "Panel", "Param", "ParamField", "Prompt", "RequestExample"),
    *("ResponseExample", "ResponseField", "Step", "Steps", "Tab", "Table", "Tabs", "Tile", "Tip"),
    *("Tooltip", "Tree", "Update", "View", "Visibility", "Warning"),
)
_IMPORT = regex(r"""(?m)^import\s+([\w\s{},]{1,500}?)\s+from\s+['"]([./][^'"\n]+)['"]""")
_EXPORTS = regex(r"(?m)^export\b")
_MAY_MAKE_ID = regex(r"\bid=|\{\.\.\.|<(?:h[1-6]|Heading|Accordion|Tab|Step|Update|Param|ResponseField)")


def is_plain_component(project: Project, site: Site, path: str, name: str) -> bool:
    """Whether it is Mintlify's own, a snippet that is read with the page, or code that writes no heading or id."""
    source = _imports(project, site.root, path).get(name)
    if source is None:
        return name.partition(".")[0] in _BUILT_IN
    text = text_of(project, source)
    return bool(text) and not (_EXPORTS.search(text) and _MAY_MAKE_ID.search(text))


@query
def _imports(project: Project, root: str, path: str) -> dict[str, str]:
    """Each name that a page imports from one of the site's files, with that file."""
    sources: dict[str, str] = {}
    for names, target in _IMPORT.findall(text_of(project, path)):
        source = linked_path(root, path, target)
        sources |= dict.fromkeys(re.findall(r"\w+", names), source or "")
    return sources
