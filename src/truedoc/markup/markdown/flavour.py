"""What a page's renderer understands."""

from __future__ import annotations

from typing import Any

from truedoc.document.page import ALL_SETTINGS, Dialect, Page

_EXTRA = ("abbr", "attr_list", "def_list", "fenced_code", "footnotes", "md_in_html", "tables")
_BUNDLES = {
    "extra": _EXTRA,
    "pymdownx.extra": (*_EXTRA, "pymdownx.superfences"),
    "techdocs-core": (*_EXTRA, "admonition", "pymdownx.details", "pymdownx.tabbed", "pymdownx.superfences"),
}


_RENDERERS = {
    "doc-builder": "doc-builder",
    "hugo": "Hugo",
    "jekyll": "Jekyll",
    "mdx": "MDX",
    "mkdocs": "MkDocs",
    "myst": "MyST",
    "quarto": "Quarto",
    "starlight": "Starlight",
    "vitepress": "VitePress",
}


class Flavour:
    """The dialect in which one page or docstring is rendered, with the extensions and settings of its site."""

    __slots__ = ("dialect", "is_certain", "is_docstring", "page")

    def __init__(self, page: Page, *, is_docstring: bool) -> None:
        self.page = page
        self.is_docstring = is_docstring
        # nbsphinx and mkdocs-jupyter render a notebook's cells as Jupyter does.
        as_jupyter = page.kind == "notebook" and page.dialect not in ("myst", "quarto", "doc-builder")
        self.dialect: Dialect = "github" if as_jupyter or page.dialect == "rst" else page.dialect
        # A page in a folder may belong to a generator that truedoc doesn't know.
        is_on_github = "/" not in page.path or page.path.startswith(".github/") or "/readme." in page.path.lower()
        self.is_certain = page.kind != "notebook" and (self.dialect != "github" or is_on_github)
        """The renderer is known, so another dialect's syntax is a mistake."""

    @property
    def has_jsx(self) -> bool:
        if self.dialect == "mdx" and self.setting("md_is_commonmark"):
            return not self.page.path.endswith(".md")
        return self.dialect in ("mdx", "doc-builder")

    @property
    def is_commonmark(self) -> bool:
        return self.dialect not in ("mkdocs", "jekyll", "quarto", "plain")

    @property
    def is_kramdown(self) -> bool:
        return self.dialect == "jekyll" and str(self.setting("markdown") or "kramdown").lower() == "kramdown"

    @property
    def renderer(self) -> str:
        """What a message calls it."""
        return _RENDERERS.get(self.dialect, "GitHub")

    def setting(self, name: str) -> Any:
        return self.page.site.settings.get(name) if self.page.site else None

    def options(self, extension: str) -> dict[str, Any]:
        return (self.page.site.extensions.get(extension) if self.page.site else None) or {}

    def has(self, *extensions: str) -> bool:
        """Whether the site is known to enable one of these extensions or plugins."""
        enabled = self.page.site.extensions if self.page.site else {}
        return any(
            name in enabled
            or f"markdown.extensions.{name}" in enabled
            or any(name in bundled and bundle in enabled for bundle, bundled in _BUNDLES.items())
            or (name in _EXTRA and "markdown.extensions.extra" in enabled)
            for name in extensions
        )

    def may_have(self, *extensions: str) -> bool:
        """Whether an MkDocs site enables one of these, or lists its extensions where they can't be read."""
        site = self.page.site
        if site is None or ALL_SETTINGS in site.dynamic:
            return True
        # The list counts as computed when any option in it is, but its names are known all the same.
        is_hidden = site.is_dynamic("markdown_extensions") and not self.setting("markdown_extensions")
        return is_hidden or self.has(*extensions)

    def lacks(self, *extensions: str) -> bool:
        """Whether an MkDocs site lists its extensions, and none of these is among them."""
        return bool(self.setting("markdown_extensions")) and not self.may_have(*extensions)
