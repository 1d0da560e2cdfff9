"""Turns truedoc's paths and columns into the protocol's URIs and code units, and back."""

from __future__ import annotations

from lsprotocol import types

from truedoc.server.projects import Buffer, OpenProject
from truedoc.text import Location

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Places:
    def __init__(self, opened: OpenProject, encoding: str) -> None:
        self.opened = opened
        self._project = opened.live.project
        self._codec, self._unit = _CODECS[encoding]
        self._buffers = {self._project.real_path(path): buffer for path, buffer in opened.buffers.items()}

    def buffer(self, path: str) -> Buffer | None:
        """The open file at this path, also where it was opened through a symbolic link."""
        return self.opened.buffers.get(path) or self._buffers.get(self._project.real_path(path) or path)

    def uri(self, path: str) -> str:
        if buffer := self.buffer(path):
            return buffer.uri
        plan = self.opened.live.plan
        mount, _, rest = path.partition("/")
        return (plan.mounts[mount] / rest if mount in plan.mounts else plan.root / path).absolute().as_uri()

    def location(self, location: Location) -> types.Location:
        return types.Location(self.uri(location.path), self.range(location))

    def range(self, location: Location) -> types.Range:
        path = location.path
        return types.Range(self._position(path, *location.start), self._position(path, *location.end))

    def point(self, path: str, position: types.Position) -> tuple[int, int]:
        """The line and column of a position."""
        mark, line = self._line(path, position.line + 1)
        encoded = (mark + line).encode(self._codec, "replace")[: position.character * self._unit]
        return position.line + 1, max(0, len(encoded.decode(self._codec, "ignore")) - len(mark)) + 1

    def _position(self, path: str, line: int, column: int) -> types.Position:
        mark, text = self._line(path, line)
        return types.Position(line - 1, len((mark + text[: column - 1]).encode(self._codec, "replace")) // self._unit)

    def _line(self, path: str, line: int) -> tuple[str, str]:
        """The byte order mark that the editor counts as a part of the line, if any, and the line's text."""
        source, buffer = self._project.source(path), self.buffer(path)
        mark = "\ufeff" if line == 1 and buffer and buffer.text.startswith("\ufeff") else ""
        return mark, source.line_text(line) if source else ""
