"""A file that can't be read is reported with its cause, and what it held is unknown, not missing."""

import pytest
from robustness.running import refusals
from robustness.samples import CASES, findings_in, sample
from robustness.shapes import CONF, PROJECT

from support.projects import check_json, write_files

LATIN_1 = "\n# café\n".encode("latin-1")
_SETTINGS = ("conf.py", "mkdocs.yml", "_config.yml", "pyproject.toml", "setup.py", "setup.cfg", ".readthedocs.yaml")
# The last two rest on what the damaged file no longer says.
_ABOUT_THE_DAMAGE = {"unreadable-file", "unreadable-snapshot", "unused-suppression", "undocumented-api"}


@pytest.mark.parametrize("name", sample())
def test_an_unreadable_file_causes_no_finding_elsewhere(name, tmp_path):
    case = CASES[name]
    clean = {(each["rule"], each["path"], each["line"]) for each in findings_in(case, tmp_path / "clean")}
    damaged = [(path, data + LATIN_1) for path, data in case.files.items()]
    damaged += [(path, data + b'\n]]: "\n') for path, data in case.files.items() if path.endswith(_SETTINGS)]
    alarms = {}
    for index, (path, data) in enumerate(damaged):
        if path.startswith("@fixed/") or ".git" in path or path == "truedoc.toml" or b"[tool.truedoc" in data:
            continue
        for each in findings_in(case, tmp_path / str(index), {path: data}):
            if each["rule"] not in _ABOUT_THE_DAMAGE and (each["rule"], each["path"], each["line"]) not in clean:
                alarms[path] = f"{each['rule']} {each['path']}:{each['line']} {each['message']}"
    assert alarms == {}


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("docs/conf.py", "project = 'a'\nextensions = [\n", "not valid Python"),
        ("mkdocs.yml", "site_name: a\nnav: [a\n", "not valid YAML"),
        ("docs/_config.yml", "title: a\n\tb: c\n", "not valid YAML"),
        (".readthedocs.yaml", "version: 2\npython: {\n", "not valid YAML"),
        ("pyproject.toml", "[project]\nname = shop\n", "not valid TOML"),
        ("setup.py", "import setuptools\nsetup(\n", "not valid Python"),
        ("setup.cfg", "[metadata]\nname\n", "not valid INI"),
    ],
)
def test_a_settings_file_is_not_skipped_quietly(path, text, cause, tmp_path):
    write_files(tmp_path, PROJECT | {"docs/index.md": "Text.\n", path: text})
    assert cause in refusals(check_json(tmp_path)["findings"])[path]
    write_files(tmp_path, {path: LATIN_1})
    assert "byte 0xe9 is not valid UTF-8" in refusals(check_json(tmp_path)["findings"])[path]


def test_settings_that_are_newer_python_or_a_template_are_left_alone(tmp_path):
    files = {"docs/conf.py": "type Names = list[str]\n", "starter/pyproject.toml": "[project]\nname = {{ name }}\n"}
    write_files(tmp_path, PROJECT | files | {"docs/index.rst": "Text.\n"})
    assert refusals(check_json(tmp_path)["findings"]) == {}


def test_a_file_in_a_legacy_encoding_is_not_fixed(tmp_path):
    conf = b'extensions = ["sphinx.ext.autodoc"]\nautoclass_content = "bath"' + LATIN_1
    write_files(tmp_path, {"docs/conf.py": conf, "docs/index.rst": "Text.\n"})
    found = check_json(tmp_path, "--fix", "--unsafe-fixes")["findings"]
    assert [each["rule"] for each in found] == ["invalid-docs-setting", "unreadable-file"]
    assert (tmp_path / "docs/conf.py").read_bytes() == conf


def test_a_module_is_read_in_the_encoding_that_it_declares(tmp_path):
    module = '# -*- coding: latin-1 -*-\n"""Café.\n\n>>> import shop.nope\n"""\n'.encode("latin-1")
    found = check_json(write_files(tmp_path, PROJECT | {"shop/old.py": module}))["findings"]
    assert [(each["family"], each["line"]) for each in found if each["path"] == "shop/old.py"] == [("example", 4)]


@pytest.mark.parametrize("page", [b".. autofunction:: shop.refund\n\nCaf\xe9\n", b"\0.. autofunction:: shop.refund\n"])
def test_a_page_that_cannot_be_read_may_list_any_name(page, tmp_path):
    files = {
        "shop/__init__.py": "def price(): ...\ndef vat(): ...\ndef refund(): ...\n",
        "docs/conf.py": CONF,
        "docs/index.rst": ".. autofunction:: shop.price\n\n.. autofunction:: shop.vat\n",
    }
    root = write_files(tmp_path, PROJECT | files)
    assert len(check_json(root, "--select", "undocumented-api")["findings"]) == 1
    assert check_json(write_files(root, {"docs/more.rst": page}), "--select", "undocumented-api")["findings"] == []
