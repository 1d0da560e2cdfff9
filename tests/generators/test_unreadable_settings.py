"""Under every generator, a settings file that can't be read is one finding that names the cause, and opens the site."""

import pytest

from truedoc.discovery.sites import all_sites
from truedoc.generators.catalogue import generator_names

from support.projects import check_json, open_project

YAML = ("title: Shop\nnav: [a\nmore: b\n", "not valid YAML")
TOML = ("title = 'Shop'\nbaseURL = \n", "not valid TOML")
JSON = ('{"$schema": "https://mintlify.com/docs.json", "theme": "mint", "navigation": {', "not valid JSON")
SCRIPT = ("import starlight from '@astrojs/starlight';\nexport default { title: 'Shop',, };\n", "not valid JavaScript")
PYTHON = ("project = 'Shop'\nextensions = [\n", "not valid Python")

# The anchor, the URL and the label could each be supplied by a setting.
PAGE = "---\ntitle: Shop\n---\n\nSee [a](#stock), [b](prices/), [c](/rota.html) and [the vans][deliveries].\n"
RST = "Shop\n====\n\nSee :ref:`stock`, :doc:`prices`, `b <rota.html>`_ and |vans|.\n"

# Each generator's settings file, what it holds, and the site's other files.
SITES = {
    "doc-builder": ("docs/source/_toctree.yml", YAML, {"docs/source/index.md": PAGE}),
    "docusaurus": ("web/docusaurus.config.js", SCRIPT, {"web/docs/index.md": PAGE}),
    "hugo": ("web/hugo.toml", TOML, {"web/content/_index.md": PAGE}),
    "jekyll": ("docs/_config.yml", YAML, {"docs/index.md": PAGE}),
    "mintlify": ("docs/docs.json", JSON, {"docs/index.mdx": PAGE}),
    "mkdocs": ("mkdocs.yml", YAML, {"docs/index.md": PAGE}),
    "mystmd": ("docs/myst.yml", YAML, {"docs/index.md": PAGE}),
    "quarto": ("docs/_quarto.yml", YAML, {"docs/index.qmd": PAGE + "\nSee @sec-stock:\n- a\n- b\n"}),
    "sphinx": ("docs/conf.py", PYTHON, {"docs/index.rst": RST}),
    "starlight": ("web/astro.config.mjs", SCRIPT, {"web/src/content/docs/index.md": PAGE}),
    "vitepress": ("docs/.vitepress/config.js", SCRIPT, {"docs/index.md": PAGE}),
    "zensical": ("zensical.toml", TOML, {"docs/index.md": PAGE + "\n!!! note\n    Tea.\n"}),
}


def assert_one_finding(root, path, cause):
    findings = check_json(root)["findings"]
    assert [(each["rule"], each["path"]) for each in findings] == [("unreadable-file", path)]
    assert cause in findings[0]["message"]


@pytest.mark.parametrize("fault", ["syntax", "encoding"])
@pytest.mark.parametrize("generator", generator_names())
def test_one_finding_and_an_open_site(tmp_path, generator, fault):
    path, (text, cause), files = SITES[generator]
    content = text if fault == "syntax" else text.encode().replace(b"\n", b"\xff\n") + b"\xff"
    (site,) = all_sites(open_project(tmp_path, files | {path: content}))
    assert site.generator == generator
    assert_one_finding(tmp_path, path, cause if fault == "syntax" else "UTF-8")


@pytest.mark.parametrize("generator", ["jekyll", "mkdocs", "quarto"])
def test_settings_that_are_a_list(tmp_path, generator):
    path, _, files = SITES[generator]
    open_project(tmp_path, files | {path: "- title: Shop\n"})
    assert_one_finding(tmp_path, path, "no mapping")


@pytest.mark.parametrize(
    ("path", "files"),
    [
        ("base.yml", {"mkdocs.yml": "INHERIT: base.yml\nsite_name: Shop", "docs/index.md": PAGE}),
        ("docs/.nav.yml", {"mkdocs.yml": "site_name: Shop\nplugins: [awesome-nav]", "docs/index.md": "Tea.\n"}),
        ("docs/more.yml", {"docs/_quarto.yml": "metadata-files: [more.yml]", "docs/index.qmd": PAGE}),
    ],
)
def test_a_further_settings_file(tmp_path, path, files):
    open_project(tmp_path, files | {path: YAML[0]})
    assert_one_finding(tmp_path, path, YAML[1])
