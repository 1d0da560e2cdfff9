"""Builds small sites with the real Jekyll, and compares their files, ids and broken links with ours."""

import pytest

from truedoc.sites.anchors import page_anchors

from support.generators import run_tool
from support.projects import open_project
from support.real_sites import assert_same_verdicts, built_files, built_ids, link_list, our_routes


def page(front_matter="", body="Tea.\n"):
    return f"---\ntitle: Shop\n{front_matter}\n---\n\n{body}"


HEADINGS = """\
## Postage & packing

## 2. Café `add_item()` **now**

## Notes

## Notes

## Floor space in m², at ½ price

## 配送方法

## Coats
{: #winter }

## Hats {#summer}

A paragraph.
{: #own-id}
"""
LINKS = link_list(
    *("/about.html", "/vouchers.html", "/staff/rota.html", "/guides/till.html", "/notes/todo.html", "/_loose/a.html"),
    *("/shop%20news/2024/03/01/list.html", "/shop/news/2024/03/01/list.html", "/shop/news/2024/03/02/words.html"),
    *("/2999/01/01/ahead.html", "#winter", "#coats", "help/", "/help/desk.html#nowhere", "/loose/a.html"),
)
FILES = {
    "index.md": page(body=HEADINGS + LINKS),
    "about.markdown": page(),
    "vouchers.md": page("published: false"),
    "help/index.html": page(),
    "help/desk.md": page(),
    "help/v1.2.md": page("permalink: /help/v1.2"),
    "help/moved.html": page("permalink: /elsewhere/:basename/"),
    "help/off.html": page("published: false"),
    "help/plain.html": "<p>Copied.</p>",
    "help/prices.json": page("permalink: /data/prices.json"),
    "help/_partial.md": page(),
    "help/logo.png": "",
    "secret/a.md": page(),
    "secret/open.md": page("published: true"),
    "notes/todo.md": page(),
    "notes/kept.md": page(),
    "notes-old/a.md": page(),
    "deep/er/build.log": "",
    "_loose/a.md": page(),
    "_pages/faq.md": page("permalink: /faq/"),
    "_pages/terms.md": page(),
    ".well-known/security.txt": "",
    "node_modules/a/b.md": page(),
    "_drafts/idea.md": page("permalink: /idea/"),
}
COLLECTED = {
    "_guides/till.md": page(),
    "_guides/more/Card Reader.md": page(),
    "_guides/more/index.md": page(),
    "_guides/more/reader.png": "",
    "_guides/secret/a.md": page(),
    "_guides/off.md": page("published: false"),
    "_teas/Earl_Grey.md": page(),
    "_teas/2020-01-01-green.md": page("slug: Sencha No. 1"),
    "_staff/rota.md": page(),
    "_staff/photo.png": "",
    "_posts/2024-03-01-list.md": page("categories: [Shop News]"),
    "_posts/2024-03-02-words.md": page("categories: Shop News"),
    "_posts/2024-03-03-one.md": page("category: Shop News"),
    "_posts/2024-03-04-both.md": page("category: a\ncategories: [2024, B, b]"),
    "_posts/2024-3-5-Tea & Café_2.md": page(),
    "_posts/old/2024-03-06-dated.md": page("date: 2023-12-31\nslug: New_Name"),
    "_posts/2024-03-07-bare.md": "No front matter.\n",
    "_posts/2024-03-08-markup.html": page(),
    "_posts/2024-03-09-off.md": page("published: false"),
    "_posts/2024-03-10-own.md": page("permalink: /own/:year/:slug"),
    "_posts/2999-01-01-ahead.md": page(),
    "_posts/undated.md": page(),
    "_posts/photo.png": "",
    "Blog/_posts/2024-03-11-filed.md": page("categories: [tea]"),
}
SETTINGS = """\
exclude: [notes, "*.log"]
include: [_pages, .well-known, notes/kept.md]
collections:
  guides: {output: true}
  teas: {output: true, permalink: "/tea/:name/:title/"}
  staff: {}
defaults:
  - {scope: {path: secret}, values: {published: false}}
  - {scope: {path: "_guides/sec*"}, values: {published: false}}
  - {scope: {path: "_posts/old", type: posts}, values: {categories: [archive]}}
"""


def build(tmp_path, more, collections_dir=""):
    files = FILES | {collections_dir + path: text for path, text in COLLECTED.items()}
    project = open_project(tmp_path / "repository", files | {"_config.yml": SETTINGS + more})
    run_tool(
        tmp_path / "repository", "jekyll", "build", "--disable-disk-cache", "-d", tmp_path / "site", LANG="C.UTF-8"
    )
    return project, tmp_path / "site"


def test_broken_links_are_the_real_ones(tmp_path):
    project, out = build(tmp_path, "")
    assert_same_verdicts(project, "index.md", out, "index.html")
    assert set(our_routes(project)) == built_files(out)
    assert page_anchors(project, "index.md", False).ids == built_ids(out / "index.html")


@pytest.mark.parametrize(
    ("more", "collections_dir"),
    [
        ("permalink: pretty\nfuture: true\nunpublished: true\nshow_drafts: true\nkramdown: {input: kramdown}", ""),
        ("permalink: weekdate\ncollections_dir: all\nkramdown: {auto_id_prefix: h-}", "all/"),
        ("permalink: /:slugified_categories/:short_month/:i_day/:y_day_:slug\nkramdown: {auto_ids: false}", ""),
    ],
)
def test_files_and_anchors(tmp_path, more, collections_dir):
    project, out = build(tmp_path, more, collections_dir)
    assert set(our_routes(project)) == built_files(out)
    assert page_anchors(project, "index.md", False).ids == built_ids(out / "index.html")
