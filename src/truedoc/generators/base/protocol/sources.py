"""How a generator finds its sites, and which files are their pages."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable

from truedoc.document.page import Dialect, Site
from truedoc.queries.project import Project
from truedoc.text.paths import matches_glob, relative_to


class Sources(ABC):
    name: str
    """That of its module, with `-` for `_`. Commands that build its sites are taken to hold it."""
    config_names: tuple[str, ...]
    """The names that its settings file may have, the usual one first."""
    yields_to_others = False
    """Where another generator's settings claim the same folder, this one's are taken for a leftover."""
    outranks_others = False
    """Where another generator's settings claim the same folder, and the host names neither, this one's count."""
    markdown_docstrings: Dialect = "github"
    """The dialect of docstrings where the `docstring-markup` setting asks for Markdown and the site states none."""

    @abstractmethod
    def read_site(self, project: Project, config: str) -> Site:
        """The site of a settings file, which may be missing, unreadable or of any shape."""

    @property
    def detected_by(self) -> tuple[str, ...]:
        """The names of the files that `detect` is asked about."""
        return self.config_names

    def detect(self, project: Project, path: str) -> Site | None:
        """The site of such a file; None where the file is another tool's."""
        return self.read_site(project, path)

    def detect_by_content(self, project: Project) -> Iterable[Site]:
        """The sites whose settings have another name than those of `detected_by`. It reads only likely files."""
        return ()

    def settings_files(self, project: Project, site: Site) -> Iterable[str]:
        """The files that its settings are read from. Each must parse."""
        return (site.config,)

    def translations(self, project: Project, site: Site) -> list[Site]:
        """The sites in other languages that have no settings file of their own."""
        return []

    def dialect_of(self, project: Project, site: Site, path: str) -> Dialect | None:
        """The markup of a file in the site's folders; None where the site neither builds nor includes it."""
        dialect = next((dialect for suffix, dialect in site.suffixes.items() if path.endswith(suffix)), None)
        return dialect if dialect and self.renders(project, site, path) else None

    def renders(self, project: Project, site: Site, path: str) -> bool:
        """Whether the site builds a file with one of its suffixes, or may include it in a page that it builds."""
        return True

    def adopts(self, project: Project, site: Site, path: str) -> bool:
        """Whether a page that lies in no site's folders is to be read as part of this one."""
        return False

    def is_excluded(self, site: Site, path: str) -> bool:
        """Whether the site's settings keep a file of its folder out of the build."""
        return matches_glob(site.excluded, relative_to(path, site.root))
