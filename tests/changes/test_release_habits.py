"""A changelog asks for a note only where history shows that changes bring their own."""

import pytest

from support.projects import check_json, commit_all, write_files


@pytest.mark.parametrize(("is_written_at_release", "expected"), [(True, []), (False, ["missing-release-note"])])
def test_history_decides(tmp_path, is_written_at_release, expected):
    code, log = "def price(sku, rounded=False): ...\n", "# Changelog\n"
    files = {"README.md": "Call `shop.price`.\n", "shop/__init__.py": code, "CHANGELOG.md": log}
    commit_all(write_files(tmp_path, files))
    for number in range(3):
        code, log = f"{code}def _step{number}(): ...\n", f"{log}\n## 1.{number}\n\n- Add a step.\n"
        write_files(tmp_path, {"shop/__init__.py": code})
        if is_written_at_release:
            commit_all(tmp_path, "Add a step")
            write_files(tmp_path, {"shop/_version.py": f'VERSION = "1.{number}"\n'})
        commit_all(write_files(tmp_path, {"CHANGELOG.md": log}), "Ship it")
    write_files(tmp_path, {"shop/__init__.py": code.replace(", rounded=False", "")})

    report = check_json(tmp_path, "--since", "HEAD", "--select", "missing-release-note")
    assert [each["rule"] for each in report["findings"]] == expected
