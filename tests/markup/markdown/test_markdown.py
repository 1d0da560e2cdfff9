"""What the Markdown reader makes of each dialect."""

import pytest

from truedoc.document.blocks import ListItem
from truedoc.text import Unreadable

from support.markdown import read_markdown, texts


def targets(claims):
    return texts(claims, "target")


def test_columns_count_characters():
    document = read_markdown("# Café 🚚\n\n价格 `price` [é](menü.md)\n")
    assert document.inline_code[0].text.location()[1:] == (3, 5, 3, 10)
    assert document.links[0].target.location()[1:] == (3, 16, 3, 23)


def test_code_loses_its_container_prefix():
    document = read_markdown('1. Order.\n\n   > ```json title="a b"\n   > {\n   >   "a": 1}\n   > ```\n2. Pay.\n')
    (block,) = document.code_blocks
    assert (block.language, block.options, block.code.text) == ("json", {"title": "a b"}, '{\n  "a": 1}\n')
    assert block.code.location(4, 7)[1:3] == (5, 8)
    assert [type(each).__name__ for each in block.ancestors()] == ["Quote", "ListItem"]
    assert [(each.number, each.position) for each in document.blocks if isinstance(each, ListItem)] == [(1, 0), (2, 1)]


def test_a_fence_in_indented_code_is_content():
    (block,) = read_markdown("Type:\n\n    ```json\n    {\n    ```\n\nDone.\n").code_blocks
    assert (block.form, block.code.text) == ("indented", "```json\n{\n```")


def test_links_of_every_form():
    document = read_markdown(
        '[a](<b c.md> "t") [d](e(1).md) ![f](g\\_h.png) <https://i.org> (https://j.org/k_(l)).\n'
        "[![m](n.svg)](o.md) <a href='p.md?a&amp;b'>q</a> `[r](s)`\n\n[t]: u.md\n"
    )
    assert targets(document.links) == [
        *("b c.md", "e(1).md", "g_h.png", "https://i.org", "https://j.org/k_(l)"),
        *("n.svg", "o.md", "p.md?a&b", "u.md"),
    ]
    assert document.links[6].label.text == "![m](n.svg)"


def test_only_undefined_labels_are_references():
    document = read_markdown(
        '- [x] [a][b] [c][] [d] [e][F  g] m[0][1] $[y][z]$ [^1] [^2]\n\n!!! note "T"\n    [f g]: x.md\n\n[^1]: One.\n',
        "mkdocs",
    )
    found = [(each.kind, each.target.text) for each in document.references]
    assert found == [("label", "b"), ("label", "c"), ("shortcut", "d"), ("footnote", "2")]


def test_table_cells():
    document = read_markdown("| a | b |\n|---|---|\n| `c\\|d` | [e](f) |\n")
    assert [cell.text for cell in document.tables[0].rows[0]] == ["`c\\|d`", "[e](f)"]
    assert texts(document.inline_code) == ["c|d"]


def test_comments_hide_what_they_hold():
    document = read_markdown("<!-- a\n\n```json\n[b](c)\n-->\n\n[//]: # (d)\n\ne <!-- f -->\n")
    assert [each.text.split()[0] for each in document.comments] == ["a", "d", "f"]
    assert (document.code_blocks, document.links) == ((), ())


@pytest.mark.parametrize(
    ("dialect", "source", "plain", "identifier"),
    [
        ("github", "## A *b* `c` [d](e) {#f}", "A b c d {#f}", None),
        ("github", "<h2 align=center>A &amp; b</h2>", "A & b", None),
        ("github", "A\nb\n---", "A b", None),
        ("mkdocs", "## A `b` { #c .d }", "A b", "c"),
        ("mkdocs", "##A", "A", None),
        ("jekyll", "## A\n{: #b}", "A", "b"),
        ("mdx", "## A {#b}", "A", "b"),
        ("quarto", "## A {#sec-b .unnumbered}", "A", "sec-b"),
        ("myst", "## The {class}`A`", "The A", None),
        ("doc-builder", "## A[[b.C]]", "A", "b.C"),
    ],
)
def test_heading(dialect, source, plain, identifier):
    (heading,) = read_markdown(source + "\n", dialect).headings
    assert (heading.level, heading.plain, heading.explicit_id) == (2, plain, identifier)


def test_front_matter_is_only_at_the_top():
    document = read_markdown("---\ntitle: A\n---\n\nB\n\n---\nc: d\n---\n", "jekyll")
    assert (document.front_matter, texts(document.headings, "title")) == ({"title": "A"}, ["c: d"])


def test_mkdocs():
    document = read_markdown(
        '??? tip "`a`"\n\n    === "B"\n\n        ``` { .python }\n        --8<-- "c.py:d"\n        ```\n\n'
        "!!! note\nFlush.\n\n::: shop.Cart\n    options:\n      members:\n        - add\n        - total\n\n"
        "/// warning | E\n[`shop.vat`][]\n///\n\n{# [f](g) #}\n[h]({{ i | j }}.md) {% include 'k.md' %}\n",
        "mkdocs",
    )
    found = [(each.name, each.body is not None) for each in document.directives]
    assert found == [("tip", True), ("tab", True), ("note", False), ("mkdocstrings", False), ("warning", True)]
    assert [each.name for each in document.code_blocks[0].ancestors()] == ["tab", "tip"]
    assert [(each.form, each.target.text) for each in document.includes] == [("snippet", "c.py"), ("macro", "k.md")]
    assert [member.text for member in document.api_entries[0].members] == ["add", "total"]
    assert (targets(document.references), texts(document.inline_code)) == (["shop.vat"], ["a"])
    assert targets(document.links) == ["{{ i | j }}.md"]


