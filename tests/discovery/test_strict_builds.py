"""Which faults a project's own build fails on."""

from typing import get_args

import pytest

from truedoc.discovery.sites import all_sites
from truedoc.discovery.strict_builds import why_build_would_fail
from truedoc.generators.base.model import BuildFault

from support.projects import open_project, write_files

SPHINX = {"docs/conf.py": "project = 'Shop'\n", "docs/index.rst": "Shop\n====\n"}
MKDOCS = {"mkdocs.yml": "site_name: Shop\n", "docs/index.md": "# Shop\n"}
WARNED = {"file", "anchor", "label", "import", "setting"}
HOSTING = "version: 2\nsphinx:\n  configuration: {}\n  fail_on_warning: true\n"


def faults_in(root, files, page):
    write_files(root, files)
    project = open_project(root)
    (site,) = all_sites(project)
    return {fault for fault in get_args(BuildFault) if why_build_would_fail(project, site, page, fault)}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, set()),
        ({"tox.ini": "commands =\n  pytest -W error\n  sphinx-build docs out\n"}, set()),
        ({"docs/Makefile": "# SPHINXOPTS = -W\n"}, set()),
        ({"docs/Makefile": "SPHINXOPTS = -W\n"}, WARNED),
        ({"noxfile.py": 'session.run(\n    "sphinx-build",\n    "-nW",\n)\n'}, WARNED | {"object"}),
        ({".readthedocs.yaml": HOSTING.format("docs/conf.py")}, WARNED),
        ({".readthedocs.yaml": HOSTING.format("manual/conf.py")}, set()),
        ({"Makefile": "\tsphinx-build -W\n", "docs/conf.py": "suppress_warnings = ['ref.ref']"}, WARNED - {"label"}),
    ],
)
def test_sphinx(tmp_path, files, expected):
    assert faults_in(tmp_path, SPHINX | files, "docs/index.rst") == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, set()),
        ({".github/workflows/docs.yml": "- run: mkdocs build --strict\n"}, {"file", "object", "import"}),
        (
            {"mkdocs.yml": "site_name: Shop\nstrict: true\nvalidation: {anchors: warn, not_found: info}\n"},
            {"anchor", "object", "import"},
        ),
    ],
)
def test_mkdocs(tmp_path, files, expected):
    assert faults_in(tmp_path, MKDOCS | files, "docs/index.md") == expected


def test_a_page_outside_the_site_is_not_built(tmp_path):
    assert faults_in(tmp_path, SPHINX | {"docs/Makefile": "SPHINXOPTS = -W\n"}, "README.rst") == set()
