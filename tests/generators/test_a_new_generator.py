"""One new module is all that a generator needs: `toy.py` is put among the others, and nothing else is changed."""

import shutil
import sys
from pathlib import Path

import pytest

from truedoc import generators
from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites
from truedoc.generators.catalogue import all_generators
from truedoc.sites.routes import site_routes

from support.projects import check_json, open_project, write_files

START = """\
# Start

- [by source](till.toy#pay_by_card)
- [by URL](../till/#pay_by_card)
- [by front matter](/about/)
- [in full](https://toy.example.org/p/till/)
- ![copied](/logo.png)
- [GitHub's slug](till.toy#pay-by-card)
- [where it isn't served](/p/us/)
- [misspelled](https://toy.example.org/p/tilll/)
"""
FILES = {
    "web/toy.yml": "pages: text\nmenu:\n  - start\n  - basket\n",
    "web/text/start.toy": START,
    "web/text/till.toy": "# Till\n\n## Pay by card\n",
    "web/text/us.toy": "---\nat: /about/\n---\n# Us\n",
    "web/text/logo.png": b"",
}


@pytest.fixture(autouse=True)
def with_toy(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("generators")
    shutil.copy(Path(__file__).with_name("toy.py"), folder)
    monkeypatch.setattr(generators, "__path__", [*generators.__path__, str(folder)])
    all_generators.cache_clear()
    yield
    all_generators.cache_clear()
    sys.modules.pop(f"{generators.__name__}.toy", None)


def test_its_site_and_pages_are_found(tmp_path):
    project = open_project(tmp_path, FILES)
    (site,) = all_sites(project)
    assert (site.generator, site.root) == ("toy", "web/text")
    assert page_at(project, "web/text/till.toy").site is site
    assert page_at(project, "elsewhere.toy") is None


def test_the_sites_setting_can_name_it(tmp_path):
    settings = "sites = [{root = 'guide', generator = 'toy', config = 'web/toy.yml'}]"
    project = open_project(tmp_path, FILES | {"truedoc.toml": settings})
    assert page_at(project, "guide/a.toy").site.generator == "toy"


def test_its_files_are_routed(tmp_path):
    project = open_project(tmp_path, FILES)
    assert site_routes(project, all_sites(project)[0]) == {
        "logo.png": "web/text/logo.png",
        "p/start/index.html": "web/text/start.toy",
        "p/till/index.html": "web/text/till.toy",
        "about/index.html": "web/text/us.toy",
    }


def test_its_links_anchors_and_navigation_are_checked(tmp_path):
    report = check_json(write_files(tmp_path, FILES), "--select", "link", "--show-unknown")
    assert [(each["rule"], each["path"], each["line"]) for each in report["findings"]] == [
        ("broken-anchor", "web/text/start.toy", 8),
        ("broken-link", "web/text/start.toy", 9),
        ("broken-link", "web/text/start.toy", 10),
        ("missing-include", "web/toy.yml", 4),
    ]
    assert report["unknown"] == []
