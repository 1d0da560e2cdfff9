"""With `--site`, real builds settle what unlisted add-ons leave open. Stale and partial builds settle nothing."""

import shutil
import subprocess
import sys

import pytest

from support.generators import run_tool
from support.projects import check_json, commit_all, write_files

SHELVES = """\
from markdown import Extension
from markdown.preprocessors import Preprocessor

class Shelves(Preprocessor):
    def run(self, lines):
        return [*lines, "", "## " + "Stock".upper(), "", "[deliveries]: https://example.org/"]

def makeExtension():
    extension = Extension()
    extension.extendMarkdown = lambda md: md.preprocessors.register(Shelves(md), "shelves", 50)
    return extension
"""
HOOK = """\
from mkdocs.structure.files import File

def on_files(files, config):
    files.append(File.generated(config, "".join(["pri", "ces.md"]), content="# Prices"))
"""
MKDOCS = {
    "shelves.py": SHELVES,
    "hook.py": HOOK,
    "mkdocs.yml": "site_name: Shop\nmarkdown_extensions: [shelves]\nhooks: [hook.py]\n"
    "nav:\n  - index.md\n  - pay.md\n  - prices.md\n  - wages.md\n",
    "docs/pay.md": "# Paying\n\nWe take every card.\n",
    "docs/index.md": """\
# Shop

Read about [the stock](pay.md#stock).

Read about [the loans](pay.md#loans).

Read about [the prices](prices.md).

Read about [the rota](rota.md).

Read about [the vans][deliveries].

Read about [the bikes][couriers].
""",
}
MKDOCS_HOLDS = {("docs/index.md", 3), ("docs/index.md", 7), ("docs/index.md", 11), ("mkdocs.yml", 7)}
MKDOCS_FAILS = {("docs/index.md", 5), ("docs/index.md", 9), ("docs/index.md", 13), ("mkdocs.yml", 8)}

EXTENSION = """\
import pathlib

def write(app):
    text = "\\n".join([".. _" + "stock" + ":", "", "Prices", "======", ""])
    pathlib.Path(app.srcdir, "".join(["pri", "ces.r", "st"])).write_text(text)

def setup(app):
    app.connect("builder-inited", write)
"""
SPHINX = {
    "tools/shelves.py": EXTENSION,
    "docs/conf.py": "import os, sys\nsys.path.insert(0, os.path.abspath('../tools'))\nextensions = ['shelves']\n",
    "docs/index.rst": """\
Shop
====

Read all about :ref:`stock`.

Read all about :ref:`the loans <loans>`.

Read all about :doc:`prices`.

Read all about :doc:`rota`.

Read all about couriers_.

.. toctree::

   prices
   wages
""",
}
SPHINX_HOLDS = {("docs/index.rst", line) for line in (4, 8, 16)}
SPHINX_FAILS = {("docs/index.rst", line) for line in (6, 10, 12, 17)}


def built(tmp_path_factory, files, *arguments):
    """A repository with only its sources, and beside it the folder `site` that a copy of it has built."""
    folder = tmp_path_factory.mktemp("build")
    subprocess.run([sys.executable, "-m", *arguments], cwd=write_files(folder / "copy", files), check=True)
    write_files(folder / "repository", files)
    return folder


@pytest.fixture(scope="module")
def mkdocs_build(tmp_path_factory):
    return built(tmp_path_factory, MKDOCS, "mkdocs", "build", "-q", "-d", "../site")


@pytest.fixture
def root(mkdocs_build, tmp_path):
    shutil.copytree(mkdocs_build, tmp_path / "build")
    return tmp_path / "build/repository"


def levels(root, *arguments):
    """The place of each finding with its level, and of each unknown link as `unknown`. No place may come twice."""
    report = check_json(root, "--min-confidence", "possible", "--show-unknown", *arguments)
    claims = report["findings"] + [each for each in report["unknown"] if each["rule"] != "empty-on-site"]
    found = [((each["path"], each["line"]), each.get("confidence", "unknown")) for each in claims]
    assert len(dict(found)) == len(found), found
    return dict(found)


def proved(root):
    findings = check_json(root, "--site", "../site", "--min-confidence", "proved")["findings"]
    return {(each["path"], each["line"]) for each in findings if each["rule"] != "empty-on-site"}


def assert_settled(root, holds, fails):
    before = levels(root, "--select", "link")
    assert before.keys() == holds | fails
    assert "proved" not in before.values()
    assert levels(root, "--site", "../site") == dict.fromkeys(fails, "proved")
    assert levels(root, "--site", "../site", "--select", "link") == dict.fromkeys(fails, "proved")


def test_mkdocs(root):
    assert_settled(root, MKDOCS_HOLDS, MKDOCS_FAILS)


