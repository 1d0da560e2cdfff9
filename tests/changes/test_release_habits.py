"""A changelog asks for a note only where history shows that changes bring their own."""

import pytest

from support.projects import check_json, commit_all, git, write_files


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


@pytest.mark.parametrize(("newest", "expected"), [("1.1", []), ("1.4", ["missing-release-note"])])
def test_notes_that_others_have_overtaken_ask_for_nothing(tmp_path, newest, expected):
    code = "def price(sku, rounded=False): ...\n"
    commit_all(write_files(tmp_path, {"README.md": "Call `shop.price`.\n", "shop/__init__.py": code}))
    notes = f"# Release notes\n\n## Shop {newest}\n\nFaster.\n"
    commit_all(write_files(tmp_path, {"docs/release_notes.md": notes, "shop/till.py": "OPEN = True\n"}), "Add a till")
    commit_all(write_files(tmp_path, {"CHANGELOG.md": "# Changelog\n\n## 1.4\n\nCheaper.\n"}), "Release 1.4")
    write_files(tmp_path, {"shop/__init__.py": "def price(sku): ...\n"})
    findings = check_json(tmp_path, "--since", "HEAD", "--select", "missing-release-note")["findings"]
    assert [each["rule"] for each in findings] == expected


@pytest.mark.parametrize(("quiet_commits", "expected"), [(3, ["missing-release-note"]), (51, [])])
def test_notes_that_nobody_writes_any_more_ask_for_nothing(tmp_path, quiet_commits, expected):
    files = {"README.md": "Call `shop.price`.\n", "CHANGELOG.md": "## Unreleased\n"}
    commit_all(write_files(tmp_path, files | {"shop/__init__.py": "def price(sku, rounded=False): ...\n"}))
    for _ in range(quiet_commits):
        git(tmp_path, "commit", "-q", "--allow-empty", "-m", "Work")
    write_files(tmp_path, {"shop/__init__.py": "def price(sku): ...\n"})
    findings = check_json(tmp_path, "--since", "HEAD", "--select", "missing-release-note")["findings"]
    assert [each["rule"] for each in findings] == expected


@pytest.mark.parametrize(("pages", "expected"), [("123", []), ("111", ["missing-release-note"])])
def test_a_commit_that_adds_a_versions_page_is_a_release(tmp_path, pages, expected):
    code = "def price(sku, rounded=False): ...\n"
    commit_all(write_files(tmp_path, {"README.md": "Call `shop.price`.\n", "shop/__init__.py": code}))
    for step, page in enumerate(pages):
        files = {f"docs/releases/v1.{page}.md": f"Step {step}.\n", "shop/till.py": f"STEP = {step}\n"}
        commit_all(write_files(tmp_path, files), "Merge the stable branch")
    write_files(tmp_path, {"shop/__init__.py": "def price(sku): ...\n"})
    findings = check_json(tmp_path, "--since", "HEAD", "--select", "missing-release-note")["findings"]
    assert [each["rule"] for each in findings] == expected
