"""On seeded random nestings, a block is said to take in the rest of the page only where its renderer has it do so."""

import json
import random

import cmarkgfm
import markdown
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.container import container_plugin
from selectolax.lexbor import LexborHTMLParser

from support.generators import link_node_modules, run_tool
from support.markdown import MKDOCS_EXTENSIONS, read_markdown

PAGES = 150
LAST = "## Last\n\nGoodbye.\n"
HEADS = {"quarto": " {.callout-note}", "myst": "{note}", "mdx": "note", "vitepress": " tip", "mkdocs": " note"}
REMARK = """
import fs from "node:fs";
import {unified} from "unified";
import parse from "remark-parse";
import directive from "remark-directive";
const reader = unified().use(parse).use(directive);
const pages = JSON.parse(fs.readFileSync("pages.json"));
console.log(JSON.stringify(pages.map((page) => reader.parse(page).children.at(-1).type != "paragraph")));
"""
PANDOC = """
for _, page in ipairs(pandoc.json.decode(io.open("pages.json"):read("a"))) do
  local blocks = pandoc.read(page, "markdown").blocks
  print("verdict", blocks[#blocks].t ~= "Para")
end
"""


def nesting(chance, dialect, depth=0):
    """Some containers with markers of any length. A few lack their closer, or have one of another length."""
    mark = "/" if dialect == "mkdocs" else ":"
    for _ in range(chance.randint(1, 2)):
        length = chance.randint(3, 5)
        yield mark * length + HEADS[dialect]
        yield chance.choice(["Tea.", "Tea.", "```text\ntea\n```", "- tea\n- milk"])
        if depth < 2 and chance.random() < 0.5:
            yield from nesting(chance, dialect, depth + 1)
        if chance.random() < 0.9:
            yield mark * (length if chance.random() < 0.9 else chance.randint(3, 5))


def lacks_last_heading(html):
    return LexborHTMLParser(html).css_first("body > h2") is None


def has_stray_closer(tokens):
    """Whether MyST opens a block with a spare closer, which puts all later ones out of step."""
    return any(token.type == "colon_fence" and not token.info for token in tokens)


def overruns(pages, dialect, folder):
    """For each page, whether the real renderer puts its end inside a container. None where that tells nothing."""
    (folder / "pages.json").write_text(json.dumps(pages))
    if dialect == "quarto":
        (folder / "read.lua").write_text(PANDOC)
        printed = run_tool(folder, "pandoc", "lua", "read.lua").splitlines()
        return [line.endswith("true") for line in printed if line.startswith("verdict")]
    if dialect == "mdx":
        link_node_modules(folder)
        (folder / "read.mjs").write_text(REMARK)
        return json.loads(run_tool(folder, "node", "read.mjs"))
    if dialect == "mkdocs":
        return [
            lacks_last_heading(markdown.markdown(page, extensions=["fenced_code", "pymdownx.blocks.admonition"]))
            for page in pages
        ]
    # VitePress uses markdown-it-container, of which this plugin is a port.
    reader = MarkdownIt().use(colon_fence_plugin) if dialect == "myst" else MarkdownIt().use(container_plugin, "tip")
    return [None if has_stray_closer(reader.parse(page)) else lacks_last_heading(reader.render(page)) for page in pages]


def fence_faults(page, dialect):
    return [fault.message for fault in read_markdown(page, dialect).faults if fault.rule == "unclosed-fence"]


@pytest.mark.parametrize("dialect", HEADS)
def test_random_containers(dialect, tmp_path):
    chance = random.Random(dialect)
    pages = ["\n\n".join([*nesting(chance, dialect), LAST]) for _ in range(PAGES)]
    found = 0
    verdicts = overruns(pages, dialect, tmp_path)
    for page, is_overrun in zip(pages, verdicts, strict=True):
        is_reported = any("rest of the page" in message for message in fence_faults(page, dialect))
        assert is_overrun is not False or not is_reported, page
        if dialect == "quarto":
            assert bool(fence_faults(page, dialect)) == is_overrun, page
        found += is_reported and is_overrun is True
    assert found >= verdicts.count(True) / 3 > 0


@pytest.mark.parametrize("dialect", ["github", "mkdocs"])
def test_random_code_fences(dialect):
    """Whole blocks, some of which quote shorter fences or those of the other kind, render well and draw no fault."""
    chance = random.Random(dialect)

    def block(outer=""):
        markers = ["```", "~~~", "````", "`````"]
        marker = chance.choice([each for each in markers if not outer or not each.startswith(outer)])
        holds_one = not outer and chance.random() < 0.5
        label = chance.choice(["", "text", "markdown" if holds_one else "python"])
        body = (
            f"Write this:\n\n{block(marker)}" if holds_one else chance.choice(["pay()", "# Pay\n\npay()", "Pay now."])
        )
        return f"{marker}{label}\n{body}\n{marker}"

    for _ in range(PAGES):
        page = "\n\nThen go on with this:\n\n".join(block() for _ in range(3)) + f"\n\n{LAST}"
        if dialect == "mkdocs":
            html = markdown.markdown(page, extensions=MKDOCS_EXTENSIONS)
        else:
            html = cmarkgfm.github_flavored_markdown_to_html(page)
        assert not lacks_last_heading(html), page
        assert not fence_faults(page, dialect), page


@pytest.mark.parametrize(
    ("dialect", "page", "message"),
    [
        ("quarto", "::: a\n:::: b\nTea.\n::::\n:::\n", None),
        ("quarto", "::: a\n<!--\n::: b\n-->\nTea.\n:::\n", None),
        ("quarto", "::: a\n- ::: b\n  Tea.\n  :::\n:::\n", None),
        ("mdx", ":::note\nThe page ends here.\n", None),
        ("mdx", "::::note\n:::tip\nTea.\n\nMilk.\n::::\n\nBread.\n", None),
        ("mdx", ":::note\nTea.\n\nMilk.\n\n:::tip\nBread.\n:::\n", "not closed before the one on line 6"),
        ("mdx", "::::note\nTea.\n:::\n\nMilk.\n", "rest of the page"),
    ],
)
def test_what_a_container_takes_in(dialect, page, message):
    assert [message in each for each in fence_faults(page, dialect)] == ([True] if message else [])
