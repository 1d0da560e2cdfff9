"""What `--fix` would change, as a unified diff."""

from __future__ import annotations

import difflib
import posixpath
import re
from collections.abc import Iterator

from truedoc.report import View
from truedoc.report.terminal import paint, verbatim
from truedoc.text.regex import regex

_STYLES = {"+": "added", "-": "removed", "@": "help"}
_BARE_NAME = regex(r'[^"\\\x00-\x1f\x7f\ud800-\udfff]*')


def patch(path: str, before: bytes, after: bytes, view: View) -> bytes:
    """The exact patch of one file, for `git apply` in the working directory."""
    path = posixpath.relpath(posixpath.join(view.prefix, path)) if view.prefix else path
    lines = difflib.diff_bytes(difflib.unified_diff, _lines(before), _lines(after), _name("a", path), _name("b", path))
    return b"".join(line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n" for line in lines)


def shown(path: str, before: str, after: str, view: View) -> Iterator[str]:
    """The lines of a file's patch, coloured and made safe for a terminal or a log."""
    for number, line in enumerate(_lines(patch(path, before.encode(), after.encode(), view))):
        text, ending = re.split(r"(\r?\n)\Z", line.decode(errors="replace"))[:2]
        style = "bold" if number < 2 else _STYLES.get(text[:1])
        yield (paint(verbatim(text), style, view) if style else verbatim(text)) + ending


def _lines(data: bytes) -> list[bytes]:
    return re.findall(rb"[^\n]*\n|[^\n]+", data)


def _name(side: str, path: str) -> bytes:
    name = f"{side}/{path}".encode(errors="surrogateescape")
    if _BARE_NAME.fullmatch(path):
        return name + b"\t" if " " in path else name  # the tab shows where a name with spaces ends
    return b'"' + re.sub(rb"[^ !#-\[\]-~]", lambda match: b"\\%03o" % match[0][0], name) + b'"'
