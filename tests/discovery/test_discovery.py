"""Sites, dialects and the files to check are found with no set-up."""

import pytest

from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites

from support.projects import open_project

PACKAGE = {"pyproject.toml": '[project]\nname = "shop"\n', "shop/__init__.py": ""}


def sphinx(tmp_path, conf):
    (site,) = all_sites(open_project(tmp_path, {"docs/conf.py": conf, "docs/index.rst": ""}))
    return site


@pytest.mark.parametrize(
    "conf",
    [
        "name = 'b'\nvalue = ['a', f'{name}c', '%s.d' % name, '{}e'.format(name)]",
        "value = ['a']\nvalue += ['b']\nvalue.append('c')\nvalue.extend(('d',))\nvalue.remove('a')",
        "value = [each.upper() for each in 'a b c'.split() if each != 'b']",
        "value = {'a': 1, **dict(b=2)}\nvalue['c'] = [None, True]\nvalue.update(d='e')",
        "value = []\nfor each in ('a', 'b'):\n    if each == 'a':\n        continue\n    value.append(each)",
        "def wrap(text, mark='|'):\n    return mark + text + mark\nvalue = wrap('a')",
        "import os.path as p\nvalue = p.basename(p.dirname(p.abspath(__file__)))",
        "from pathlib import Path\nvalue = (Path(__file__).resolve().parent / 'a' / 'b.txt').name",
    ],
)
def test_conf_values_are_pythons(tmp_path, conf):
    site = sphinx(tmp_path, conf)
    names = {"__file__": str(tmp_path / "docs/conf.py")}
    exec(conf, names)
    assert site.settings["value"] == names["value"]
    assert not site.is_dynamic("value")


@pytest.mark.parametrize(
    "conf",
    [
        "import os\nvalue = ['a']\nif os.environ.get('CI'):\n    value.append('b')",
        "import os\nvalue = 'a'\nif os.environ.get('CI'):\n    value = 'b'",
        "import shop\nvalue = ['a', *shop.more]",
        "from base import *\nvalue = ['a']",
        "value = ['a']\ndef setup(app):\n    app.config.value += ['b']",
        "import shop\nvalue = ['a']\nshop.extend_it(value)",
        "value = ['a']\nwhile True:\n    value += value",
        "value = 'ab'\n" + "value = value + value\n" * 60,
        "value = ['a']\n" + "value = [value, value]\n" * 60,
        "value = ['a']\n" + "value.extend(value)\n" * 60,
        "def again():\n    return again() + again()\nvalue = again()",
        "value = (",
    ],
)
def test_what_only_running_would_tell_is_dynamic(tmp_path, conf):
    assert sphinx(tmp_path, conf).is_dynamic("value")


def test_each_page_belongs_to_the_deepest_site(tmp_path):
    page = "---\ntitle: Shop\n---\n"
    dialects = {
        "README.md": "github",
        "site/index.md": "jekyll",
        "site/README.md": "github",
        "site/api/index.txt": "rst",
        "site/api/till.md": "myst",
        "manual/pages/index.md": "mkdocs",
        "web/guide/intro.md": "mdx",
        "book/index.qmd": "quarto",
        "hub/source/index.mdx": "doc-builder",
        "notes/index.mdx": "mdx",
    }
    settings = {
        "site/_config.yml": "title: Shop",
        "site/api/conf.py": "extensions = ['myst_parser', 'sphinx.ext.autodoc']\nsource_suffix = '.txt'",
        "site/api/requirements.txt": "sphinx",
        "manual/mkdocs.yml": "INHERIT: base.yml\nsite_name: !ENV NAME",
        "manual/base.yml": "docs_dir: !ENV [PAGES, pages]\nmarkdown_extensions:\n  toc: {permalink: true}",
        "web/docusaurus.config.js": "module.exports = {presets: [['classic', {docs: {path: 'guide'}}]]}",
        "book/_quarto.yml": "project: {type: book}",
        "hub/source/_toctree.yml": "[]",
        "shop/conf.py": "project = 'not Sphinx'",
    }
    pages = {path: "" if "README" in path else page for path in dialects}
    project = open_project(tmp_path, PACKAGE | settings | pages)
    assert {path: page_at(project, path).dialect for path in dialects} == dialects
    assert page_at(project, "site/api/requirements.txt") is None
    assert page_at(project, "manual/pages/index.md").site.extensions == {"toc": {"permalink": True}}
    assert len(all_sites(project)) == 6


@pytest.mark.parametrize(
    ("files", "dialect"),
    [
        ({}, "plain"),
        ({"mkdocs.yml": "site_name: Shop"}, "plain"),
        ({"mkdocs.yml": "plugins: [mkdocstrings]"}, "mkdocs"),
        ({"zensical.toml": "[project.plugins.mkdocstrings]"}, "mkdocs"),
        ({"docs/conf.py": "extensions = ['sphinx.ext.autodoc']"}, "rst"),
        ({"truedoc.toml": "docstring-markup = 'rst'"}, "rst"),
    ],
)
def test_docstrings_take_the_markup_of_the_api_reference(tmp_path, files, dialect):
    assert page_at(open_project(tmp_path, PACKAGE | files), "shop/__init__.py").dialect == dialect


def test_checked_files(tmp_path):
    checked = ["README.md", "docs/tests/writing.md", "examples/tour.py", "tests/README.md", "vendor/ours/notes.md"]
    skipped = ["vendor/lib/README.md", "tests/data/bad.md", ".github/ISSUE_TEMPLATE/bug.md", "old/notes.md", "run.py"]
    skipped += ["{{cookiecutter.name}}/README.md", "shop/_vendor/six.py", "shop/tests/test_cart.py"]
    settings = "exclude = ['old']\ninclude = ['vendor/ours']\nexample-scripts = ['examples/*.py']"
    (tmp_path / "COPY.md").symlink_to("README.md")
    project = open_project(tmp_path, PACKAGE | dict.fromkeys(checked + skipped, "") | {"truedoc.toml": settings})
    assert checked_files(project) == tuple(sorted([*checked, "shop/__init__.py"]))


def test_history(tmp_path):
    past = [
        "CHANGELOG.md",
        "docs/whatsnew/2.1.rst",
        "blog/launch.md",
        "docs/migration-guide.md",
        "docs/v1.2/a.md",
        "lore.md",
    ]
    present = ["README.md", "docs/exchanges.md", "docs/newsletter.md", "docs/releasing.md", "docs/upgrade.md"]
    project = open_project(tmp_path, {"truedoc.toml": "history = ['lore.md', '!docs/upgrade.md']"})
    assert [path for path in past + present if page_at(project, path).is_history] == past


def test_the_sites_setting_overrides_detection(tmp_path):
    settings = "sites = [{root = 'docs', generator = 'github'}, {root = 'manual', generator = 'mkdocs'}]"
    project = open_project(tmp_path, {"truedoc.toml": settings, "mkdocs.yml": "site_name: Shop"})
    assert [page_at(project, path).dialect for path in ("docs/a.md", "manual/a.md")] == ["github", "mkdocs"]
