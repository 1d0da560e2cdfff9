"""Files as people save them give the findings that clean ones do."""

import codecs
import re

import pytest
from robustness.reader_projects import READERS, places_in, reader_project
from robustness.samples import CASES, findings_in, sample
from robustness.shapes import FORMATS, PROJECT

from support.projects import check_json, commit_all, truedoc, write_files

FORMS = {
    "BOM and CRLF": lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
    "lone CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
}
_FENCE_LABEL = re.compile(rb"(?m)^ *```+(?:json|yaml|toml|python|bash|sh|console)$")


def places(findings):
    return [(each["rule"], each["path"], each["line"], each["column"], each["fingerprint"]) for each in findings]


def saved_as(form, files):
    # git itself reads its files only as UTF-8.
    texts = {path: data.decode(errors="ignore") for path, data in files.items() if ".git" not in path}
    return {
        path: FORMS[form](text) for path, text in texts.items() if text.encode() == files[path] and "\r" not in text
    }


@pytest.mark.parametrize("name", sample())
def test_every_file_of_a_case_in_each_form(name, tmp_path):
    case = CASES[name]
    clean = places(findings_in(case, tmp_path / "clean"))
    for form in FORMS:
        assert places(findings_in(case, tmp_path / f"Übung {form}", saved_as(form, case.files))) == clean, form
    capitals = {path: _FENCE_LABEL.sub(lambda label: label[0].upper(), data) for path, data in case.files.items()}
    assert [each[:4] for each in places(findings_in(case, tmp_path / "capitals", capitals))] == [
        each[:4] for each in clean
    ]


@pytest.mark.parametrize("name", READERS)
def test_every_file_of_a_reader_in_each_form(name, tmp_path):
    case = reader_project(name)
    clean = places_in(case, tmp_path / "clean")
    for form in ("BOM and CRLF", "lone CR", "UTF-16 LE"):
        assert places_in(case._replace(files=case.files | saved_as(form, case.files)), tmp_path / form) == clean, form


@pytest.mark.parametrize("form", FORMS)
def test_settings_and_baseline_in_each_form(form, tmp_path):
    write_files(tmp_path, PROJECT)
    assert truedoc(tmp_path, "baseline").code == 0
    write_files(tmp_path, {"old.md": "[a](gone.md)\n", "new.md": "[a](gone.md)\n"})
    files = {
        ".truedoc-baseline": (tmp_path / ".truedoc-baseline").read_bytes(),
        "truedoc.toml": b'exclude=["old.md"]\n',
    }
    write_files(tmp_path, saved_as(form, files))
    assert [each["path"] for each in check_json(tmp_path)["findings"]] == ["new.md"]


@pytest.mark.parametrize("in_git", [False, True])
def test_spaced_and_non_ascii_paths(in_git, tmp_path):
    page = "[a](<日本 語.md#見出し>) [b](%E6%97%A5%E6%9C%AC%20%E8%AA%9E.md) [c](<日本 語.md#nope>)\n"
    write_files(tmp_path, {'my docs/é "1".md': page, "my docs/日本 語.md": "# 見出し\n\nText.\n"})
    write_files(tmp_path, {"README.md": "See [the docs](my%20docs/%C3%A9%20%221%22.md).\n"})
    if in_git:
        commit_all(tmp_path)
    found = check_json(tmp_path)["findings"]
    assert [(each["rule"], each["path"]) for each in found] == [("broken-anchor", 'my docs/é "1".md')]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("github", "- Item\n\n→```python\n→import shop\n→if shop:\n→→shop.price(amount=1)\n→```\n"),
        ("github", '```json\n{\n→"a": 1\n→"b": 2\n}\n```\n'),
        ("mkdocs", "!!! note\n\n→See [a](gone.md).\n\n→```python\n→import shop.nope\n→```\n"),
        ("rst", ".. code-block:: python\n\n→import shop\n→if shop:\n→→shop.price(amount=1)\n"),
        ("rst", ".. toctree::\n→:maxdepth: 1\n\n→gone\n"),
        ("docstring", "Example:\n→>>> import shop\n→>>> shop.price(amount=1)\n"),
    ],
)
def test_tabs_indent_as_spaces_do(name, text, tmp_path):
    def rules_and_lines(folder, indent):
        root = write_files(tmp_path / folder, PROJECT | FORMATS[name](text.replace("→", indent)))
        return [(each["rule"], each["line"]) for each in check_json(root)["findings"] if each["path"] != "README.md"]

    assert rules_and_lines("tabs", "\t") == rules_and_lines("spaces", "    ") != []
