"""What users wrote for the first release, and what it wrote for them, works unchanged.

That release itself recorded the baseline and the snapshot of `project.txtar`, and listed its own interface in
`interface.json`. Never regenerate or edit either file.
"""

import inspect
import json
import re
from pathlib import Path

import pytest

import truedoc as api
from truedoc.rules.catalogue import rule_families

from support.projects import check_json, truedoc, write_files
from support.txtar import parse_case

PROJECT = parse_case(Path(__file__).with_name("project.txtar").read_bytes())
INTERFACE = json.loads(Path(__file__).with_name("interface.json").read_text())
ENTRIES = [json.loads(line) for line in PROJECT.files[".truedoc-baseline"].splitlines()[1:] if line]
EVERY_LEVEL = ("--min-confidence", "possible")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return PROJECT.lay_out(tmp_path_factory.mktemp("shop"))


@pytest.fixture(scope="module")
def report(root):
    return check_json(root, "--no-baseline", "--show-unknown", *EVERY_LEVEL)


def test_the_project_is_still_green(root):
    assert truedoc(root, "check", "--output-format", "concise", "--quiet") == (0, "", "")


def test_the_baseline_hides_each_finding_that_it_hid(root):
    assert check_json(root, *EVERY_LEVEL)["summary"]["baselined"] == len(ENTRIES)


def test_each_finding_keeps_its_rule_and_fingerprint(report):
    found = {(each["rule"], each["fingerprint"]) for each in report["findings"]}
    assert [entry for entry in ENTRIES if (entry["rule"], entry["fingerprint"]) not in found] == []


def test_pruning_leaves_the_baseline_as_it_is(tmp_path):
    assert truedoc(PROJECT.lay_out(tmp_path), "baseline", "--prune").code == 0
    assert (tmp_path / ".truedoc-baseline").read_bytes() == PROJECT.files[".truedoc-baseline"]


def test_the_snapshot_still_describes_its_program(report):
    assert "`scales weigh` has no option `--tear`" in [each["message"] for each in report["findings"]]


def test_each_suppression_has_something_to_hide(report, tmp_path):
    comment = re.compile(rb"truedoc: ignore")
    files = {path: comment.sub(b"truedoc  ignore", data) for path, data in PROJECT.files.items()}
    bare = check_json(PROJECT._replace(files=files).lay_out(tmp_path), "--no-baseline", *EVERY_LEVEL)["findings"]
    known = {each["fingerprint"] for each in report["findings"]}
    uncovered = {each["path"] for each in bare if each["fingerprint"] not in known}
    # The comment of `blocks.md` is there to be reported as idle.
    assert uncovered == {path for path, data in PROJECT.files.items() if comment.search(data)} - {"blocks.md"}


def test_the_settings_work_in_pyproject_too(tmp_path):
    files = dict(PROJECT.files)
    tables = re.sub(rb"(?m)^(\[+)", rb"\1tool.truedoc.", files.pop("truedoc.toml"))
    files["pyproject.toml"] += b"[tool.truedoc]\n" + tables
    root = PROJECT._replace(files=files).lay_out(tmp_path)
    assert check_json(root, *EVERY_LEVEL)["summary"]["baselined"] == len(ENTRIES)


@pytest.mark.parametrize("verb", INTERFACE["flags"])
def test_each_flag_is_still_offered(verb, root):
    ran = truedoc(root, verb, "--help")
    assert ran.code == 0
    assert set(INTERFACE["flags"][verb].split()) <= set(re.findall(r"-[\w-]+", ran.out))


@pytest.mark.parametrize("name", INTERFACE["formats"])
def test_each_format_has_the_same_exit_codes(name, root):
    assert truedoc(root, "check", "--output-format", name).code == 0
    assert truedoc(root, "check", "--output-format", name, "--no-baseline").code == 1
    assert truedoc(root, "check", "--output-format", name, "--no-baseline", "--exit-zero").code == 0


def test_wrong_usage_wrong_settings_and_no_docs_exit_with_2(root, tmp_path):
    assert truedoc(root, "check", "--select", "no-such-rule").code == 2
    assert truedoc(tmp_path, "check").code == 2
    assert truedoc(write_files(tmp_path, {"a.md": "Text.\n", "truedoc.toml": "colour = 1\n"}), "check").code == 2


def test_each_rule_keeps_its_name_and_family():
    assert INTERFACE["rules"].items() <= rule_families().items()


def _fields(value, path=()):
    """Each field of a JSON value, as `findings.line: int`."""
    yield f"{'.'.join(path)}: {type(value).__name__}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _fields(item, (*path, key))
    elif isinstance(value, list):
        for item in value:
            yield from _fields(item, path)


def test_each_field_of_the_json_keeps_its_type(report):
    assert report["version"] == 1
    assert set(INTERFACE["json_fields"]) <= set(_fields(report))


def test_the_python_api_keeps_its_names(tmp_path):
    assert set(INTERFACE["api_names"]) <= set(api.__all__)
    assert set(INTERFACE["api_keywords"]) <= set(inspect.signature(api.check).parameters)
    (PROJECT.lay_out(tmp_path) / ".truedoc-baseline").unlink()
    report = api.check(tmp_path, cache=False)
    # These find some of their attributes only as instances.
    samples = {"Report": report, "Finding": report.findings[0], "UnknownClaim": report.unknown_claims[0]}
    for name, attributes in INTERFACE["api_attributes"].items():
        holder = samples.get(name, getattr(api, name))
        assert [each for each in attributes.split() if not hasattr(holder, each)] == [], name
