"""Sites whose settings have an unusual name, or lie apart from their pages."""

import pytest

from truedoc.discovery.sites import all_sites

from support.projects import open_project, write_files

NAME = "site_name: Shop\n"
PAGE = {"docs/index.md": "# Shop\n"}
CONF = "extensions = ['sphinx.ext.autodoc']\n"
INDEX = "Shop\n====\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"mkdocs.base.yml": NAME, **PAGE}, {"docs": "mkdocs.base.yml"}),
        ({"site.yml": NAME, **PAGE}, {"docs": "site.yml"}),
        ({"base.yml": NAME, "site.yml": "INHERIT: base.yml\n", **PAGE}, {"docs": "site.yml"}),
        ({"mkdocs.yml": NAME, "mkdocs.insiders.yml": "INHERIT: mkdocs.yml\n", **PAGE}, {"docs": "mkdocs.yml"}),
        ({"base.yml": NAME, "mkdocs.yml": "INHERIT: base.yml\ndocs_dir: guide\n", **PAGE}, {"guide": "mkdocs.yml"}),
        ({"site.yml": NAME}, {}),
        ({"shop.yml": "name: Shop\n", **PAGE}, {}),
        ({"docs/conf.py.in": CONF, "docs/index.rst": INDEX}, {"docs": "docs/conf.py.in"}),
        ({"shop/base_conf.py": CONF}, {}),
        ({"docs/config/conf.py": CONF, "docs/pages/index.rst": INDEX}, {"docs/pages": "docs/config/conf.py"}),
    ],
)
def test_each_folder_of_pages_has_its_settings(tmp_path, files, expected):
    write_files(tmp_path, files)
    assert {site.root: site.config for site in all_sites(open_project(tmp_path))} == expected
