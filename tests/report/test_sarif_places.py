"""How code scanning finds a result's file and follows its line."""

import json

import pytest

from truedoc.findings import Related
from truedoc.report import render
from truedoc.report.line_hashes import line_hashes
from truedoc.text import Location

from support.projects import truedoc, write_files

MIXED = "# Shop 🛒\r\n\r \n\tcafé [a](gone.md)\r".encode() + b"\xff\xe2\x82 end"
# The values are those that `hash` in `src/fingerprints.ts` of github/codeql-action gives for these bytes.
KNOWN = [
    (b"", ["c129715d7a2bc9a3:1"]),
    (
        MIXED,
        ["2b5b0e57b029a755:1", "b47dae78d8e16493:1", "1e0a11715972f6d5:1", "5f545f5bee7d1a5f:1", "cc32a21efe113210:1"],
    ),
    ("\ufeffa\n".encode(), ["25afd31b599dedcd:1", "c129715d7a2bc9a3:1"]),
    (
        b"Tea and cake for the whole shop, please.\n" * 5,
        [
            "e163f429d4e7bf18:1",
            "e163f429d4e7bf18:2",
            "e163f429d4e7bf18:3",
            "a398dfc2b17add43:1",
            "63a8292e97678e33:1",
            "c129715d7a2bc9a3:1",
        ],
    ),
]


@pytest.mark.parametrize(("content", "hashes"), KNOWN)
def test_line_hashes_are_githubs(content, hashes):
    assert line_hashes(content, 1000) == hashes
    assert line_hashes(content, 1) == hashes[:1]


def test_a_result_has_the_hash_of_its_line_in_the_file_as_saved(tmp_path):
    content = "\ufeff[a](one.md)\r\n\r\n[b](two.md)\r\n".encode()
    (tmp_path / "README.md").write_bytes(content)
    (run,) = json.loads(truedoc(tmp_path, "check", "--output-format", "sarif").out)["runs"]
    found = [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]
    assert found == line_hashes(content, 3)[::2]
    assert all("truedoc/v1" in result["partialFingerprints"] for result in run["results"])


def test_a_dependencys_file_is_told_of_but_has_no_path(tmp_path):
    files = {
        "README.md": "```python\nimport till\n\ntill.open_drawer(force=True)\n```\n",
        "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["till"]\n',
        ".venv/pyvenv.cfg": "",
        ".venv/lib/python3.12/site-packages/till/__init__.py": "def open_drawer(): ...\n",
    }
    text = truedoc(write_files(tmp_path, files), "check", "--python", ".venv", "--output-format", "sarif").out
    (result,) = json.loads(text)["runs"][0]["results"]
    assert "see <site-packages>/till/__init__.py:1: defined here" in result["message"]["text"]
    assert text.count('"uri"') == 1


def test_a_built_page_has_a_base_of_its_own(hostile):
    report, view = hostile
    related = (Related(Location.of_line("<builtins>"), "here"), Related(Location.of_line("<a>.md"), "there"))
    finding = report.findings[1]._replace(location=Location.of_line("<site>/a/index.html"), related=related)
    (run,) = json.loads(render("sarif", report._replace(findings=(finding,)), view))["runs"]
    (result,) = run["results"]
    places = [each["physicalLocation"]["artifactLocation"] for each in result["locations"] + result["relatedLocations"]]
    assert places == [{"uri": "a/index.html", "uriBaseId": "%SITE%"}, {"uri": "%3Ca%3E.md", "uriBaseId": "%SRCROOT%"}]
    assert list(run["originalUriBaseIds"]) == ["%SITE%"]
