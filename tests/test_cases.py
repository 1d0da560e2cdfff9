"""Runs every case under `cases/` with all default rules, and holds each to the invariants."""

from pathlib import Path

import pytest

from support.projects import check_json
from support.txtar import parse_case

CASES = Path(__file__).parent / "cases"


def brief(finding):
    return f"{finding['rule']} {finding['path']}:{finding['line']}:{finding['column']} {finding['message']}"


@pytest.mark.parametrize("path", sorted(CASES.rglob("*.txtar")), ids=lambda path: f"{path.parent.name}/{path.stem}")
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

    with_crlf = check_json(case.with_crlf().lay_out(tmp_path / "crlf"), "--no-cache", *case.args)
    assert [each["fingerprint"] for each in with_crlf["findings"]] == fingerprints, "CRLF differs from LF"
    assert [brief(each).split()[1] for each in with_crlf["findings"]] == [
        brief(each).split()[1] for each in report["findings"]
    ]
