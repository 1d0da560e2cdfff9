"""The answers that Docusaurus, VitePress and Starlight share."""

from __future__ import annotations

from truedoc.document.page import Site
from truedoc.generators.base.generator import Generator
from truedoc.queries.project import Project, query, text_of
from truedoc.text.regex import regex

_IMPORTED_PAGE = regex(r"""(?m)^import (\w+)\b[^\n'"]{0,200} from +['"](?:\.|@site/)[^\n'"]+\.mdx?['"]""")


class NodeGenerator(Generator):
    """`Site.settings` must hold `base`, the site's folder on its host as `as_base` spells it, or None if computed."""

    owns_root_links = True
    is_whole_of_its_host = True
    plain_components: frozenset[str] = frozenset()
    """Its own MDX components that make no ids."""

    def base_path(self, site: Site) -> str | None:
        base: str | None = site.settings["base"]
        return base

    def is_plain_component(self, project: Project, site: Site, path: str, name: str) -> bool:
        """An imported page is plain too, since its headings are read with those of the page that shows it."""
        return name in self.plain_components or name in _imported_pages(project, path)


@query
def _imported_pages(project: Project, path: str) -> frozenset[str]:
    """The names under which an MDX page imports other pages: `Hours` for `import Hours from "./hours.mdx"`."""
    return frozenset(_IMPORTED_PAGE.findall(text_of(project, path)))
