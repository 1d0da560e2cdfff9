"""The case format: a header, then files, each opened by a line `-- path --`.

Header lines:

    about: what the case shows
    expect: RULE_OR_FAMILY PATH:LINE[:COLUMN] [words of its message, help, related locations, confidence or `why`]
    args: further arguments for `truedoc check`

Any finding that isn't expected fails the case. A path under `@old/` or `@new/` makes the case a git repository of two
commits, and stands only in the first or the second. A path under `@fixed/` is that file after every fix.
"""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from support.projects import commit_all, write_files

CASE_FOLDER = Path(__file__).parents[1] / "cases"

_MARKER = re.compile(rb"(?m)^-- (.+) --\r?\n")
_EXPECT = re.compile(r"(\S+) (.+?):(\d+)(?::(\d+))?(?: (.*))?")


class Expected(NamedTuple):
    kind: str
    path: str
    line: int
    column: int | None
    words: str

    def matches(self, finding):
        related = [f"{each['path']}:{each['line']} {each['message']}" for each in finding["related"]]
        text = " ".join([finding["message"], finding["help"] or "", *related, finding["confidence"], finding["why"]])
        return (
            self.kind in (finding["rule"], finding["family"])
            and (self.path, self.line) == (finding["path"], finding["line"])
            and self.column in (None, finding["column"])
            and self.words in text
        )


class Case(NamedTuple):
    expected: list[Expected]
    args: list[str]
    files: dict[str, bytes]

    def under(self, prefix):
        return {path.removeprefix(prefix): data for path, data in self.files.items() if path.startswith(prefix)}

    def with_crlf(self):
        return self._replace(files={path: re.sub(rb"\r?\n", b"\r\n", data) for path, data in self.files.items()})

    def lay_out(self, root):
        Path(root).mkdir(parents=True, exist_ok=True)
        write_files(root, {path: data for path, data in self.files.items() if not path.startswith("@")})
        old, new = self.under("@old/"), self.under("@new/")
        if old or new:
            commit_all(write_files(root, old), "old")
            for path in old:
                Path(root, path).unlink()
            for folder in sorted(Path(root).glob("[!.]*/**/"), reverse=True):
                if not any(folder.iterdir()):
                    folder.rmdir()
            commit_all(write_files(root, new), "new")
        return root


def parse_case(data):
    header, *parts = _MARKER.split(data)
    expected, args = [], []
    for line in header.decode().splitlines():
        key, _, value = line.partition(": ")
        if key == "expect":
            kind, path, number, column, words = _EXPECT.fullmatch(value).groups()
            expected.append(Expected(kind, path, int(number), column and int(column), words or ""))
        elif key == "args":
            args += shlex.split(value)
    return Case(expected, args, {name.decode(): body for name, body in zip(parts[::2], parts[1::2], strict=True)})
