"""A new file, or text added to one that keeps every byte it had."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from truedoc.text import Unreadable, decode
from truedoc.text.source import Decoded
from truedoc.workspace.locate import is_inside
from truedoc.workspace.tree import require_size_within_limit
from truedoc.workspace.writing import require_writable


class LeftAlone(Exception):
    """A file is not written. The message is a clause that says why."""

    def __init__(self, reason: str, text: str | None = None) -> None:
        super().__init__(reason)
        self.text = text
        """What the user may add by hand."""


class Addition(NamedTuple):
    path: Path
    old: bytes | None
    """None for a new file."""
    new: bytes
    text: str
    """What is added, to be shown."""
    to_do: str | None = None
    """A sentence on what the user has to do before it takes effect."""


class TextFile(NamedTuple):
    """A file as it is saved, with its line endings. One that doesn't exist has no `data`."""

    path: Path
    data: bytes | None
    decoded: Decoded

    @property
    def text(self) -> str:
        return self.decoded.text

    @property
    def newline(self) -> str:
        return "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"

    def inserted(self, offset: int, text: str) -> str:
        """The file's text with more at an offset. The line breaks of `text` become the file's own."""
        return self.text[:offset] + text.replace("\n", self.newline) + self.text[offset:]

    def as_paragraph(self, text: str) -> str:
        """Lines with what must precede them at the end of the file, for one blank line to set them off."""
        ending = self.text.replace("\r", "")[-2:]
        if not ending.strip("\n"):
            return text
        return ("\n" if ending.endswith("\n") else "\n\n") + text

    def addition(self, new_text: str, shown: str) -> Addition:
        """Raises `LeftAlone` for a file that is read-only, or can't hold the text."""
        try:
            if self.data is not None:
                require_writable(self.path)
            encoded = new_text.encode(self.decoded.encoding)
        except OSError:
            raise LeftAlone(f"{self.path.name} is read-only", shown) from None
        except UnicodeEncodeError:
            raise LeftAlone(f"{self.path.name} can't name a folder whose name isn't UTF-8") from None
        return Addition(self.path, self.data, self.decoded.mark + encoded, shown)


def open_text(path: Path, top: Path) -> TextFile:
    """The file that a path leads to. Raises `LeftAlone` where that is no text within the folder `top`."""
    if not is_inside(path, top):
        raise LeftAlone(f"a symbolic link leads {path.name} out of the repository")
    real = Path(os.path.realpath(path))
    if not os.path.lexists(path):
        return TextFile(real, None, Decoded("", "utf-8", b""))
    if not os.path.isfile(real):
        raise LeftAlone(f"{path.name} is not a regular file")
    try:
        require_size_within_limit(path.name, real.stat().st_size)
        data = real.read_bytes()
        return TextFile(real, data, decode(path.name, data))
    except OSError as error:
        raise LeftAlone(f"{path.name} can't be read: {error.strerror}") from None
    except Unreadable as error:
        raise LeftAlone(f"{path.name} can't be read: {error}") from None