def test_markdown_in_html():
    document = read_markdown('<div class="grid" id="a" markdown>\n- [b](c.md)\n</div>\n', "mkdocs")
    assert (targets(document.links), texts(document.anchors, "name")) == (["c.md"], ["a"])


def test_myst():
    document = read_markdown(
        "(a)=\n# B\n\n% c\n\n```{currentmodule} shop\n```\n\n::::{note} See {func}`d <e>`.\n"
        ":::{code-block} json\n:caption: f\n\n{}\n:::\n::::\n\n```{toctree}\n---\nglob: true\n---\nG <h>\n```\n\n"
        "```{eval-rst}\n.. autoclass:: Cart\n```\n",
        "myst",
    )
    (reference,), (block,), (entry,) = document.references, document.code_blocks, document.api_entries
    assert (reference.role, reference.target.text, reference.module) == ("func", "e", "shop")
    assert (block.language, block.code.text, block.options, block.parent.name) == (
        "json",
        "{}\n",
        {"caption": "f"},
        "note",
    )
    assert (entry.target.text, entry.module) == ("Cart", "shop")
    assert (targets(document.includes), texts(document.anchors, "name"), document.faults) == (["h"], ["a"], ())


def test_mdx():
    document = read_markdown(
        'import A from \'./a.mdx\';\n\n{/* [b](c) */}\n\n<Tabs>\n  <TabItem value="d" label="D">\n\n'
        "      ```py\n      e = 1\n      ```\n\n  </TabItem>\n</Tabs>\n\n"
        ":::tip[F]\n[g](h.md) {i[0]} {/* [j](k) */}\n:::\n\n"
        '<div id="l" style={{color: \'a>b\'}}>[m](n.md)</div>\n\n<img src={require("./o.png")} />\n',
        "mdx",
    )
    assert [each.name for each in document.directives] == ["tabs", "tabitem", "tip"]
    assert (document.code_blocks[0].code.text, texts(document.anchors, "name")) == ("e = 1\n", ["l"])
    assert (targets(document.links), targets(document.includes)) == (["h.md", "n.md"], ["./a.mdx"])
    assert (len(document.comments), document.references) == (2, ())


def test_jekyll():
    document = read_markdown(
        '[a]({{ "/b/" | relative_url }}){:target="_blank"}\n\n{% comment %}\n[c](d)\n{% endcomment %}\n\n'
        "{% highlight json linenos %}\n{% raw %}{{}}{% endraw %}\n{% endhighlight %}\n\n{% include e.html f='g' %}\n\n"
        '<img src="{{ "/h.png" | relative_url }}">\n',
        "jekyll",
    )
    assert targets(document.links) == ['{{ "/b/" | relative_url }}', '{{ "/h.png" | relative_url }}']
    assert [(each.language, each.code.text) for each in document.code_blocks] == [("json", "{{}}\n")]
    assert targets(document.includes) == ["e.html"]


def test_raw_tags_may_touch_a_fence():
    document = read_markdown("{% raw %}```yaml\na: {{ b }}\n```{% endraw %}\n\nThat is all.\n", "jekyll")
    assert (texts(document.code_blocks, "code"), document.faults) == (["a: {{ b }}\n"], ())


def test_quarto():
    document = read_markdown(
        "::: {.callout-note #a}\n::: {.b}\n```{python}\n#| label: fig-c\nd = 1\n```\n:::\n:::\n\n"
        "{{< include _e.qmd >}}\n",
        "quarto",
    )
    (cell,) = document.code_blocks
    assert (cell.language, cell.form, [each.name for each in cell.ancestors()]) == (
        "python",
        "cell",
        ["b", "callout-note"],
    )
    assert (texts(document.anchors, "name"), targets(document.includes)) == (["a", "fig-c"], ["_e.qmd"])


def test_doc_builder():
    document = read_markdown(
        "[[autodoc]] shop.Cart\n    - all\n    - add\n\n<Tip warning={true}>\n\n[`~Cart.add`] [`a`](b)\n\n</Tip>\n\n"
        '<hfoptions id="c">\n<hfoption id="d">\n\n```py\ne\n```\n\n</hfoption>\n</hfoptions>\n',
        "doc-builder",
    )
    (entry,) = document.api_entries
    assert (entry.target.text, [member.text for member in entry.members]) == ("shop.Cart", ["add"])
    assert [(each.kind, each.target.text) for each in document.references] == [("api", "~Cart.add")]
    assert [each.name for each in document.code_blocks[0].ancestors()] == ["hfoption", "hfoptions"]


def test_reading_resumes_after_an_unclosed_fence():
    document = read_markdown("```python\na = 1\n\nThen see [b](c.md) for more.\n\n```json\n{}\n```\n")
    assert texts(document.code_blocks, "code") == ["a = 1\n", "{}\n"]
    assert targets(document.links) == ["c.md"]


def test_nesting_has_a_limit():
    with pytest.raises(Unreadable, match="nested more than 60 deep"):
        read_markdown("".join("    " * depth + "!!! note\n" for depth in range(100)), "mkdocs")
    with pytest.raises(Unreadable, match="more unclosed blocks than the limit of 100"):
        read_markdown(":::tip\n" * 200, "mdx")
    with pytest.raises(Unreadable, match="nested more than 60 deep"):
        read_markdown(">" * 1000 + " a\n")
    assert len(read_markdown(">" * 60 + " a\n").blocks) == 61
