"""The model of Mintlify beside its makers' link checker. Only their servers build a site."""

import json

import pytest

from truedoc.sites.anchors import page_anchors

from support.generators import link_node_modules, run_tool
from support.projects import open_project, write_files
from support.real_sites import one_to_a_paragraph, only_view, reported_lines

CHECKER = """
import { buildGraph } from "@mintlify/link-rot/dist/static-checking/getBrokenInternalLinks.js";
const graph = await buildGraph(process.argv[2]);
graph.precomputeFileResolutions();
console.log(JSON.stringify({
  broken: graph.getBrokenInternalLinks({ checkAnchors: true }).map((each) => each.originalPath),
  ids: [...graph.getNode("guide/anchors.mdx").headingSlugs],
  written: [...graph.virtualNodes],
}));
"""
ANCHORS = """
# Top level
## Pay & go (v2.0)
## What's new?
## Say "it", and/or not: a_b
## `Till.open()` and more
## Café 日本
## 🚀 Launch -- now...
## Plan t
## Twice
## Twice
## Twice
##### Too deep
## Stated {#own-id}

<Accordion title="Fees & taxes: what's due">
Some.
</Accordion>

<Update label="March 2025">
News.
</Update>

<Steps titleSize="h3">
  <Step title="Open the till">
  Now.
  </Step>
</Steps>

<Tabs>
  <Tab title="On Linux">
  ### In a tab
  </Tab>
</Tabs>

<ParamField path="maxItems" type="int">
Most.
</ParamField>

<ResponseField name="total_price">
Sum.
</ResponseField>

<Card title="No anchor">
None.
</Card>
"""
RESPONSES = {"responses": {"200": {"description": "Fine"}}}
OPENAPI = {
    "openapi": "3.0.0",
    "info": {"title": "Shop", "version": "1"},
    "paths": {
        "/orders": {
            "get": {"summary": "List a shop's orders (v2)", "tags": ["Open Orders"], **RESPONSES},
            "put": {"summary": "List a shop's orders (v2)", "tags": ["Open Orders"], **RESPONSES},
            "post": {"x-mint": {"href": "/ordering/new"}, **RESPONSES},
            "delete": {"summary": "Hidden", "x-excluded": True, **RESPONSES},
        },
        "/orders/{id}/lines": {"get": RESPONSES},
    },
}
SETTINGS = {
    "name": "Shop",
    "theme": "mint",
    "colors": {"primary": "#225522"},
    "navigation": {"tabs": [{"$ref": "./nav/guide.json"}, {"tab": "API", "openapi": "openapi.json"}]},
    "redirects": [
        {"source": "/old", "destination": "/guide/anchors"},
        {"source": "/manual/:slug", "destination": "/guide/:slug"},
        {"source": "/v1/*", "destination": "/guide/*"},
    ],
}
TARGETS = """
/guide/anchors /guide/anchors/ /guide/anchors?tab=1 ./anchors ../guide/anchors ./anchors.mdx ./gone ../gone /gone
/gone/away /guide /guide/index /unlisted /drafts/plan /README /old /manual/anchors /manual/gone /v1/anchors /v1/gone
/images/logo.png /images/gone.png /guide/anchors#twice-3 /guide/anchors#twice-1 /guide/anchors#too-deep
/guide/anchors#no-anchor /guide/anchors#param-max-items /guide/anchors#pay-%26-go-v2-0 /guide/anchors#pay--go-v20
/api-reference/open-orders/list-a-shops-orders-v2 /api-reference/hidden /ordering/new /Guide/Anchors
"""
LINKS = {f"[link]({target})": target for target in TARGETS.split()} | {
    '<Card title="A" href="/card/gone" />': "/card/gone",
    '<Card title="B" href="/guide" />': "/guide",
    '<img src="/images/none.png" />': "/images/none.png",
}
PAGE, LINES = one_to_a_paragraph(LINKS)


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """The site's folder, with what the checker says of it."""
    files = {
        "docs.json": json.dumps(SETTINGS),
        "nav/guide.json": json.dumps({"tab": "Guide", "pages": ["guide/index", "guide/anchors", "guide/links"]}),
        "openapi.json": json.dumps(OPENAPI),
        ".mintignore": "drafts/\n",
        "guide/anchors.mdx": ANCHORS,
        "guide/links.mdx": PAGE,
    }
    others = ("guide/index.mdx", "unlisted.mdx", "drafts/plan.mdx", "README.md", "images/logo.png")
    root = write_files(tmp_path_factory.mktemp("site"), files | dict.fromkeys(others, "Text.\n"))
    tool = write_files(tmp_path_factory.mktemp("checker"), {"check.mjs": CHECKER})
    link_node_modules(tool, "mintlify")
    return root, json.loads(run_tool(tool, "node", "check.mjs", str(root)).splitlines()[-1])


def test_our_broken_links_are_the_real_ones(checked):
    root, real = checked
    assert {LINKS[LINES[line]] for line in reported_lines(root, "guide/links.mdx")} == set(real["broken"])


def test_anchors(checked):
    root, real = checked
    assert page_anchors(only_view(open_project(root)).project, "guide/anchors.mdx", False).ids == set(real["ids"])


def test_pages_of_a_specification(checked):
    root, real = checked
    written = {
        route.removesuffix(".html") for route, source in only_view(open_project(root)).routes().items() if not source
    }
    assert written - {"index", "old"} == set(real["written"])
