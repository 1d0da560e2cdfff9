"""VitePress' routes, anchors, broken links and markup, against a real build."""

import pytest

from support.built_site import BuiltSite, links_to
from support.generators import link_node_modules, run_tool
from support.projects import check_json, write_files

CONFIG = """
import {defineConfig} from 'vitepress'

export default defineConfig({
  base: '/shop/',
  srcDir: 'pages',
  srcExclude: ['**/TODO.md', 'drafts/**'],
  cleanUrls: CLEAN,
  ignoreDeadLinks: true,
  rewrites: {'staff/README.md': 'staff/index.md', 'parts/:name/docs/:rest*': ':name/:rest*', 'en/(.*)': '(.*)'},
})
"""
HEADINGS = """
## Pay & go
## Pay & go
## 2. The `open_till()` call
## Crème brûlée, “fresh”!
## Cards {#by-card}
## Cash {.wide #by-cash}
## *Very* [late](/) orders <span>new</span>
## 价格：表
## Tea — or C++?

A paragraph. {#said}

<!--@include: ./parts/hours.md#week-->
"""
FROM_TILL = """
./refunds refunds.md ./refunds.html ./refunds.md#late ./refunds#early ../refunds /guide/refunds /guide/refunds.md
/shop/guide/refunds ./ ./index.md ../ /guide/ /guide ./refunds/ /staff/ /staff/README.md ../staff/README.md /tea/brew
/parts/tea/docs/brew ../parts/tea/docs/brew.md /hello /en/hello ./TODO.md /drafts/soon /list.txt /none.txt /old.html
./prices.csv ../../../CONTRIBUTING.md /goods/tea /goods/tea/milk ../headings#_2-the-open-till-call ../headings#by-card
../headings#cards ../headings#pay--go ../headings#pay-go-1 ../headings#weekdays ./none.md /cellar/ /cellar/README.md
"""
MARKUP = {
    "::: tip A title\nBring a bag.\n:::": "custom-block",
    "::: details\nBring a bag.\n:::": "custom-block",
    "::: note\nBring a bag.\n:::": "custom-block",
    ":::caution\nBring a bag.\n:::": "custom-block",
    "<<< @/till.py#open{1 python} [Till]": "opened",
    "<<< ../till.py": "opened",
    "<<< @/till.py#shut": "never shown",
    "<!--@include: ../parts/hours.md{1,3}-->": "Weekdays",
    "<!-- @include: @/parts/hours.md -->": "Weekdays",
    "<!--@include: ./hours.md-->": "Weekdays",
}
"""Each with what its page shows if it works."""
FILES = {
    "pages/index.md": "Welcome.\n",
    "pages/headings.md": HEADINGS,
    "pages/parts/hours.md": "<!-- #region week -->\n## Weekdays\n\nAt nine.\n<!-- #endregion week -->\n",
    "pages/guide/index.md": "Guide.\n",
    "pages/guide/till.md": links_to(FROM_TILL),
    "pages/guide/refunds.md": "## Late\n\nNo.\n",
    "pages/guide/TODO.md": "Later.\n",
    "pages/guide/prices.csv": "tea,2\n",
    "pages/drafts/soon.md": "Soon.\n",
    "pages/staff/README.md": "Staff.\n",
    "pages/cellar/README.md": "Cold.\n",
    "pages/en/hello.md": "Hello.\n",
    "pages/parts/tea/docs/brew.md": links_to("./deep/pot ../guide/till.md ../../../guide/refunds.md ./none"),
    "pages/parts/tea/docs/deep/pot.md": "Pot.\n",
    "pages/goods/[name].md": "A good.\n",
    "pages/goods/[name].paths.js": "export default {paths: () => [{params: {name: 'tea'}}]}\n",
    "pages/public/list.txt": "tea\n",
    "pages/public/old.html": "<p>Old.</p>\n",
    "pages/till.py": "# region open\nprint('opened')\n# endregion open\n",
    **{f"pages/markup/{number}.md": f"{text}\n" for number, text in enumerate(MARKUP)},
}


@pytest.fixture(scope="module", params=["false", "true"], ids=["html", "clean"])
def site(tmp_path_factory, request):
    files = {f"docs/{path}": text for path, text in FILES.items()} | {"CONTRIBUTING.md": "Send a patch.\n"}
    files["docs/.vitepress/config.mts"] = CONFIG.replace("CLEAN", request.param)
    work = write_files(tmp_path_factory.mktemp("build"), files | {"package.json": '{"type": "module"}'})
    link_node_modules(work)
    run_tool(work, "vitepress", "build", "docs")
    return BuiltSite(write_files(tmp_path_factory.mktemp("sources"), files), work / "docs/.vitepress/dist", "/shop/")


def test_the_routes_are_the_built_ones(site):
    assert set(site.modelled_pages()) == site.built_pages() - {"goods/tea.html"}


def test_the_anchors_are_the_built_ones(site):
    assert site.modelled_ids("docs/pages/headings.md") == site.built_ids("headings.html", "main [id]")


@pytest.mark.parametrize(
    ("page", "url"), [("guide/till.md", "guide/till.html"), ("parts/tea/docs/brew.md", "tea/brew.html")]
)
def test_the_broken_links_are_the_dead_ones(site, page, url):
    path = f"docs/pages/{page}"
    # Whether a link leaves the site's base for another part of the host can't be told.
    dead = site.dead_links(path, f"/shop/{url}") - {"../../../guide/refunds.md"}
    assert site.reported_links(path) - {"../../../guide/refunds.md"} == dead != set()
    assert site.reported_links(path, with_build=True) == site.reported_links(path)


def test_the_markup_that_is_reported_is_what_fails(site):
    pages = {text: (site.output / f"markup/{number}.html").read_text() for number, text in enumerate(MARKUP)}
    failing = {text for text, page in pages.items() if MARKUP[text] not in page}
    findings = check_json(site.root, "docs/pages/markup")["findings"]
    assert {(site.root / each["path"]).read_text().strip() for each in findings} == failing
