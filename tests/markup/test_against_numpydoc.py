"""A section's title is a fault just where numpydoc loses the section, and only on a site without napoleon."""

import pytest
from numpydoc.docscrape import NumpyDocString
from sphinx.ext.napoleon import Config, NumpyDocstring

from truedoc.document.model import Owner
from truedoc.document.page import Page, Site
from truedoc.markup.docstrings.reader import read_docstring
from truedoc.text import Fragment, Source

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SOUND = ["Parameters\n----------", "Parameters\n------------", "Parameters\n==========", "parameters\n----------"]
ONLY_FOR_NAPOLEON = [
    "Parameters\n---------",
    "Parameters\n---",
    "Parameters\n--",
    "Parameters\n~~~~~~~~~~",
    "Args\n----",
]


def docstring(title):
    return f"Sell.\n\n{title}\nsku : str\n    Tea."


def faults(text, *extensions, kind="function"):
    site = Site("sphinx", "docs", "docs/conf.py", extensions={name: {} for name in extensions})
    page = Page("shop.py", "module", "rst", site)
    return read_docstring(page, Owner("shop", "price", kind, 1), Fragment.of(Source("shop.py", text))).faults


@pytest.mark.parametrize("title", [*SOUND, *ONLY_FOR_NAPOLEON, "Text.\nParameters\n----------", "Params\n------"])
def test_a_fault_is_a_lost_section(title):
    text = docstring(title)
    assert len(faults(text, "numpydoc")) == (title not in SOUND)
    assert bool(NumpyDocString(text)["Parameters"]) == (title in SOUND)
    for fault in faults(text, "numpydoc"):
        replaced = fault.text if fault.replaced is None else fault.replaced
        if fault.replacement:
            assert NumpyDocString(text[: replaced.start] + fault.replacement + text[replaced.end :])["Parameters"]


@pytest.mark.parametrize("title", ONLY_FOR_NAPOLEON)
def test_napoleon_forgives(title):
    text = docstring(title)
    assert ":param sku:" in str(NumpyDocstring(text, Config()))
    assert not faults(text, "sphinx.ext.napoleon")
    assert not faults(text, "sphinx.ext.napoleon", "numpydoc")


def test_a_module_and_printed_output_are_left_alone():
    assert not faults("Sell.\n\nExample\n-------\nTea.", "numpydoc", kind="module")
    assert not faults("Sell.\n\nExamples\n--------\n>>> report()\nTotals\nNote\n--\n3", "numpydoc")


def test_a_subtitle_of_the_notes_is_left_alone():
    assert not faults("Sell.\n\nNotes\n-----\nFresh.\n\nExample\n^^^^^^^\nTea.", "numpydoc")
