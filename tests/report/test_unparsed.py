"""A module that doesn't parse is named where claims rest on it, and is no finding."""

import pytest

from support.projects import check_json, truedoc, write_files

CONFLICT = "def price(sku):\n<<<<<<< HEAD\n    return 1\n=======\n    return 2\n>>>>>>> other\n"
SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.till:main"\n',
    "shop/__init__.py": "from .till import price\n",
    "shop/till.py": CONFLICT,
    "shop/unused.py": 'print "nothing rests on this"\n',
}


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "```python\nfrom shop.till import price\n```\n"},
        {"README.md": "```python\nfrom shop import price\n```\n"},
        {"README.md": "```python\nimport shop.till\n\nshop.till.price(1)\n```\n"},
        {"README.md": "Call `shop.price()`.\n"},
        {"README.md": "```sh\nshop --fast\n```\n"},
        {"docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]\n', "docs/index.rst": ".. autofunction:: shop.price\n"},
        {"shop/till.py": CONFLICT + 'def tip(rate):\n    """Tips.\n\n    Args:\n        rate: A share.\n    """\n'},
        {
            "shop/kiosk.py": "from .till import Till\n\nclass Kiosk(Till): ...\n",
            "README.md": "```python\nfrom shop.kiosk import Kiosk\n\nKiosk().open()\n```\n",
        },
    ],
    ids=["import", "passed on", "attribute", "prose", "command", "reference", "docstring", "base"],
)
def test_it_is_named_on_cold_and_warm_runs(tmp_path, files):
    write_files(tmp_path, SHOP | files)
    report = check_json(tmp_path)
    assert report["findings"] == []
    assert [(each["path"], each["line"]) for each in report["summary"]["unparsed"]] == [("shop/till.py", 2)]
    assert check_json(tmp_path) == report
    (tmp_path / "unrelated.bin").touch()
    assert check_json(tmp_path) == report
    for output_format in ("full", "concise", "markdown", "html"):
        ran = truedoc(tmp_path, "check", "--output-format", output_format)
        assert ran.code == 0
        assert "shop/till.py:2" in ran.out

    write_files(tmp_path, {"shop/till.py": "def price(sku): ...\n"})
    assert "unparsed" not in check_json(tmp_path)["summary"]


def test_a_template_is_not_named(tmp_path):
    template = "{% if taxed %}\ndef price(sku): ...\n{% endif %}\n"
    write_files(tmp_path, SHOP | {"shop/till.py": template, "README.md": "```python\nfrom shop import price\n```\n"})
    assert "unparsed" not in check_json(tmp_path)["summary"]
