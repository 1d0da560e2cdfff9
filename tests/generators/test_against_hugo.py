"""The model of Hugo beside real builds."""

import pytest

from truedoc.evidence.lookup import Missing
from truedoc.sites.anchors import page_anchors
from truedoc.sites.built.pairing import the_build

from support.generators import run_tool
from support.projects import open_project, write_files
from support.real_sites import (
    built_files,
    built_ids,
    leads_somewhere,
    one_to_a_paragraph,
    only_view,
    parsed,
    reported_lines,
)

BASE = 'baseURL = "https://shop.test/"\nrefLinksErrorLevel = "warning"\ndisableKinds = ["rss", "sitemap"]\n'
HEADINGS = """
## Pay & go, "now"... it's `a_b.c` é ²
## 日本
## !!
## [Till](https://till.test) *and* basket
## Twice
## Twice
## Stated {.wide #own-id}
## Snake_case 2.0
"""


def page(front_matter="", body=""):
    return f"---\ntitle: The Till, A/B\n{front_matter}\n---\n{body}"


CONTENT = {
    "layouts/all.html": "<main>{{ .Content }}</main>",
    "layouts/_shortcodes/hide.html": "{{ if .Inner }}{{ end }}",
    "layouts/_shortcodes/note.html": "<aside>{{ .Inner | markdownify }}</aside>",
    "static/img/logo.png": "",
    "content/_index.md": page(),
    "content/Docs/My Page (v1.2) & é_x+y.md": page("aliases: [old, /Far/Away/, /flat.html]\ntags: [Big Deal]"),
    "content/Docs/headings.md": page(body=HEADINGS),
    "content/Docs/v1.2.md": page(),
    "content/Docs/README.md": "No front matter.",
    "content/Docs/.hidden.md": page(),
    "content/Docs/Pic.PNG": "",
    "content/Docs/draft.md": page("draft: true"),
    "content/Docs/unrendered.md": page("build: {render: never}"),
    "content/Docs/toml.md": '+++\nTitle = "Toml"\nSlug = "From TOML"\n+++\n',
    "content/Docs/json.md": '{\n"slug": "from-json"\n}\n',
    "content/Docs/deep/twin.md": page("slug: Other Name"),
    "content/Docs/part/_index.md": page(),
    "content/Docs/part/twin.md": page("url: /Some/Where"),
    "content/Docs/part/flat.md": page("url: rel/flat.html"),
    "content/Docs/part/only.md": page(),
    "content/Docs/part/only.de.md": page(),
    "content/Docs/leaf/index.md": page("slug: moved"),
    "content/Docs/leaf/inner.md": page(),
    "content/Docs/leaf/img/Plan.png": "",
    "content/posts/first.md": page("date: 2020-01-02"),
    "content/news/a/_index.md": page(),
    "content/news/a/b/item.md": page(),
}
SETTINGS = {
    "plain": {"hugo.toml": BASE},
    "ugly": {"hugo.toml": f"{BASE}uglyURLs = true\nbuildDrafts = true\ndisablePathToLower = true"},
    "permalinks": {
        "config/_default/hugo.toml": f"{BASE}removePathAccents = true",
        "config/_default/permalinks.yaml": "page:\n  posts: /:year/:month/:slug/\n"
        "  news: /n/:sections[1:]/:contentbasename",
        "config/_default/markup.json": '{"goldmark": {"parser": {"autoIDType": "github-ascii"}}}',
    },
    "languages": {
        "config.toml": f"{BASE}defaultContentLanguageInSubdir = true\n[languages.en]\nweight = 1\n[languages.de]\n"
        "weight = 2\n[markup.goldmark.parser]\nautoIDType = 'blackfriday'"
    },
    "mounts": {
        "hugo.toml": BASE + "[module]\nmounts = [{source = 'content', target = 'content'},"
        "{source = 'more', target = 'content/extra'}, {source = 'static/img', target = 'static/pictures'}]",
        "more/page.md": page(),
    },
}
URLS = """
../headings/ ../headings headings/ headings.md ../headings.md /docs/headings/ /Docs/headings/ /docs/gone/ ../gone/
/docs/headings/#own-id /docs/headings/#stated /docs/headings/#twice-1 /docs/headings/#twice-2 /docs/old/ /Far/Away/
/flat.html /docs/draft/ /docs/unrendered/ /docs/from-toml/ /docs/toml/ /docs/from-json/ /docs/deep/ /docs/deep/twin/
/docs/deep/other-name/ /Some/Where/ /rel/flat.html /docs/leaf/ /docs/moved/ /docs/moved/img/Plan.png /docs/moved/inner/
../Pic.PNG Pic.PNG /img/logo.png /img/gone.png /tags/ /tags/big-deal/ /tags/small-deal/ /posts/ /docs/v1.2/ /
part/only.md gone.md
"""
REFERENCES = """
headings headings.md Docs/headings /docs/headings.md ./headings.md ../headings.md headings#own-id headings#gone only
only.md /only part part/ part/_index.md part.md leaf leaf/index.md leaf/inner.md deep deep/twin twin b/item.md item
/docs/deep/other-name /tags /tags/big-deal draft _index.md / .. /posts posts /content/Docs/headings.md gone gone.md
"""
LINKS = [
    *(f"[{url}]({url})" for url in URLS.split()),
    *(f'[ref {target}]({{{{< relref "{target}" >}}}})' for target in REFERENCES.split()),
    '[after]({{< relref "headings" >}}#gone)',
    '[named]({{% relref path="headings" %}})',
]


