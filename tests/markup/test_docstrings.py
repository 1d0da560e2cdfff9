"""Docstrings of every style, with their positions in the module."""

import ast

import pytest

from truedoc.document.model import Owner
from truedoc.document.page import Page
from truedoc.markup.docstrings.literal import docstring_text
from truedoc.markup.docstrings.reader import read_docstring
from truedoc.text import Fragment, Source

DIALECTS = ["rst", "plain", "mkdocs", "doc-builder"]


def read(text, dialect):
    owner = Owner("shop", "Cart.add", "function", 1)
    return read_docstring(Page("shop.py", "module", dialect), owner, Fragment.of(Source("shop.py", text)))


@pytest.mark.parametrize(
    "literal",
    [
        '"""Tea."""',
        '"""\n    Größe\n\n      tea\n    """',
        "'''A \\'b\\' \\\n    c\\n    \\x41\\u00e9\\N{BULLET}\\101 \\\\ tea'''",
        'r"""A \\n \\""" tea\n\tb\n\t\tc"""',
        "(\"A \"  # remark\n    'tea')",
    ],
)
def test_the_text_is_what_python_sees(literal):
    source = Source("shop.py", f"def add():\n    {literal}\n")
    text = docstring_text(source, source.text.index(literal), len(source.text) - 1)
    assert text.text == ast.get_docstring(ast.parse(source.text).body[0]).rstrip()
    assert text.offset(text.text.lower().index("tea")) == source.text.lower().index("tea")


STYLES = {
    "google": """Add.

Args:
    sku (dict(str: int), optional): The item.
        Note: glass is wrapped.
    Default: none of them.
    *sizes: The sizes.

Raises:
    KeyError: If it is unknown.

Returns:
    bool: Whether it
        fits.
""",
    "numpy": """Add.

Parameters
----------
sku : dict(str: int), optional
    The item.
*sizes
    The sizes.

Raises
------
KeyError
    If it is unknown.

Notes
-----
count : not a parameter
""",
    "sphinx": "Add.\n\n:param sku: The item.\n:type sku: str\n:param \\*sizes: The sizes.\n:raises KeyError: If so.",
    "doc-builder": """Args:
    sku (`str`, *optional*,
        defaults to `"a:b"`):
        The item.
    *sizes (`int`) -- The sizes.
Raises:
    [`KeyError`]: If it is unknown.""",
    "bullets": """**Parameters:**

* **sku** - The item,
in full.
* `*sizes` - The sizes.

**Raises:**

* **KeyError** - If it is unknown.

Other: text.""",
}


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("style", STYLES)
def test_fields(style, dialect):
    document = read(STYLES[style], dialect)
    assert [(field.kind, field.name.text, field.stars) for field in document.fields] == [
        ("parameter", "sku", 0),
        ("parameter", "sizes", 1),
        ("raises", "KeyError", 0),
    ]
    assert document.fields[0].description.text.startswith("The item")
    assert not document.faults
    assert not document.code_blocks
    assert not document.headings


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    "text",
    [
        "Add.\n\nExample:\n    ```python\n    add(1)\n    ```",
        "Add.\n\nArgs:\n    sku: As in\n\n        ```python\n        add(1)\n        ```",
        "Add.\n\nExamples\n--------\n>>> add(1)",
        "Add, as in\n>>> add(1)",
        "Add.\n\nExample:\n    add(1)",
        "Add.\n\nExample::\n\n    add(1)",
    ],
)
def test_examples(text, dialect):
    (block,) = read(text, dialect).code_blocks
    assert block.code.text.strip().removeprefix(">>> ") == "add(1)"


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_section_inside_an_example_is_only_code(dialect):
    assert not read("Add.\n\n```python\nArgs:\n    size: 1\n```", dialect).fields


def test_a_docstring_that_nothing_renders_has_claims_but_no_faults():
    document = read("Use ``size`` of :class:`Cart`, x_ or |y|.\n.. note: ``a", "plain")
    assert [code.text.text for code in document.inline_code] == ["size"]
    assert [(each.target.text, each.module, each.within) for each in document.references] == [("Cart", "shop", "Cart")]
    assert not document.faults


def test_a_link_definition_serves_every_section():
    assert not read("Add.\n\nArgs:\n    sku: See [it][list].\n\n[list]: https://example.org", "github").references
