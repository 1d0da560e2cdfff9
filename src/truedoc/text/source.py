"""A file's text, and the way from an offset in it to a line and column."""

from __future__ import annotations

import codecs
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from truedoc.text.path_kinds import PYTHON_SUFFIXES

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_MARKS = tuple(mark for mark, _ in _BYTE_ORDER_MARKS)
_CODING_LINE_WITHIN_BYTES = 1024


class Unreadable(Exception):
    """A file can't be read, decoded or parsed within the limits. The message names the cause."""

    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.line = line


class Misencoded(Unreadable):
    """Text in a legacy encoding. Its ASCII, and so the names in it, can still serve as evidence."""

    def __init__(self, cause: str, line: int, approximation: Source) -> None:
        super().__init__(cause, line)
        self.approximation = approximation


class Location(NamedTuple):
    """A span of a file. Lines and columns count from 1, columns in characters; the end column is exclusive."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def of_line(cls, path: str, line: int = 1) -> Location:
        """The start of a line, for a place whose columns aren't known."""
        return cls(path, line, 1, line, 1)

    @property
    def is_whole_file(self) -> bool:
        """A bare place at the top of a file stands for all of it."""
        return self == Location.of_line(self.path)

    @property
    def start(self) -> tuple[int, int]:
        """Its first line and column."""
        return self.line, self.column

    @property
    def end(self) -> tuple[int, int]:
        return self.end_line, self.end_column

    def overlaps(self, other: Location) -> bool:
        if self.path != other.path:
            return False
        return self.start == other.start or (self.start < other.end and other.start < self.end)


class Source:
    """A file's text with no byte order mark and with `\\n` for every line ending. Offsets count characters."""

    __slots__ = ("__weakref__", "_byte_ends", "_line_starts", "path", "text")

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
        self._line_starts: list[int] | None = None
        self._byte_ends: dict[int, list[int]] = {}

    @classmethod
    def from_bytes(cls, path: str, data: bytes) -> Source:
        """Raises `Unreadable`, as `decode` does."""
        return cls(path, decode(path, data).text)

    @property
    def line_starts(self) -> list[int]:
        if self._line_starts is None:
            self._line_starts = [0, *accumulate([len(line) + 1 for line in self.text.split("\n")[:-1]])]
        return self._line_starts

    def forget_lines(self) -> None:
        """The tables of lines are as large as the text, and are made again when they are needed."""
        self._line_starts = None
        self._byte_ends.clear()

    def line_of(self, offset: int) -> int:
        return bisect_right(self.line_starts, offset)

    def line_text(self, line: int) -> str:
        starts = self.line_starts
        if not 1 <= line <= len(starts):
            return ""
        return self.text[starts[line - 1] : starts[line] - 1 if line < len(starts) else None]

    def offset(self, line: int, column: int = 1) -> int:
        starts = self.line_starts
        return len(self.text) if line > len(starts) else min(starts[line - 1] + column - 1, len(self.text))

    def span_of(self, place: Location) -> tuple[int, int]:
        """The offsets at which a place starts and ends."""
        return self.offset(place.line, place.column), self.offset(place.end_line, place.end_column)

    def text_at(self, place: Location) -> str:
        start, end = self.span_of(place)
        return self.text[start:end]

    def offset_of_byte(self, line: int, byte_column: int) -> int:
        """The offset of a position as `ast` gives it: a line from 1 and a UTF-8 byte column from 0."""
        if not self.text.isascii() and (ends := self._byte_ends_in(line)):
            byte_column = bisect_right(ends, byte_column)
        return self.offset(line, byte_column + 1)

    def _byte_ends_in(self, line: int) -> list[int]:
        """The byte column after each character; empty for ASCII. It is kept, as a line may hold thousands of nodes."""
        if line not in self._byte_ends:
            text = self.line_text(line)
            sizes = () if text.isascii() else (len(each.encode(errors="surrogatepass")) for each in text)
            self._byte_ends[line] = list(accumulate(sizes))
        return self._byte_ends[line]

    def location(self, start: int, end: int) -> Location:
        starts = self.line_starts
        line, end_line = bisect_right(starts, start), bisect_right(starts, end)
        # The named tuple's own constructor is written in Python, and would double the time that this takes.
        parts = self.path, line, start - starts[line - 1] + 1, end_line, end - starts[end_line - 1] + 1
        return tuple.__new__(Location, parts)


class Decoded(NamedTuple):
    """`mark + text.encode(encoding)` gives the file's bytes back."""

    text: str
    encoding: str
    mark: bytes


def decode(path: str, data: bytes) -> Decoded:
    """A file's text as saved: UTF-8, or what its byte order mark or Python coding line says."""
    mark, encoding = b"", "utf-8"
    if data.startswith(_MARKS):
        mark, encoding = next(pair for pair in _BYTE_ORDER_MARKS if data.startswith(pair[0]))
    elif path.endswith(PYTHON_SUFFIXES):
        encoding = _declared_encoding(data)
    body = data[len(mark) :]
    try:
        text = body.decode(encoding)
    except LookupError:  # a codec that isn't for text, such as `hex`
        raise Unreadable(f"it declares the unknown encoding {encoding}") from None
    except UnicodeError as error:
        _refuse_binary(b"\0" in body and not mark)
        start = getattr(error, "start", 0)
        cause = f"byte 0x{body[start]:02x} is not valid {encoding.upper()}; save the file as UTF-8"
        approximation = Source(path, body.decode(encoding if mark else "utf-8", errors="replace"))
        raise Misencoded(cause, body.count(b"\n", 0, start) + 1, approximation) from None
    _refuse_binary("\0" in text)
    return Decoded(text, encoding, mark)


def _declared_encoding(data: bytes) -> str:
    """What Python source names in its coding line, or else UTF-8. Raises `Unreadable` for a name that is unknown."""
    from tokenize import detect_encoding

    # `tokenize` refuses first lines that aren't UTF-8, even where they go on to say what they are.
    head = data[:_CODING_LINE_WITHIN_BYTES].decode("ascii", errors="replace").encode()
    try:
        return detect_encoding(iter(head.splitlines(keepends=True)).__next__)[0]
    except SyntaxError as error:
        raise Unreadable(f"it declares the unknown encoding {error.msg.rpartition(' ')[2]}") from None


def _refuse_binary(has_nul: bool) -> None:
    if has_nul:
        raise Unreadable("it holds NUL bytes, so it is binary, or UTF-16 with no byte order mark")
