"""The model of mystmd beside real builds. They stop short of HTML, whose theme would have to be downloaded."""

import json
import re

import pytest

from truedoc.generators.mystmd.labels import project_labels

from support.generators import run_tool
from support.projects import open_project, write_files
from support.real_sites import one_to_a_paragraph, only_view, reported_lines

REFUNDS = """---
label: page-label
---
# Refunds

(Dam_aged)=
## Goods that arrive broken

## 2. Pay & go

## It's `twice`

## It's `twice`

:::{note}
:label: by-option
Keep it.
:::

:::{tip #in-braces} Title
Keep it.
:::

$$ a $$ (after-math)

$$
\\label{in-math} b
$$

```{include} _part.md
```

:::{glossary}
*Gift* voucher
: Paper.

Owner's cut

: Money.
:::

+++ {"label": "block"}

The end.
"""
CELLS = [
    {"cell_type": "code", "metadata": {}, "source": "#| label: cell\nx = 1", "outputs": [], "execution_count": None},
    {"cell_type": "markdown", "metadata": {"label": "by-metadata"}, "source": "## In a notebook"},
]
FILES = {
    "theme/template.yml": "jtex: v1\ntitle: None\nfiles: [template.yml]\n",
    "index.md": "# Shop\n",
    "guide/01-Refunds_Now.md": REFUNDS,
    "guide/_part.md": "(included)=\n## From a part\n",
    "guide/index.md": "# Guide\n",
    "guide/other.md": "# Other\n\n## Section\n",
    "guide/prices.csv": "",
    "more/10 Q&A.md": "# Ten\n",
    "more/2-other.md": "# Two\n",
    "more/2024-news.md": "# News\n",
    "more/left-out.md": "# Out\n\n(left-out)=\n## Unseen\n",
    "tour.ipynb": json.dumps({"cells": CELLS, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}),
}
SITE = "site:\n  template: ./theme\n"
TOC = """  toc:
    - file: index.md
    - title: Guide
      children:
        - file: guide/index.md
        - file: guide/01-Refunds_Now.md
        - file: guide/other
    - pattern: 'more/**/[0-9]*.md'
    - file: tour.ipynb
"""
SETTINGS = {
    "toc": {"myst.yml": f"version: 1\nproject:\n{TOC}{SITE}"},
    "folders": {
        "myst.yml": f"version: 1\nextends: base/base.yml\nproject: {{}}\n{SITE}  options: {{folders: true}}\n",
        "base/base.yml": f"version: 1\nproject:\n{TOC}",
    },
    "found": {"myst.yml": f"version: 1\nproject:\n  exclude: ['**/_*.md']\n{SITE}"},
    "legacy": {
        "myst.yml": f"version: 1\nproject: {{}}\n{SITE}",
        "_toc.yml": "format: jb-book\nroot: index\nchapters:\n- file: guide/other\n  sections:\n  - file: tour\n",
    },
}
TARGETS = """
#page-label #dam_aged #DAM_aged #dam-aged #goods-that-arrive-broken #id-2-pay-go #2-pay-go #its-twice #by-option
#in-braces #after-math #in-math #included #block #cell #cell-code #by-metadata #in-a-notebook #left-out #gone dam_aged
gone guide/other guide/other.md /guide/other.md guide/other.md#section guide/other.md#by-option guide/other.md#gone
guide/gone.md guide/prices.csv guide/gone.csv more/left-out.md /refunds-now /gone guide guide/other.html xref:gone/page
/guide/gone
"""
LINKS = [
    *(f"[link]({target})" for target in TARGETS.split()),
    *(f"{{ref}}`link <{label}>`" for label in ("Dam_aged", "section", "cell", "gone", "left-out")),
    *(f"{{term}}`link <{term}>`" for term in ("Gift voucher", "owner's cut", "voucher", "paper")),
    *(f"{{doc}}`link <{name}>`" for name in ("guide/other", "guide/gone")),
]


def build(root, files):
    write_files(root, FILES | files)
    # With no registry to ask, it looks for no update.
    run_tool(root, "myst", "build", "--site", npm_config_registry="off:")
    return json.loads((root / "_build/site/myst.xref.json").read_text(encoding="utf-8"))["references"]


@pytest.mark.parametrize("name", SETTINGS)
def test_routes_and_labels(tmp_path, name):
    references = build(tmp_path, SETTINGS[name])
    view = only_view(open_project(tmp_path))
    assert set(view.site.settings["urls"].values()) == {each["url"].lstrip("/") for each in references}
    labels = {each["identifier"] for each in references if "identifier" in each} - {"cell-code", "cell-outputs"}
    assert project_labels(view.project, view).keys() == {each for each in labels if not each.startswith("term-")}


def first_link(node):
    if node["type"] in {"link", "crossReference"}:
        return node
    return next(filter(None, map(first_link, node.get("children", ()))), None)


def test_our_broken_links_are_the_real_ones(tmp_path):
    text, lines = one_to_a_paragraph(LINKS, "# Shop\n\n")
    urls = {each["url"] for each in build(tmp_path, SETTINGS["toc"] | {"index.md": text})}
    (block,) = json.loads((tmp_path / "_build/site/content/index.json").read_text(encoding="utf-8"))["mdast"][
        "children"
    ]
    broken = set()
    for link, node in zip(LINKS, map(first_link, block["children"]), strict=True):
        is_served = node["type"] == "link" and re.sub("^/?", "/", node["url"]) in urls
        if not (node.get("resolved") or node.get("static") or is_served):
            broken.add(link)
    assert {lines[line] for line in reported_lines(tmp_path, "index.md")} == broken