def test_sphinx(tmp_path_factory):
    folder = built(tmp_path_factory, SPHINX, "sphinx", "-Q", "docs", "../site")
    assert_settled(folder / "repository", SPHINX_HOLDS, SPHINX_FAILS)


def test_a_build_that_fetched_no_inventory_proves_no_label(tmp_path_factory):
    conf = "extensions = ['sphinx.ext.intersphinx']\nintersphinx_mapping = {'bank': ('../bank', '../bank/gone.inv')}\n"
    files = {"docs/conf.py": conf, "docs/index.rst": "Shop\n====\n\nRead all about :ref:`loans`.\n"}
    assert proved(built(tmp_path_factory, files, "sphinx", "-Q", "docs", "../site") / "repository") == set()


def test_a_dead_entry_of_zensical_is_one_finding(tmp_path_factory):
    files = {
        "zensical.toml": "[project]\nsite_name = 'S'\nnav = ['index.md', 'wages.md']\n",
        "docs/index.md": "# A\n",
    }
    folder = built(tmp_path_factory, files, "zensical", "build")
    assert levels(folder / "repository", "--site", "../copy/site") == {("zensical.toml", 3): "proved"}


def test_a_heading_that_broken_markup_swallows_is_no_sign_of_age(tmp_path_factory):
    pay = "# Paying\n\n<div>\n\n## Cards\n\n</div>\n"
    files = {"mkdocs.yml": "site_name: Shop", "docs/pay.md": pay, "docs/index.md": "# Shop\n\n[Cards](pay.md#cards)\n"}
    folder = built(tmp_path_factory, files, "mkdocs", "build", "-q", "-d", "../site")
    assert ("docs/index.md", 3) in proved(folder / "repository")


def test_jekyll(tmp_path):
    plugin = 'Jekyll::Hooks.register(:pages, :pre_render) { |page| page.content += "\\n## Stock\\n" }\n'
    index = "---\n---\n\n# Shop\n\n[Stock](#stock)\n\n[Loans](#loans)\n\n[Rota](rota.html)\n"
    root = write_files(tmp_path / "repository", {"_config.yml": "", "_plugins/shelves.rb": plugin, "index.md": index})
    run_tool(root, "jekyll", "build", "--disable-disk-cache", "-d", "../site")
    assert_settled(root, {("index.md", 6)}, {("index.md", 8), ("index.md", 10)})


def test_a_generator_that_is_not_modelled(tmp_path):
    files = {
        "book/book.toml": "[book]\ntitle = 'Shop'\n",
        "book/src/SUMMARY.md": "- [Shop](shop.md)\n- [Pay](till/pay.md)\n",
        "book/src/till/pay.md": "# Paying\n\n{{#include ../../cards.txt}}\n",
        "book/cards.txt": "## Cards\n",
        "book/src/shop.md": "# Shop\n\n[a](till/pay.md#cards)\n\n[b](till/pay.md#loans)\n\n[c](till/pay.html)\n\n"
        "[d](till/rota.html)\n",
    }
    root = write_files(tmp_path / "repository", files)
    run_tool(root / "book", "mdbook", "build", "-d", tmp_path / "site")
    after = levels(root, "--site", "../site", "--select", "link")
    assert after == {("book/src/shop.md", 5): "proved", ("book/src/shop.md", 9): "proved"}


@pytest.mark.parametrize("added", ["## Loans\n", '<a id="loans"></a>\n', "We also lend a little money.\n"])
def test_a_page_that_has_changed_proves_no_anchor(root, added):
    write_files(root, {"docs/pay.md": f"{MKDOCS['docs/pay.md']}\n{added}"})
    assert proved(root) == MKDOCS_FAILS - {("docs/index.md", 5)}


def test_a_page_written_since_is_not_missing(root):
    write_files(root, {"docs/rota.md": "# Rota\n", "docs/wages.md": "# Wages\n"})
    assert proved(root) == {("docs/index.md", 5), ("docs/index.md", 13)}


def test_a_link_changed_since_is_not_judged_by_its_old_target(root):
    text = MKDOCS["docs/index.md"].replace("#stock", "#rent").replace("#loans", "#debts")
    write_files(root, {"docs/index.md": text})
    after = levels(root, "--site", "../site")
    assert {after["docs/index.md", line] for line in (3, 5)} == {"possible"}


def test_a_partial_build_proves_no_missing_page(root):
    shutil.rmtree(root / "../site/pay")
    shutil.rmtree(root / "../site/prices")
    assert proved(root) == {("docs/index.md", 13)}


def test_a_page_left_over_from_an_earlier_build_verifies_nothing(root):
    commit_all(root)
    (root / "docs/pay.md").unlink()
    assert levels(root, "--site", "../site")["docs/index.md", 3] == "likely"
