"""Builds sites with the real Sphinx, and compares the lines that it warns of with those of our findings."""

import io
import re
import shutil
import zlib

import pytest
from docutils.parsers.rst import roles
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from truedoc.discovery.sites import all_sites
from truedoc.evidence.lookup import Found
from truedoc.generators.catalogue import generator_of
from truedoc.generators.sphinx.documents import BUILT_IN_PAGES
from truedoc.generators.sphinx.inventory import inventory_at
from truedoc.sites.assembly import built_pages
from truedoc.sites.labels import site_labels
from truedoc.sites.routes import built_paths

from support.projects import check_json, open_project


def inventory(*entries):
    header = "# Sphinx inventory version 2\n# Project: bank\n# Version: 1\n# The rest is compressed using zlib.\n"
    return header.encode() + zlib.compress("".join(f"{each} -1 index.html -\n" for each in entries).encode())


def page(title, *blocks):
    return "\n\n".join([f"{title}\n{'=' * len(title)}", *blocks]) + "\n"


REFERENCES = {
    "docs/conf.py": """\
from docutils import nodes

extensions = ["sphinx.ext.intersphinx", "sphinx.ext.extlinks", "myst_parser"]
nitpicky = True
intersphinx_mapping = {"bank": ("https://bank.example/", "bank.inv")}
intersphinx_resolve_self = "shop"
extlinks = {"ticket": ("https://tickets.example/%s", "#%s")}
rst_prolog = ".. role:: price(code)"
myst_enable_extensions = ["substitution", "deflist"]
myst_substitutions = {"season": "winter"}

def setup(app):
    app.add_generic_role("shelf", nodes.emphasis)
    app.add_crossref_type(directivename="setting", rolename="setting")
    app.add_object_type("signal", "sig")
""",
    "docs/bank.inv": inventory(
        "Wire Transfers std:label", "bank-hat std:label", "rates std:doc", "IBAN std:setting", "Loan std:term"
    ),
    "docs/index.rst": page(
        "Shop",
        ".. toctree::\n\n   till\n   hours\n   winter",
        ":ref:`wire transfers` :ref:`bank:wire transfers` :external+bank:ref:`Wire Transfers` :doc:`bank:rates`",
        ":ref:`shop:paying` :external:std:doc:`rates` :setting:`IBAN` :setting:`TILL_KEY` :sig:`opened`",
        ":ticket:`7` :shelf:`tea` :price:`3` :aisle:`4` :py:const:`!x` :manpage:`ls(1)` :PEP:`8`",
        ":ref:`the rule <rule>` :ref:`term-of-list` :ref:`captioned` :ref:`spot <in line>` :ref:`alias`",
        ":ref:`cheques`",
        ":ref:`bank:cheques`",
        ":external+bank:ref:`cheques`",
        ":external:term:`loan`",
        ":external+bank:term:`lease`",
        ":doc:`rates`",
        ":setting:`TILL_LOCK`",
        ":sig:`closed`",
        ":tikcet:`7`",
        ":py:method:`!open`",
        ":basket:`tea`",
        ":ref:`rule`",
        ":ref:`in-a-note`",
        ":ref:`web <outside>`",
    ).replace("Shop\n====\n", "Shop\n====\n\n.. role:: aisle\n"),
    "docs/hours.rst": ".. _opening:\n\n" + page("Hours", ".. _twice:", "Text."),
    "docs/till.rst": ".. _paying:\n\n"
    + page(
        "Till",
        ".. setting:: TILL_KEY",
        ".. signal:: opened",
        ".. _rule:",
        "No credit, says the _`in line` sign.",
        ".. _alias: paying_",
        ".. _outside: https://example.org/",
        ".. _twice:",
        "Text.",
        ".. _in-a-note:",
        ".. note:: Count twice.",
        ".. _term-of-list:",
        "Float\n   What the drawer starts with.",
        ".. _captioned:",
        ".. code-block:: text\n   :caption: A receipt\n\n   tea 3",
        ".. _opening:\n\nOpening\n-------",
        "Turn the key.",
    ),
    "docs/winter.md": """\
---
myst:
  substitutions: {coat: wool}
  heading_anchors: 2
---
# Winter

In {{ season }}, wear {{coat}}. See [hats](#hats--caps), {ticket}`7`, {ref}`myst-term` and [a list](../prices.csv).

Not in {{ saeson }}.

By name: [a](#bank-hat), [b](bank-hat), [c](#Loan), [d](#TILL_KEY), [e](#genindex).

(bank-hats)=
## Hats of bankers

[Prices]({{season}}.md)

[Elsewhere](../NOTES.md)

{trolley}`tea`

{external+post:ref}`paying`

{ref}`myst-rule`

## Hats & caps

(myst-rule)=
No returns.

(myst-term)=
Beanie
: A hat.
""",
    "NOTES.md": "# Notes\n",
    "prices.csv": "tea,3\n",
}
SOURCES = {
    "docs/conf.py": """\
extensions = ["myst_parser", "sphinx.ext.autosectionlabel"]
root_doc = "contents"
include_patterns = ["*.rst", "guide/**", "extra/*", "layouts/*"]
exclude_patterns = ["guide/old*"]
templates_path = ["layouts"]
html_extra_path = ["extra"]
html_file_suffix = ".xhtml"
autosectionlabel_maxdepth = 2
intersphinx_mapping = {"bank": ("https://bank.example/", "bank.inv")}
""",
    "docs/contents.rst": page(
        "Shop",
        ".. toctree::\n   :glob:\n\n   guide/*\n   guide/deep/*",
        ":doc:`notes/rota`",
        ":doc:`layouts/page`",
        ":doc:`extra/terms`",
        ":doc:`guide/old`",
        ":ref:`rota`",
        ":ref:`skipped a level`",
        ":ref:`too deep`",
    ),
    "docs/guide/till.md": "# Till\n\n[Old](old.md)\n\n### Skipped a level\n\nText.\n\n#### Too deep\n\nText.\n",
    "docs/guide/old.md": "# Old\n",
    "docs/guide/deep/safe.rst": page("Safe", "Locked."),
    "docs/notes/rota.rst": page("Rota", "Mondays."),
    "docs/layouts/page.rst": page("Layout", "Text."),
    "docs/extra/terms.rst": page("Terms", "Text."),
}