def build(root, files):
    write_files(root, files)
    run_tool(root, "hugo", "--quiet", "--cacheDir", str(root / ".cache"), "-d", str(root.parent / f"{root.name}-built"))
    return root.parent / f"{root.name}-built"


@pytest.mark.parametrize("name", SETTINGS)
def test_routes_and_anchors(tmp_path, name):
    built = build(tmp_path / "site", CONTENT | SETTINGS[name])
    view = only_view(open_project(tmp_path / "site"))
    files = built_files(built)
    assert {route for route in view.routes() if route.endswith(".html")} - files == set()
    assert [file for file in files if isinstance(view.at_url(file), Missing)] == []
    (route,) = (route for route, source in view.routes().items() if source == "content/Docs/headings.md")
    assert page_anchors(view.project, "content/Docs/headings.md", False).ids == built_ids(built / route)


@pytest.mark.parametrize("hooks", ["never", "always"])
def test_our_broken_links_are_the_real_ones(tmp_path, hooks):
    text, lines = one_to_a_paragraph(LINKS, page())
    settings = f"{BASE}[markup.goldmark.renderHooks.link]\nuseEmbedded = '{hooks}'"
    built = build(tmp_path / "site", CONTENT | {"hugo.toml": settings, "content/Docs/links.md": text})
    paragraphs = parsed(built / "docs/links/index.html").css("p")
    hrefs = [(each.css_first("a") and each.css_first("a").attributes["href"]) or "" for each in paragraphs]
    broken = {
        link
        for link, href in zip(LINKS, hrefs, strict=True)
        if not href or not leads_somewhere(built, "docs/links/index.html", href)
    }
    if hooks == "always":
        # Other hooks do find a file beside the source, and a page that isn't rendered.
        broken -= {"[Pic.PNG](Pic.PNG)", "[/docs/unrendered/](/docs/unrendered/)"}
    assert {lines[line] for line in reported_lines(tmp_path / "site", "content/Docs/links.md")} == broken


def test_a_body_counts_only_where_it_is_rendered(tmp_path):
    bodies = [f"{{{{< {name} >}}}}\n[gone](/docs/{name}/)\n{{{{< /{name} >}}}}" for name in ("hide", "note")]
    text = page(body="\n\n".join(bodies))
    built = build(tmp_path / "site", CONTENT | {"hugo.toml": BASE, "content/Docs/links.md": text})
    html = (built / "docs/links/index.html").read_text(encoding="utf-8")
    assert "/docs/hide/" not in html
    assert 'href="/docs/note/"' in html
    assert reported_lines(tmp_path / "site", "content/Docs/links.md") == {10}


def test_a_build_is_paired_with_its_site(tmp_path):
    built = build(tmp_path / "site", CONTENT | SETTINGS["plain"])
    pages = the_build(open_project(tmp_path / "site", site=str(built))).pages
    assert pages["content/Docs/leaf/index.md"].endswith("/docs/moved/index.html")
