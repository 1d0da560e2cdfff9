"""What truedoc calls a slip loses its content in napoleon, docutils and griffe, and what it passes doesn't."""

import griffe
import pytest
from docutils import nodes
from docutils.core import publish_doctree
from sphinx.domains.python import PyObject
from sphinx.ext.napoleon import Config, GoogleDocstring, NumpyDocstring

from truedoc.document.model import Owner
from truedoc.document.page import Page
from truedoc.markup.docstrings.reader import read_docstring
from truedoc.markup.docstrings.slips.find import slips_in
from truedoc.text import Fragment, Source

FIELDS_OF_SPHINX = {"Yields", *(name for field in PyObject.doc_field_types for name in field.names)}
SECTIONS_OF_GRIFFE = {"parameters", "returns", "raises", "yields"}

SLIPS = [
    ":parma sku: Tea.",
    ":param sku Tea.",
    ":param: sku Tea.",
    ": param sku: Tea.",
    "param sku: Tea.\n\n:date: Today.",
    ":returns Tea.",
    ":retruns: Tea.",
    "Arg:\n    sku: Tea.",
    "Argument:\n    sku: Tea.",
    "Args\n    sku: Tea.",
    "Args;\n    sku: Tea.",
    "Args :\n    sku: Tea.",
    "Args:\nsku: Tea.",
    "Args:\n\nsku: Tea.",
    "Args:\n    sku Tea.",
    "Retruns:\n    Tea.",
    "Returns:\nTea.",
    "Rasies:\n    KeyError: Tea.",
    "Paramters\n---------\nsku : str\n    Tea.",
    "Parameters:\n-----------\nsku : str\n    Tea.",
    "Parameters\nsku : str\n    Tea.",
    "Parameters\n\n----------\nsku : str\n    Tea.",
]
SLIPS_THAT_GRIFFE_FORGIVES = [":param sku:Tea.", ":param sku : Tea.", ":params sku: Tea."]
SOUND = [
    ":param sku: Tea.",
    ":arg str sku: Tea.",
    ":return: Tea.",
    "Args:\n    sku: Tea.",
    "Args:\n\n    sku: Tea.",
    "Params:\n    sku: Tea.",
    "Return:\n    Tea.",
    "Yield:\n    Tea.",
    "Parameters\n---\nsku : str\n    Tea.",
    "Return\n------\nstr\n    Tea.",
]


def has_slip(text, dialect="rst"):
    page, owner = Page("shop.py", "module", dialect), Owner("shop", "price", "function", 1)
    return any(slips_in(read_docstring(page, owner, Fragment.of(Source("shop.py", f"Sell.\n\n{text}")))))


def sphinx_reads(text):
    converted = str(GoogleDocstring(str(NumpyDocstring(f"Sell.\n\n{text}\n", Config())), Config()))
    tree = publish_doctree(converted, settings_overrides={"report_level": 5})
    names = [each.astext().split() for each in tree.findall(nodes.field_name)]
    return any(words[0] in FIELDS_OF_SPHINX and (words[0] != "param" or words[-1] == "sku") for words in names)


def griffe_reads(text):
    styles = ("google", "numpy", "sphinx")
    sections = [each for style in styles for each in griffe.Docstring(f"Sell.\n\n{text}").parse(style, warnings=False)]
    return any(each.kind.value in SECTIONS_OF_GRIFFE for each in sections)


@pytest.mark.parametrize("text", [*SLIPS, *SLIPS_THAT_GRIFFE_FORGIVES])
def test_a_slip_loses_its_content(text):
    assert has_slip(text)
    assert not sphinx_reads(text)
    assert griffe_reads(text) == (text in SLIPS_THAT_GRIFFE_FORGIVES) != has_slip(text, "mkdocs")


@pytest.mark.parametrize("text", SOUND)
def test_what_a_tool_reads_is_no_slip(text):
    assert sphinx_reads(text) or griffe_reads(text)
    assert not has_slip(text)
