"""Runs every case under `cases/` with all default rules, and holds each to the invariants."""

import dataclasses

import pytest

from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.engine.checking import check_project
from truedoc.engine.options import Options
from truedoc.engine.plan import make_plan
from truedoc.engine.queries import decode_answer, encode_answer
from truedoc.engine.recording import RecordingProject
from truedoc.sites.targets import definitions, may_include
from truedoc.text import Unreadable

from support.projects import check_json, commit_all
from support.txtar import CASE_FOLDER, parse_case


def assert_stored_answers_are_sound(root):
    plan = make_plan(Options(cwd=str(root)))
    project = RecordingProject(plan.tree(), plan.config)
    check_project(project, plan)
    for path in checked_files(project):
        if page_at(project, path).kind == "text" and definitions(project, path).includes:
            assert may_include(project, path), path
    for query, answer in project.stored_answers():
        if not isinstance(answer, Unreadable):
            assert plain(decode_answer(query, encode_answer(query, answer))) == plain(answer), query.name


def plain(value):
    """Comparable by value and by type, also where a class compares by identity."""
    if dataclasses.is_dataclass(value):
        return type(value), [plain(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, tuple | list):
        return type(value), [plain(item) for item in value]
    return {key: plain(item) for key, item in value.items()} if isinstance(value, dict) else value


def brief(finding):
    return f"{finding['rule']} {finding['path']}:{finding['line']}:{finding['column']} {finding['message']}"


@pytest.mark.parametrize(
    "path", sorted(CASE_FOLDER.rglob("*.txtar")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_case(path, tmp_path):
    case = parse_case(path.read_bytes())
    root = case.lay_out(tmp_path / "lf")
    report = check_json(root, *case.args)

    unexpected, missed = list(report["findings"]), []
    for expected in case.expected:
        match = next(filter(expected.matches, unexpected), None)
        if match:
            unexpected.remove(match)
        else:
            missed.append(expected)
    assert (missed, [brief(finding) for finding in unexpected]) == ([], [])

    fingerprints = [finding["fingerprint"] for finding in report["findings"]]
    assert len(set(fingerprints)) == len(fingerprints)
    assert check_json(root, *case.args) == report, "warm differs from cold"
    # A new file rules out the stored report, so this one is built from the stored facts.
    (root / "unrelated.bin").touch()
    assert check_json(root, *case.args) == report, "a run from stored facts differs from cold"
    assert_stored_answers_are_sound(root)

    if not case.args and report["findings"]:
        rule = report["findings"][-1]["rule"]
        alone = check_json(root, "--no-cache", "--select", rule, "--min-confidence", "likely")["findings"]
        # Whether a suppression is idle is known only of rules that ran.
        assert alone == [each for each in report["findings"] if each["rule"] == rule] or rule == "unused-suppression"

    with_crlf = check_json(case.with_crlf().lay_out(tmp_path / "crlf"), "--no-cache", *case.args)
    assert [each["fingerprint"] for each in with_crlf["findings"]] == fingerprints, "CRLF differs from LF"
    assert [brief(each).split()[1] for each in with_crlf["findings"]] == [
        brief(each).split()[1] for each in report["findings"]
    ]

    commit_all(root)
    assert check_json(root, *case.args, "--since", "HEAD")["findings"] == [], "a revision differs from itself"