class Built:
    def __init__(self, root, files):
        self.root, self.out = root, root.parent / f"{root.name}-html"
        self.project = open_project(root, files)
        (self.site,) = all_sites(self.project)
        warnings = io.StringIO()
        with docutils_namespace():
            docs = root / "docs"
            self.app = Sphinx(docs, docs, self.out, self.out / ".doctrees", "html", status=None, warning=warnings)
            self.app.build()
            self.roles = roles_of(self.app)
        lines = [line for line in warnings.getvalue().splitlines() if "Non-consecutive" not in line]
        places = (re.search(r"docs/([\w/]+\.\w+):(\d+): (?:WARNING|ERROR)", line) for line in lines)
        self.warned = {(place[1], int(place[2])) for place in places if place}

    def found(self, *options):
        findings = check_json(self.root, *options)["findings"]
        return {(each["path"].removeprefix("docs/"), each["line"]) for each in findings}


def roles_of(app):
    in_domains = {f"{domain.name}:{role}" for domain in app.env.domains.values() for role in domain.roles}
    return in_domains | {name for name in roles._roles if name}


@pytest.fixture(scope="module")
def references(tmp_path_factory):
    return Built(tmp_path_factory.mktemp("references"), REFERENCES)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    return Built(tmp_path_factory.mktemp("sources"), SOURCES)


def test_references_and_roles(references):
    # Sphinx places a repeated label at its title's underline.
    lines = REFERENCES["docs/till.rst"].split("\n")
    label, underline = (("till.rst", lines.index(text) + 1) for text in (".. _opening:", "-------"))
    assert len(references.warned) == 20
    assert references.found() == references.warned - {underline} | {label}


def test_every_role_of_the_build_is_known(references):
    project, site = references.project, references.site
    answers = {role: generator_of(site).find_role(project, site, role) for role in references.roles}
    assert not [role for role, answer in answers.items() if not isinstance(answer, Found)]


def test_sources(sources):
    assert len(sources.warned) == 7
    assert sources.found() == sources.warned


def test_pages_and_labels(sources):
    project, site = sources.project, sources.site
    real = {path.relative_to(sources.out).as_posix() for path in sources.out.rglob("*.xhtml")}
    assert {built_paths(project, site, path)[0] for path in built_pages(project, site)} == real - {
        "genindex.xhtml",
        "search.xhtml",
    }
    assert set(site_labels(project, site)) == set(sources.app.env.domains["std"].anonlabels) - BUILT_IN_PAGES


def test_an_inventory_is_read_as_sphinx_wrote_it(references, tmp_path):
    shutil.copy(references.out / "objects.inv", tmp_path)
    read = inventory_at(open_project(tmp_path), "objects.inv")
    assert read["label"] == set(references.app.env.domains["std"].anonlabels)
    assert read["doc"] == references.app.env.found_docs


@pytest.mark.parametrize(
    "content", [b"", b"version https://git-lfs", inventory("tea std:label")[:-6], b"# Sphinx inventory version 2\n"]
)
def test_a_damaged_inventory_closes_nothing(tmp_path, content):
    files = {"docs/bank.inv": content, "docs/index.rst": page("Shop", ":ref:`cheques`")}
    open_project(tmp_path, files | {"docs/conf.py": REFERENCES["docs/conf.py"]})
    assert check_json(tmp_path, "--select", "undefined-label")["findings"] == []


def test_a_built_site_closes_the_labels(tmp_path):
    files = {
        "docs/conf.py": "",
        "docs/index.rst": page("Shop", ".. _made:", "Made\n----", ":ref:`made` :ref:`cheques`"),
    }
    built = Built(tmp_path / "shop", files)
    # Now an unknown extension supplies the label that the build has.
    index = files["docs/index.rst"].replace(".. _made:", "..")
    open_project(built.root, {"docs/conf.py": "extensions = ['shelves']", "docs/index.rst": index})
    assert check_json(built.root, "--select", "link")["findings"] == []
    found = check_json(built.root, "--select", "undefined-label", "--site", str(built.out))["findings"]
    assert [(each["confidence"], "cheques" in each["message"]) for each in found] == [("proved", True)]
