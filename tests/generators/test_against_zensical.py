"""Builds small sites with the real Zensical, and compares their pages, ids and broken links with ours."""

import subprocess
import sys

import pytest

from truedoc.discovery.sites import all_sites
from truedoc.sites.anchors import page_anchors

from support.projects import check_json, open_project
from support.real_sites import assert_same_verdicts, built_files, built_ids, link_list, our_routes, parsed

PAY = """\
# Paying

## Cards & cash

## Cards & cash

## Coats { #winter }

=== "By card"

    Tap.

!!! note
    No cheques.
"""
LINKS = link_list(
    *("../index.md", "key.png", "../key.png", "../both/", "../both/README.md", "index.md", "till", "../till/", "./"),
    *("till.md#till", "till.md#key", "till.html", "gone.md", "../old.md", "../drafts/a.md", "/guide/till.md"),
    *("#winter", "#coats", "#by-card", "../blog/posts/open.md", "../blog/2024/03/01/we-open/", "../../NEWS.md"),
)
PAGES = {
    "NEWS.md": "# Shop\n",
    "docs/index.md": "# Shop\n",
    "docs/guide/README.md": "# Guide\n",
    "docs/guide/pay.md": PAY + LINKS + '\n<a href="till.md">raw</a>\n',
    "docs/guide/till.md": "# Till\n",
    "docs/guide/other.markdown": "# Copied\n",
    "docs/guide/key.png": "",
    "docs/both/index.md": "# Index\n",
    "docs/both/README.md": "# Left out\n",
    "docs/drafts/a.md": "# Left out\n",
    "docs/blog/index.md": "# Blog\n",
    "docs/blog/posts/open.md": "---\ndate: 2024-03-01\n---\n\n# We open!\n",
}
TOML = """\
[project]
site_name = "Shop"
exclude_docs = "drafts/"
{}
[project.plugins]
blog = {{}}
redirects.redirect_maps = {{ "old.md" = "index.md" }}
"""
EXTENSIONS = """\
[project.markdown_extensions]
attr_list = {}
toc.slugify = { object = "pymdownx.slugs.slugify", kwds = { case = "lower" } }
pymdownx.tabbed = { alternate_style = true, slugify = { kwds = { case = "lower" } } }
zensical.extensions.glightbox = {}
"""
YAML = "site_name: Shop\nexclude_docs: drafts/\nplugins: [blog, redirects: {redirect_maps: {old.md: index.md}}]\n"
SETTINGS = {
    "defaults": {"zensical.toml": TOML.format("")},
    "flat": {"zensical.toml": TOML.format("use_directory_urls = false")},
    "extensions": {"zensical.toml": TOML.format(EXTENSIONS)},
    "yaml": {"mkdocs.yml": YAML, "Makefile": "docs:\n\tzensical build\n"},
}


@pytest.fixture(scope="module", params=SETTINGS)
def built(request, tmp_path_factory):
    root, copy = tmp_path_factory.mktemp("repository"), tmp_path_factory.mktemp("copy")
    open_project(copy, PAGES | SETTINGS[request.param])
    subprocess.run([sys.executable, "-m", "zensical", "build"], cwd=copy, check=True, capture_output=True)
    page = "guide/pay.html" if request.param == "flat" else "guide/pay/index.html"
    return root, open_project(root, PAGES | SETTINGS[request.param]), copy / "site", page


def test_pages(built):
    _, project, out, _ = built
    real = {each for each in built_files(out) if not each.startswith(("assets/", "blog/archive/"))}
    assert set(our_routes(project)) == real - {"404.html", "sitemap.xml", "search.json", "redirect.json"}


def test_anchors(built):
    _, project, out, page = built
    real = {each for each in built_ids(out / page, "article") if not each.startswith("__")}
    assert page_anchors(project, "docs/guide/pay.md", False).ids == real


def test_broken_links_are_the_real_ones(built):
    _, project, out, page = built
    assert_same_verdicts(project, "docs/guide/pay.md", out, page, "article")


def test_an_admonition_is_reported_where_it_shows_as_text(built):
    root, _, out, page = built
    findings = check_json(root, "--select", "malformed-directive")["findings"]
    assert bool(findings) == ("!!! note" in parsed(out / page).body.text())


YML, OWN = {"mkdocs.yml": "site_name: Shop"}, {"zensical.toml": "[project]\nsite_name = 'Shop'"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (YML, "mkdocs"),
        (OWN, "zensical"),
        (YML | OWN, "zensical"),
        (YML | OWN | {"Makefile": "docs:\n\tmkdocs build"}, "mkdocs"),
        (YML | {".github/workflows/docs.yml": "run: uv run zensical build --clean"}, "zensical"),
        (YML | {"scripts/docs.py": 'run(["zensical", "build"])'}, "zensical"),
        (YML | {"docs/requirements.txt": "zensical==0.1\nmkdocstrings\n"}, "zensical"),
        (YML | {"docs/requirements.txt": "zensical\nmkdocs-material\n"}, "mkdocs"),
        (YML | {"Makefile": "a:\n\tzensical build\nb:\n\tmkdocs gh-deploy"}, "mkdocs"),
        (YML | {"Makefile": "# One day: zensical build"}, "mkdocs"),
        (OWN | {"truedoc.toml": "sites = [{ root = 'docs', generator = 'mkdocs' }]"}, "zensical"),
    ],
)
def test_which_generator_builds_a_site(tmp_path, files, expected):
    (site,) = all_sites(open_project(tmp_path, files | {"docs/index.md": "# Shop\n"}))
    assert site.generator == expected
