"""What earlier directives have settled for the rest of a document."""

from __future__ import annotations

from truedoc.document.claims import ApiEntry
from truedoc.markup.builder import DocumentBuilder
from truedoc.text import Fragment


class DirectiveState:
    """The current module, class and highlighting language, with the builder that receives what is read."""

    __slots__ = (
        "anonymous_links",
        "anonymous_targets",
        "builder",
        "default_role",
        "depth",
        "domain",
        "entry",
        "footnotes",
        "heading_styles",
        "language",
        "module",
        "within",
    )

    def __init__(self, builder: DocumentBuilder) -> None:
        settings = builder.page.site.settings if builder.page.site else {}
        language, domain = settings.get("highlight_language"), settings.get("primary_domain")
        self.builder = builder
        self.language = language.lower() if isinstance(language, str) else "default"
        self.domain = domain if isinstance(domain, str) else "py"
        self.default_role = str(settings.get("default_role") or "").lower()
        self.module = str(settings.get("currentmodule") or "") if builder.page.dialect == "rst" else ""
        self.within = ""
        self.entry: ApiEntry | None = None
        self.heading_styles: list[str] = []
        self.footnotes = 0
        self.anonymous_links: list[Fragment] = []
        self.anonymous_targets: list[Fragment] = []
        self.depth = 0
        if owner := builder.owner:
            self.module = owner.module
            self.within = owner.holder
