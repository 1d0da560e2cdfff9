"""On every case, fixes settle, break nothing, match the preview, and give the case's `@fixed/` files."""

import re
import subprocess
from collections import Counter

import pytest

from support.projects import check_json, truedoc
from support.txtar import CASE_FOLDER, parse_case

PATHS = [
    path for path in sorted(CASE_FOLDER.rglob("*.txtar")) if re.search(rb"(?m)^expect: |^-- @fixed/", path.read_bytes())
]


def contents(root):
    files = (path for path in root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def fix(root, *arguments):
    ran = truedoc(root, "check", "-v", "--fix", *arguments)
    assert ran.code in (0, 1), ran.err
    assert "not applied" not in ran.err
    return contents(root)


def kinds(findings):
    return Counter((finding["rule"], finding["path"]) for finding in findings)


@pytest.mark.parametrize("path", PATHS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_fixes(path, tmp_path):
    case = parse_case(path.read_bytes())
    root = case.lay_out(tmp_path / "lf")
    before = check_json(root, *case.args)["findings"]
    if not any(finding["fix"] for finding in before):
        assert not case.under("@fixed/"), "the case has fixed files, but no finding has a fix"
        return

    fix(root, *case.args)
    after_safe = check_json(root, *case.args)["findings"]
    assert not kinds(after_safe) - kinds(before), "a safe fix adds a finding"
    assert "safe" not in [finding["fix"]["safety"] for finding in after_safe if finding["fix"]]

    arguments = ["--unsafe-fixes", *case.args]
    fixed = fix(root, *arguments)
    after = check_json(root, *case.args)["findings"]
    assert not kinds(after) - kinds(before), "an unsafe fix adds a finding"
    assert not [finding for finding in after if finding["fix"]]
    assert fix(root, *arguments) == fixed, "a second run changes something"
    assert {name: fixed[name] for name in case.under("@fixed/")} == case.under("@fixed/")

    crlf = case.with_crlf().lay_out(tmp_path / "crlf")
    assert truedoc(crlf, "check", "--diff", "-o", tmp_path / "patch", *arguments).code == 1
    subprocess.run(["git", "apply", "--whitespace=nowarn", tmp_path / "patch"], cwd=crlf, check=True)
    assert contents(crlf) == {name: re.sub(rb"\r?\n", b"\r\n", data) for name, data in fixed.items()}
