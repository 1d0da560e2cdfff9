"""Builds a small site with the real Sphinx, and compares its pages, ids, labels and warnings with ours."""

import io
import re

import pytest
from selectolax.lexbor import LexborHTMLParser
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from truedoc.discovery.sites import all_sites, is_built
from truedoc.evidence.lookup import Missing
from truedoc.generators.sphinx.documents import BUILT_IN_PAGES
from truedoc.sites.anchors import find_anchor, page_anchors
from truedoc.sites.assembly import site_pages
from truedoc.sites.labels import site_labels
from truedoc.sites.routes import built_paths

from support.projects import check_json, open_project

FILES = {
    "docs/conf.py": """\
extensions = ["myst_parser"]
extensions += ["sphinx.ext.autosectionlabel"]
source_suffix = {".rst": "restructuredtext", ".txt": "restructuredtext", ".md": "markdown"}
exclude_patterns = ["drafts", "**/_*.rst"]
autosectionlabel_prefix_document = True
myst_heading_anchors = 2
rst_epilog = ".. |shop| replace:: The Shop"
""",
    "docs/index.rst": """\
Shop
====

.. toctree::

   guide/index
   guide/paying.txt
   Till <till>
   guide/gone
   drafts/spring

|shop| :ref:`Card_Payments` :ref:`guide/paying:2. Café & ``tea``` :doc:`/guide/paying` :ref:`hours`.

:ref:`guide/paying:cheques`

:ref:`spring-sale`

:doc:`paying`

|scales|

.. image:: art/logo.*
.. image:: art/gone.png

.. literalinclude:: ../basket.py
   :pyobject: Basket.add

.. literalinclude:: ../basket.py
   :pyobject: Basket.drop

.. literalinclude:: ../basket.py
   :start-after: # nowhere

.. literalinclude:: ../basket.py
   :lines: 2-9
""",
    "docs/art/logo.svg": "<svg/>",
    "docs/drafts/spring.rst": ".. _spring-sale:\n\nSpring\n======\n\nSoon.\n",
    "docs/guide/index.rst": "Guide\n=====\n\n.. include:: _hours.rst\n",
    "docs/guide/_hours.rst": ".. _hours:\n\nOpening hours\n-------------\n\nSee :doc:`paying`.\n",
    "docs/guide/paying.txt": """\
Paying
======

.. _Card_Payments:

Größe of ``v1.2`` cards
-----------------------

Tap.

2. Café & ``tea``
-----------------

.. note::
   :name: tipping

   Tips are shared.

配送
----

Parcels.
""",
    "docs/till.md": """\
# Till

[a](#the-tillini-file) [b](#cashing-up) [c](guide/paying) [d](#hours) [e](hours) [f](../basket.py)

[g](#deepini)

[h](guide/gone.md)

## The till.ini file

Drawers.

(cashing-up)=
### deep.ini

Cash.
""",
    "basket.py": "class Basket:\n    def add(self):\n        pass\n",
}


def build(root, builder):
    warnings = io.StringIO()
    with docutils_namespace():
        docs, out = root / "docs", root.parent / f"{root.name}-{builder}"
        app = Sphinx(docs, docs, out, out / ".doctrees", builder, status=None, warning=warnings)
        app.build()
    return app, out, re.sub(r"\x1b\[[\d;]*m", "", warnings.getvalue())


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("sphinx")
    project = open_project(root, FILES)
    (site,) = all_sites(project)
    pages = [path for path in site_pages(project, site) if is_built(site, path)]
    return root, project, site, pages, *build(root, "html")


def test_pages(built):
    root, project, site, pages, _, out, _ = built
    for folder, choice in ((out, 0), (build(root, "dirhtml")[1], -1)):
        real = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
        real = {path for path in real if not path.startswith(("genindex", "search"))}
        assert {built_paths(project, site, path)[choice] for path in pages} == real


def test_labels(built):
    _, project, site, _, app, _, _ = built
    assert set(site_labels(project, site)) == set(app.env.domains["std"].anonlabels) - BUILT_IN_PAGES


def test_anchors(built):
    _, project, site, pages, _, out, _ = built
    for path in pages:
        html = LexborHTMLParser((out / built_paths(project, site, path)[0]).read_text(encoding="utf-8"))
        real = {node.id for node in html.css("div.body [id]")}
        assert real
        assert not [each for each in real if isinstance(find_anchor(project, path, each, on_github=False), Missing)]
        if not path.endswith(".md"):
            assert page_anchors(project, path, False).ids <= real


def test_findings_are_the_builds_warnings(built):
    root, *_, warnings = built
    found = check_json(root, "--select", "link")["findings"]
    named = ["guide/gone'", "drafts/spring", "cheques", "spring-sale", "'paying'", "scales", "gone.png", "Basket.drop"]
    named += ["# nowhere", "2-9", "deepini", "guide/gone.md"]
    real = [line for line in warnings.splitlines() if re.search("WARNING|ERROR", line) and "registered" not in line]
    assert sorted(next(name for name in reversed(named) if name in line) for line in real) == sorted(named)
    assert [(each["path"].removeprefix("docs/"), each["line"]) for each in found] == [
        *(("index.rst", line) for line in (9, 10, 14, 16, 18, 20, 23, 29, 32, 35)),
        ("till.md", 5),
        ("till.md", 7),
    ]
