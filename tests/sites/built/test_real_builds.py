"""Runs `--site` on what the real Sphinx and MkDocs build. Each build exits 0."""

import subprocess
import sys

import pytest

from support.checkouts import found
from support.projects import truedoc, write_files

SPHINX = {
    "shop/__init__.py": "",
    "shop/cart.py": 'class Cart:\n    "A cart."\n    def total(self):\n        "The sum."\ndef empty():\n    "Tip."\n',
    "shop/till.py": 'import os\nos.environ["UNSET_TILL_KEY"]\ndef ring():\n    "Ding."\ndef shut():\n    "Bang."\n',
    "docs/conf.py": """\
import os, sys
sys.path.insert(0, os.path.abspath("."))
extensions = ["sphinx.ext.autodoc", "sphinx.ext.autosummary"]
html_css_files = ["till.css"]
""",
    "docs/index.rst": """\
Shop
====

.. toctree::

   api

This is release {{ release }}. A template has ``{{ name }}``, and a role is written ``:ref:`name```.

See `the scales <api.html#shop.cart.Scales>`_ and `the cart <#shop>`_.

Stock
-----

.. stocktable:: apples

Print
-----

.. only:: latex

   Fold here.

Gone
----

.. literalinclude:: gone.py
""",
    "docs/api.rst": """\
API
===

.. automodule:: shop.cart

.. autoclass:: Cart
   :members: total

.. autofunction:: shop.cart.empty
   :no-index:

.. autosummary::

   empty

Till
----

.. autofunction:: shop.till.ring
.. autofunction:: shop.till.shut
.. autofunction:: shop.cart.fill

Then `ring <#shop.till.ring>`_.
""",
}

MKDOCS = {
    "mkdocs.yml": "site_name: Shop\ntheme: material\nextra_css: [till.css]\nmarkdown_extensions: [fenced_code]\n",
    "docs/index.md": """\
# Shop

This is release {{ release }}. In a template, write {{ name }}.

See [paying](guide/paying.md#cards), [cheques](guide/paying.md#cheques) and [the top](#shop).

```text
{{ code }}
!!! tip
```
""",
    "docs/guide/paying.md": "# Paying\n\n## Cards\n\nAll of them.\n\n!!! note\n    No cheques.\n",
}


def build(root, *arguments):
    subprocess.run([sys.executable, "-m", *arguments], cwd=root, check=True, capture_output=True)


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_sphinx(tmp_path, builder):
    link = "api.html" if builder == "html" else "api/"
    write_files(tmp_path, SPHINX | {"docs/index.rst": SPHINX["docs/index.rst"].replace("api.html", link)})
    build(tmp_path, "sphinx", "-b", builder, "docs", "out/html")
    static = found(tmp_path)
    assert ("unresolved-autodoc", "docs/api.rst", 21) in static
    assert ("broken-anchor", "docs/index.rst", 10) in found(tmp_path, "--min-confidence", "possible")
    assert ("missing-include", "docs/index.rst", 27) in static
    assert [each for each in found(tmp_path, "--site", "out") if each not in static] == [
        ("empty-on-site", "docs/api.rst", 19),
        ("broken-site-link", "docs/api.rst", 23),
        ("broken-site-link", "docs/conf.py", 4),
        ("leaked-markup", "docs/index.rst", 8),
        ("broken-site-link", "docs/index.rst", 10),
        ("empty-on-site", "docs/index.rst", 15),
    ]


def test_mkdocs(tmp_path):
    build(write_files(tmp_path, MKDOCS), "mkdocs", "build")
    write_files(tmp_path, {"docs/new.md": "Written after the build.\n"})
    findings = found(tmp_path, "--site", "site")
    assert [each[1:] for each in findings] == [
        ("docs/guide/paying.md", 7),
        ("docs/index.md", 3),
        ("docs/index.md", 5),
        ("docs/new.md", 1),
        ("mkdocs.yml", 3),
    ]
    assert [each[0] for each in findings[1:4]] == ["leaked-markup", "broken-anchor", "empty-on-site"]


def test_html_of_another_site_is_accounted_for(tmp_path):
    write_files(tmp_path, MKDOCS | {"out/other.html": "<p>Hello</p>"})
    assert "holds no page" in truedoc(tmp_path, "check", "--site", "out", "--show-unknown").out


def test_extreme_nesting_is_unknown(tmp_path):
    write_files(tmp_path, MKDOCS | {"site/index.html": "<div>" * 50_000})
    assert "can't be read" in truedoc(tmp_path, "check", "--site", "site", "--show-unknown").out
