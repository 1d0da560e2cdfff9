"""Each of these pages has a fault exactly where its real renderer shows the markup as text, or leads elsewhere."""

import cmarkgfm
import markdown
import pytest
from selectolax.lexbor import LexborHTMLParser

from support.markdown import MKDOCS_EXTENSIONS, read_markdown


def rendered(source, dialect):
    if dialect == "mkdocs":
        return LexborHTMLParser(markdown.markdown(source, extensions=[*MKDOCS_EXTENSIONS, "pymdownx.highlight"]))
    return LexborHTMLParser(cmarkgfm.github_flavored_markdown_to_html(source, cmarkgfm.Options.CMARK_OPT_UNSAFE))


@pytest.mark.parametrize(
    "header",
    [
        *("py", 'py title="a b.py"', 'py linenums="1" hl_lines="1"', 'py {test="skip"}', '{.py test="skip"}'),
        *('py test="skip"', 'py title="a" lint="skip"', 'py title="a', "py title=a", "3:9:shop/till.py", "py,no_run"),
        *('py title="a=b"', 'py title="{a}" test="skip"'),
    ],
)
def test_opening_lines(header):
    source = f"```{header}\npay()\n```\n"
    assert bool(read_markdown(source, "mkdocs").faults) == (rendered(source, "mkdocs").css_first("pre") is None)


@pytest.mark.parametrize(
    "source",
    [
        "```py\npay()\n```\n",
        '```py hl_lines="1"\npay()\n```\n',
        '```py title="a"\npay()\n```\n',
        "!!! note\n\n    ```py\n    pay()\n    ```\n",
        "- Pay:\n\n    ```py\n    pay()\n    ```\n",
        "> ```py\n> pay()\n> ```\n",
    ],
)
def test_fences_without_superfences(source):
    page = markdown.markdown(source, extensions=["admonition", "fenced_code"])
    assert bool(read_markdown(source, "mkdocs", listed=["admonition"]).faults) == ("<pre" not in page)


@pytest.mark.parametrize("dialect", ["github", "mkdocs"])
@pytest.mark.parametrize(
    ("source", "leak"),
    [
        ("<div>\n\nSee [a](b.md).\n\n</div>\n", "]("),
        ("<div markdown>\n\nSee [a](b.md).\n\n</div>\n", "]("),
        ("<div><div></div>\n\n## Prices\n\n</div>\n", "##"),
        ("<div></div>\n\n## Prices\n\n<div></div>\n", "##"),
        ("<details>\n<summary>A</summary>\n\n* tea\n\n</details>\n", "*"),
        ("<details>\n<summary>A</summary>\n\n```md\n\n## Prices\n```\n\n</details>\n", "```"),
        ("!!! note\n\n    <div>\n\n    See [a](b.md).\n\n    </div>\n", "]("),
        ("````python\npay()\n\n## Next\n\n```python\nleave()\n````\n", "## Next"),
        ("See {external+bank:doc}`rates`.\n", "{external"),
    ],
)
def test_leaks(source, leak, dialect):
    assert bool(read_markdown(source, dialect).faults) == (leak in rendered(source, dialect).text())


@pytest.mark.parametrize(
    "source", ["**Note:**this", "**Note:** this", "**茶(tea)**를", "的**「茶」**", "**茶**를", "**A**b"]
)
def test_stars_beside_punctuation(source):
    assert bool(read_markdown(source).faults) == ("**" in rendered(source, "github").text())


@pytest.mark.parametrize("dialect", ["github", "mkdocs"])
def test_the_definition_that_counts(dialect):
    source = "[a]\n\n[a]: 3\n[a]: 4\n"
    [fault] = read_markdown(source, dialect).faults
    assert fault.message.endswith(f"gets line {rendered(source, dialect).css_first('a').attributes['href']}")
