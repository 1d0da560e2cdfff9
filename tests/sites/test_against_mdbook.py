"""The includes that truedoc reports in a book are those from which a real build takes nothing."""

import re

from support.generators import run_tool
from support.projects import check_json, write_files

TAGS = [
    "{{#include till.txt}}",
    "{{ #include ../outside.txt }}",
    "{{#include till.txt:open}}",
    "{{#include till.txt:2}}",
    "{{#include till.txt:2:}}",
    "{{#include till.txt::2}}",
    "{{#include till.txt:2:99}}",
    "{{#rustdoc_include till.txt}}",
    "{{#include till.txt:99}}",
    "{{#include till.txt:close}}",
    "{{#include outside.txt}}",
    "{{#include drawer.txt:open}}",
]


def test_includes(tmp_path):
    files = {
        "book.toml": '[book]\ntitle = "Shop"\n',
        "outside.txt": "PULLED\n",
        "src/till.txt": "ANCHOR: open\nPULLED\nANCHOR_END: open\n",
        "src/SUMMARY.md": "".join(f"- [Page {number}](p{number}.md)\n" for number in range(len(TAGS))),
    }
    files |= {f"src/p{number}.md": f"# Page\n\n```text\n{tag}\n```\n" for number, tag in enumerate(TAGS)}
    root = write_files(tmp_path / "book", files)
    reported = {each["path"] for each in check_json(root)["findings"]}
    run_tool(root, "mdbook", "build", "-d", tmp_path / "site")
    pages = (path for path in (tmp_path / "site").iterdir() if re.fullmatch(r"p\d+\.html", path.name))
    empty = {f"src/{page.stem}.md" for page in pages if "PULLED" not in page.read_text(encoding="utf-8")}
    assert reported == empty
    assert len(empty) == 4
