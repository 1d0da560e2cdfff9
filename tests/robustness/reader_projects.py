"""A small project for each reader of settings, scripts and other files that are no pages. They lie in `readers/`.

Each is a case without expectations, laid over `PROJECT`, with these conventions:

- A line or a file's name with `§` is repeated, with its number in that place. `↵` breaks such a line.
- What would write into the folder `SUNG` if it ran is a canary.
- The folder `shelf` holds what the others import, include or mount. Tests move it out of the repository.
- Every file bears on the report, unless its name starts with `unread`.
"""

import zlib
from pathlib import Path

from robustness.shapes import PROJECT, repeated

from support.projects import check_json
from support.txtar import parse_case

READERS = {path.stem: parse_case(path.read_bytes()) for path in sorted(Path(__file__).with_name("readers").iterdir())}

EVERYTHING = ("--select", "all", "--min-confidence", "possible")
PAGE_SUFFIXES = (".md", ".mdx", ".qmd", ".rst")
_INVENTORY_HEADER = b"# Sphinx inventory version 2\n# Project: bank\n# Version: 1\n# The rest is compressed.\n"


def reader_project(name, count=1, change=None):
    """The case, with all that is marked `count` times. `change` rewrites the text of each of its own files."""
    files = {path: text.encode() for path, text in PROJECT.items()}
    for path, data in READERS[name].files.items():
        text = change(path, data.decode()) if change else data.decode()
        if "§" in path:
            written = {path.replace("§", str(n)): text.replace("§", str(n)) for n in range(1, count + 1)}
        else:
            lines = text.splitlines(keepends=True)
            written = {path: "".join(repeated(line, count) if "§" in line else line for line in lines)}
        files |= {place: _saved(place, each.replace("↵", "\n")) for place, each in written.items()}
    return READERS[name]._replace(files=files)


def _saved(path, text):
    return _INVENTORY_HEADER + zlib.compress(text.encode()) if path.endswith(".inv") else text.encode()


def read_files(name):
    """The paths of its own files that bear on the report."""
    return [path.replace("§", "1") for path in READERS[name].files if not path.rpartition("/")[2].startswith("unread")]


def places_in(case, root):
    """What a check finds at any confidence."""
    findings = check_json(case.lay_out(root), "--no-cache", *EVERYTHING, *case.args)["findings"]
    return [
        (each["rule"], each["path"], each["line"], each["message"], each["confidence"], each["help"])
        for each in findings
    ]
