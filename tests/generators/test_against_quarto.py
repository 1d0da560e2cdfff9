"""Renders a small website and a book with the real Quarto, and compares their files, ids and links with ours."""

import re
from pathlib import Path

import pytest

from truedoc.sites.anchors import page_anchors

from support.generators import run_tool
from support.projects import check_json, open_project
from support.real_sites import assert_same_verdicts, built_files, built_ids, link_list, our_routes, parsed

HEADINGS = """\
## 1.2 Tea -- and... *more* m² é_x

## `add_item()`

## Notes

## Notes {#notes-1}

## Notes

## 3

## It's "hot" & sweet

## [Till](sub/till.qmd) ![the key](key.png)

## Damaged goods {#sec-damaged}

![A key](key.png){#fig-key}

$$ a = b $$ {#eq-sum}

| a |
|---|
| 1 |

: Prices {#tbl-prices}

::: {#box}
A [span]{#inner}.
:::

{{< include _hours.qmd >}}
"""
REFERENCES = """
See @sec-damaged, @Fig-key, [@eq-sum; @tbl-gone], -@tbl-prices, @sec-hours and (@sec-refunds).

Not @sec-lost. Nor me@sec-mail.org, `@sec-code` or \\@sec-escaped.

Read [this][Opening hours] and [that][Closing hours].
"""
COMMON = {
    "_hours.qmd": "## Opening hours {#sec-hours}\n",
    "key.png": "",
    "sub/till.qmd": "---\naliases: [old, /x/y.html, z/]\n---\n\n# Till\n\n## Refunds {#sec-refunds}\n\n[A]{#span}\n"
    "\n![Far](../key.png){#fig-far}\n",
    "notes/todo.qmd": "# To do\n",
}
WEBSITE = COMMON | {
    "_quarto.yml": "project:\n  type: website\n  render: ['*.qmd', '!notes/']\nformat: {html: {minimal: true}}\n",
    "index.qmd": HEADINGS
    + REFERENCES
    + link_list(
        *("sub/till.qmd#sec-refunds", "/sub/till.qmd#refunds", "sub/till.html", "sub/old/", "sub/z/", "x/y.html"),
        *("old/", "notes/todo.html", "plain.html", "_hours.html", "lists/other.html", "lists/a.html", "lists/a.qmd"),
        *("#sec-refunds", "#fig-key", "#fig-lock", "lists/b.qmd#1-tea", "lists/b.qmd#tea"),
    ),
    "plain.md": "# Plain\n",
    "lists/_metadata.yml": "from: markdown+lists_without_preceding_blankline\n",
    "lists/a.qmd": "---\noutput-file: other\n---\n\nWe sell:\n- tea\n- milk\n",
    "lists/b.qmd": "---\nfrom: markdown+gfm_auto_identifiers\n---\n\n## 1. Tea\n\nWe sell:\n- tea\n- milk\n",
}
BOOK = COMMON | {
    "_quarto.yml": "project: {type: book}\nbook:\n  title: Shop\n  chapters:\n    - index.qmd\n"
    "    - {part: More, chapters: [sub/till.qmd]}\nformat: {html: {minimal: true}}\n",
    "index.qmd": "# Shop\n\n"
    + HEADINGS
    + REFERENCES
    + link_list("#sec-refunds", "#till", "#span", "#fig-far", "#to-do", "sub/till.qmd#sec-damaged", "notes/todo.html"),
}


def run_quarto(folder, *arguments):
    """Quarto's conda package finds its parts only through the variables of an activated environment."""
    prefix = Path(run_tool(folder, "sh", "-c", "command -v quarto", check=False).strip()).parent.parent
    parts = {"DENO": "bin/deno", "DENO_DOM": "lib/deno_dom.so", "PANDOC": "bin/pandoc", "ESBUILD": "bin/esbuild"}
    parts |= {"DART_SASS": "bin/sass", "SHARE_PATH": "share/quarto"}
    variables = {f"QUARTO_{name}": str(prefix / path) for name, path in parts.items()}
    return run_tool(folder, "quarto", *arguments, **(variables if (prefix / "conda-meta").is_dir() else {}))


@pytest.fixture(scope="module", params=[WEBSITE, BOOK], ids=["website", "book"])
def rendered(request, tmp_path_factory):
    root, copy = tmp_path_factory.mktemp("repository"), tmp_path_factory.mktemp("copy")
    open_project(copy, request.param)
    run_quarto(copy, "render", "--output-dir", "out")
    return root, open_project(root, request.param), copy / "out"


def test_pages(rendered):
    _, project, out = rendered
    ours = {each for each in our_routes(project) if each.endswith(".html")}
    assert ours == {each for each in built_files(out) if each.endswith(".html")}


def test_anchors(rendered):
    _, project, out = rendered
    real = {
        each for each in built_ids(out / "index.html") if not re.match("quarto|title-block|TOC|toc|.*caption", each)
    }
    assert page_anchors(project, "index.qmd", False).ids - {"shop"} == real - {"shop"}


def test_broken_links_are_the_real_ones(rendered):
    _, project, out = rendered
    assert_same_verdicts(project, "index.qmd", out, "index.html")


def test_undefined_labels_are_those_that_show(rendered):
    root, _, out = rendered
    text = parsed(out / "index.html").body.text()
    shown = {*re.findall(r"\?@?([a-z]+-[a-z]+)", text), *re.findall(r"\]\[([\w ]+)\]", text)}
    findings = check_json(root, "--select", "undefined-label")["findings"]
    assert {re.findall("`(.*?)`", each["message"])[0] for each in findings} == shown
    assert {"sec-lost", "Closing hours"} <= shown


def test_glued_lists_are_those_that_run_on(rendered):
    root, _, out = rendered
    run_on = [each for each in built_files(out) if each.endswith(".html") and " - milk" in (out / each).read_text()]
    findings = check_json(root, "--select", "malformed-markup")["findings"]
    assert [each["path"].replace(".qmd", ".html") for each in findings] == run_on
