"""Reads a runner's file together with those that it includes."""

from __future__ import annotations

from abc import ABC, abstractmethod

from truedoc.queries.project import Project
from truedoc.text import Source

_MAX_FILES = 32


class IncludingReader(ABC):
    """Reads each file once, so that files which include one another come to an end."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.open_to: str | None = None
        """Why the files may declare more than was read."""
        self._seen: set[str] = set()

    def read(self, path: str) -> None:
        if path in self._seen:
            return
        self._seen.add(path)
        source = self.project.source(path) if len(self._seen) <= _MAX_FILES else None
        if source is None:
            self.open_to = f"it includes `{path}`, which can't be read"
        else:
            self.read_source(path, source)

    @abstractmethod
    def read_source(self, path: str, source: Source) -> None:
        """Takes in what one file declares, and calls `read` for each file that it includes."""
