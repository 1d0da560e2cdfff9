"""The MkDocs reading agrees with Python-Markdown, and any text at all is read with true positions."""

import dataclasses
import random
import textwrap

import markdown
import pytest
from selectolax.lexbor import LexborHTMLParser

from truedoc.text import Fragment

from support.markdown import MKDOCS_EXTENSIONS, read_markdown, texts

RENDERER = markdown.Markdown(
    extensions=[*MKDOCS_EXTENSIONS, "pymdownx.highlight"],
    extension_configs={"pymdownx.tabbed": {"alternate_style": True}},
)


def rendered(source):
    return LexborHTMLParser(RENDERER.reset().convert(source))


def random_blocks(chance, depth=0):
    def body():
        return textwrap.indent(random_blocks(chance, depth + 1), "    ")

    def block():
        n = chance.randrange(1000)
        leaves = [
            f"Café `code{n}` and [text](page{n}.md).",
            f"## Title {n}",
            f"```python\nx = {n}\n\n# [no](link)\nif x:\n    pass\n```",
            f'````text title="t"\n```\n!!! note {n}\n````',
            f"| a | b |\n|---|---|\n| `cell{n}` | [t](row{n}.md) |",
            f"> Quoted [text](quote{n}.md).",
        ]
        openers = [
            "!!! note\n",
            '!!! tip "Title"\n\n',
            '??? info "More"\n\n',
            f'=== "Tab {n}"\n\n',
            "- Item\n\n",
            "1. Step\n\n",
        ]
        return chance.choice(leaves) if depth > 2 or chance.random() < 0.6 else chance.choice(openers) + body()

    return "\n\n".join(block() for _ in range(chance.randint(1, 3)))


@pytest.mark.parametrize("seed", range(8))
def test_structure_agrees_with_python_markdown(seed):
    chance = random.Random(seed)
    for _ in range(25):
        source = random_blocks(chance) + "\n"
        page, document = rendered(source), read_markdown(source, "mkdocs")
        # Bullets right after numbers do join their list.
        assert all("the list above" in fault.message for fault in document.faults), source
        assert [code.strip() for code in texts(document.code_blocks, "code")] == [
            node.text().strip() for node in page.css("pre code")
        ], source
        assert texts(document.inline_code) == [node.text() for node in page.css(":not(pre) > code")], source
        assert texts(document.links, "target") == [node.attributes["href"] for node in page.css("a")], source
        assert [heading.plain for heading in document.headings] == [node.text() for node in page.css("h2")], source
        assert len(document.tables) == len(page.css("table")), source
        assert len(document.directives) == len(page.css(".admonition, details, .tabbed-block")), source


BEFORE = [
    "",
    "Text:\n",
    "Text:\n\n",
    "## Title\n",
    "```\na\n```\n",
    "- Item\n\n    Text:\n",
    "- Item\n",
    "!!! tip\n    Text:\n",
]
BLOCKS = [
    ("- one\n- two", "- one"),
    ("1. one\n2. two", "1. one"),
    ("| a | b |\n|---|---|\n| c | d |", "|---|"),
    ("| a | b |\n|---|\n| c | d |", "|---|"),
    ("!!! note\n    body", "!!! note"),
    ("!!! note Title here\n    body", "!!! note"),
    ("!!! note 'Title'\n    body", "!!! note"),
    ("!!! note:\n    body", "!!! note"),
    ('=== "Tab"\n\n    body', "==="),
    ("```python\na = 1\n````", "```"),
    ("```python\na = 1\n\nb = 2", "```"),
    ('```python title="a"\na = 1\n\nb = 2\n```', "```"),
    ("```python a.py\na = 1\n\nb = 2\n```", "```"),
    ("```python title=a.py\na = 1\n\nb = 2\n```", "```"),
    ("```python linenums\na = 1\n\nb = 2\n```", "```"),
    ("```python,ignore\na = 1\n\nb = 2\n```", "```"),
    ("```python {.a #b}\na = 1\n\nb = 2\n```", "```"),
]


@pytest.mark.parametrize(("block", "marker"), BLOCKS)
def test_a_fault_is_where_python_markdown_leaks_markup(block, marker):
    disagreements = []
    for before in BEFORE:
        source = before + textwrap.indent(block, "    " if before.startswith(("-", "!")) else "") + "\n"
        if bool(read_markdown(source, "mkdocs").faults) != (marker in rendered(source).text()):
            disagreements.append(source)
    assert disagreements == []


PIECES = [
    *(
        "\n",
        "\n",
        "\n",
        "\n\n",
        "\n\n",
        " ",
        "    ",
        "\t",
        "> ",
        "- ",
        "1. ",
        "# ",
        "#",
        "é",
        "🚚",
        "word",
        "Some text.",
    ),
    *(
        "```",
        "```py",
        "````",
        "~~~",
        "```{note}",
        "```{eval-rst}",
        ":::",
        ":::{tip}",
        "::: a.b",
        ":::tip",
        "/// note",
        "///",
    ),
    *(
        "`",
        "`a`",
        "{ref}",
        "[",
        "]",
        "(",
        ")",
        "[a](b)",
        "![",
        "[a]: b",
        "[^1]",
        "[^1]: ",
        "https://a.b",
        "**",
        "$$",
        "\\",
    ),
    *("!!! note", '=== "a"', '--8<-- "a"', "|", "|a|b|\n|-|-|\n", "---", "a: b", ": ", "(a)=", "% ", "{#a}", "{: #a}"),
    *("<!--", "-->", "<div markdown>", "</div>", "<Tip>", "</Tip>", "<a href='a'>", "<h2>a</h2>", "<code>", "</code>"),
    *("{{", "}}", "{% raw %}", "{% endraw %}", "{% include a %}", "{#", "#}", "{/*", "*/}", "[[autodoc]] a", "[!NOTE]"),
]


def fragments_in(value):
    if isinstance(value, Fragment):
        yield value
    elif isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from fragments_in(item)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            if field.name not in ("parent", "block", "page", "entry"):
                yield from fragments_in(getattr(value, field.name))


@pytest.mark.parametrize("dialect", ["github", "myst", "mkdocs", "mdx", "jekyll", "quarto", "doc-builder"])
def test_any_text_is_read_with_true_positions(dialect):
    chance = random.Random(dialect)
    for _ in range(300):
        source = "".join(chance.choices(PIECES, k=chance.randint(1, 30)))
        document = read_markdown(source, dialect)
        for fragment in fragments_in(document):
            for index, character in enumerate(fragment.text):
                # A blank may stand for a line break, and an escaped character starts at its backslash.
                assert character.isspace() or source[fragment.offset(index)] in (character, "\\"), (source, fragment)
        order = {block: index for index, block in enumerate(document.blocks)}
        assert all(block.parent is None or order[block.parent] < order[block] for block in order), source
