"""Builds small sites with the real MkDocs, and compares their pages and ids with ours."""

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from selectolax.lexbor import LexborHTMLParser

from truedoc.discovery.sites import all_sites, is_built
from truedoc.sites.anchors import page_anchors
from truedoc.sites.assembly import site_pages
from truedoc.sites.routes import built_paths

from support.projects import open_project

HEADINGS = """\
# Shop

## Postage & packing

## Café -- menu

## `Cart.add_item()` and **more**

## Notes

## Notes

## Notes

## 配送方法

## 🚚 1.2 [Dispatch](index.md), <em>fast</em>

## Coats { #winter }

A paragraph.
{ #own-id }

<a id="raw"></a>

--8<-- "parts/hours.md"
"""
PAGES = {
    "docs/index.md": HEADINGS,
    "docs/guide/README.md": "# Guide\n",
    "docs/guide/v1.2 notes.md": "# Notes\n",
    "docs/both/index.md": "# Index\n",
    "docs/both/README.md": "# Left out\n",
    "docs/drafts/spring.md": "# Left out\n",
    "docs/.hidden.md": "# Left out\n",
    "parts/hours.md": "## Opening hours\n\n## Notes\n",
}
SETTINGS = """\
site_name: Shop
exclude_docs: drafts/
plugins: []
markdown_extensions:
  - attr_list
  - pymdownx.snippets:
      base_path: !relative $config_dir
"""


@pytest.mark.parametrize(
    "more",
    [
        "",
        "use_directory_urls: false",
        "  - toc: {separator: _}",
        "  - toc: {slugify: !!python/name:markdown.extensions.toc.slugify_unicode }",
        "  - toc:\n      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}",
        "  - toc:\n      slugify: !!python/object/apply:pymdownx.slugs.slugify {}",
    ],
)
def test_pages_and_anchors(tmp_path, more):
    root, out = tmp_path / "repository", tmp_path / "site"
    project = open_project(root, PAGES | {"mkdocs.yml": SETTINGS + more})
    build(load_config(str(root / "mkdocs.yml"), site_dir=str(out)))
    (site,) = all_sites(project)

    ours = {built_paths(project, site, path)[0] for path in site_pages(project, site) if is_built(site, path)}
    assert ours == {path.relative_to(out).as_posix() for path in out.rglob("*.html")} - {"404.html"}

    html = LexborHTMLParser((out / "index.html").read_text(encoding="utf-8"))
    real = {node.id for node in html.css("[role=main] [id]")}
    ids = page_anchors(project, "docs/index.md", False).ids
    assert real <= ids
    # A heading with a tag or with dashes gets the spellings that other extensions would give it too.
    assert not [each for each in ids - real if "ispatch" not in each and "menu" not in each]
