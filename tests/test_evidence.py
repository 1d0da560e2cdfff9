"""What holds of confidence in every case: knowing less adds no finding, and everyday words take none away."""

import re
from collections import Counter

import pytest

from truedoc.document.blocks import CodeBlock, Directive, Paragraph
from truedoc.markup.documents import documents

from support.projects import check_json, commit_all, open_project, write_files
from support.txtar import CASE_FOLDER, parse_case

CASES = {
    f"{path.parent.name}/{path.stem}": case
    for path in sorted(CASE_FOLDER.rglob("*.txtar"))
    if not (case := parse_case(path.read_bytes())).args
}
UNKNOWN = "unheard_of"
HOOK = "def on_page_markdown(markdown, **_): return markdown\ndef on_files(files, **_): return files\n"
HARMLESS = [
    "Goods that were removed from the shelf are no longer for sale, and old stock is marked down.",
    "The till raises an exception when a card fails, and prints the error on your receipt.",
    "For example, a shop may plan its future output before the wrong season replaces the right one.",
]


def shown(root):
    """What a default run shows, but for any finding about the plugin that a test has added."""
    findings = check_json(root, "--no-cache")["findings"]
    return Counter(
        (each["rule"], each["path"], each["fingerprint"]) for each in findings if UNKNOWN not in each["message"]
    )


def cases_with(pattern):
    return [name for name, case in CASES.items() if any(re.search(pattern, path) for path in case.files)]


def with_list_item(settings, key, item):
    """MkDocs settings with one more item under a top-level key; None where the value is no list."""
    if not re.search(rf"(?m)^{key}:", settings):
        return f"{settings}\n{key}:\n  - {item}\n"
    as_block, count = re.subn(rf"(?m)^({key}:\n)( *- )", rf"\1\2{item}\n\2", settings)
    as_flow, flow_count = re.subn(rf"(?m)^({key}: \[)", rf"\1{item}, ", settings)
    if count or flow_count:
        return as_block if count else as_flow
    return None


@pytest.mark.parametrize("name", cases_with(r"(^|/)conf\.py$"))
def test_an_unknown_sphinx_extension_adds_no_finding(name, tmp_path):
    root = CASES[name].lay_out(tmp_path)
    before = shown(root)
    for settings in root.rglob("conf.py"):
        text = settings.read_bytes()
        others = "*extensions, " if b"extensions" in text else ""
        settings.write_bytes(text + f"\nextensions = [{others}'{UNKNOWN}']\n".encode())
    assert shown(root) - before == Counter()


@pytest.mark.parametrize("name", cases_with(r"(^|/)mkdocs\.yml$"))
@pytest.mark.parametrize(
    ("key", "item"), [("plugins", UNKNOWN), ("markdown_extensions", UNKNOWN), ("hooks", f"{UNKNOWN}.py")]
)
def test_an_unknown_mkdocs_plugin_or_hook_adds_no_finding(name, key, item, tmp_path):
    root = CASES[name].lay_out(tmp_path)
    before = shown(root)
    for settings in root.rglob("mkdocs.yml"):
        if edited := with_list_item(settings.read_text(encoding="utf-8"), key, item):
            write_files(settings.parent, {"mkdocs.yml": edited, f"{UNKNOWN}.py": HOOK})
    assert shown(root) - before == Counter()


def lines_that_open_a_block_with(finding, project):
    """The first line of the top-level block that holds a finding, where a paragraph can stand before it."""
    source = project.read(finding["path"])
    offset = source.offset(finding["line"], finding["column"])
    for document in documents(project, finding["path"]):
        for block in document.blocks:
            stands_alone = isinstance(block, (Paragraph, Directive)) or (
                isinstance(block, CodeBlock) and block.form in ("fence", "directive", "doctest")
            )
            line = block.text.line
            is_at_the_margin = block.parent is None and not source.line_text(line).startswith((" ", "\t"))
            is_after_a_blank = not source.line_text(line - 1).strip()
            if stands_alone and is_at_the_margin and is_after_a_blank and block.text.start <= offset < block.text.end:
                yield line


PROVABLE = ("example", "snippet", "link", "api", "cli")


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.expected])
def test_harmless_prose_beside_a_proved_defect_removes_nothing(name, tmp_path):
    root = CASES[name].lay_out(tmp_path)
    proved = [
        each
        for each in check_json(root, "--no-cache")["findings"]
        if each["confidence"] == "proved" and each["family"] in PROVABLE and each["path"].endswith((".md", ".rst"))
    ]
    project = open_project(root)
    places = {(each["path"], line) for each in proved for line in lines_that_open_a_block_with(each, project)}
    for index, (path, line) in enumerate(sorted(places, reverse=True)):
        lines = (root / path).read_bytes().splitlines(keepends=True)
        lines.insert(line - 1, f"{HARMLESS[(index + len(name)) % len(HARMLESS)]}\n\n".encode())
        (root / path).write_bytes(b"".join(lines))
    after = shown(root)
    assert [each["message"] for each in proved if (each["rule"], each["path"], each["fingerprint"]) not in after] == []


@pytest.mark.parametrize(
    ("use", "rule"),
    [
        ("```python\nfrom shop import price_list\n```\n", "unknown-import"),
        ("```python\nimport shop\n\nshop.price_list()\n```\n", "unknown-attribute"),
        ("Ask `shop.price_list` first.\n", "unresolved-reference"),
        ("See [the prices](../shop/price_list.txt).\n", "broken-link"),
    ],
)
def test_a_rename_that_breaks_fifty_pages_is_reported_in_full(use, rule, tmp_path):
    pages = {f"docs/aisle-{number}.md": f"# Aisle {number}\n\n{use}" for number in range(50)}
    write_files(tmp_path, pages | {"shop/__init__.py": "def price_list(): ...\n", "shop/price_list.txt": "tea\n"})
    commit_all(tmp_path)
    assert shown(tmp_path) == Counter()

    write_files(tmp_path, {"shop/__init__.py": "def tariff(): ...\n"})
    (tmp_path / "shop/price_list.txt").rename(tmp_path / "shop/tariff.txt")
    in_review = check_json(tmp_path, "--since", "HEAD")["findings"]
    commit_all(tmp_path)
    for findings in (in_review, check_json(tmp_path)["findings"]):
        assert {each["path"] for each in findings if each["rule"] == rule} == set(pages)
