"""A checkout gives the findings of a fresh, full clone, whatever it lacks or has in addition."""

import pytest

from support.projects import check_json, commit_all, git, write_files


def found(root, *arguments):
    return [(each["rule"], each["path"], each["line"]) for each in check_json(root, *arguments)["findings"]]


def clone(source, target, *options):
    git(source, "config", "uploadpack.allowFilter", "true")
    git(source, "clone", "-q", *options, source.as_uri(), str(target))
    return target


LINKS = """\
[empty](empty/)
[hollow](hollow)
[excluded folder](notes/)
[in it](notes/plan.md)
[excluded file](todo.md)
[excluded by the user](scratch.txt)
[only ignored files](logs/)
[ignores itself](out/index.html)
[ignored folder](build/)
[ignored file](logs/today.log)
[kept](kept/)
"""


@pytest.fixture
def cluttered(tmp_path, monkeypatch):
    root = tmp_path / "work"
    commit_all(write_files(root, {"README.md": LINKS, ".gitignore": "build/\n*.log\n", "kept/.gitkeep": ""}))
    for folder in ("empty", "hollow/inner"):
        (root / folder).mkdir(parents=True)
    clutter = ["todo.md", "scratch.txt", "logs/today.log", "build/a.txt", "out/index.html"]
    write_files(root, dict.fromkeys(clutter, "") | {".git/info/exclude": "notes/\ntodo.md\n", "out/.gitignore": "*\n"})
    write_files(root, {"notes/plan.md": "[a](other.md)\n[b](gone.md)\n", "notes/other.md": ""})
    monkeypatch.setenv("XDG_CONFIG_HOME", str(write_files(tmp_path / "settings", {"git/ignore": "scratch.txt\n"})))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "no-settings"))
    return root


def test_what_only_this_machine_has_is_missing_here_as_in_a_clone(cluttered, tmp_path):
    expected = [("broken-link", "README.md", line) for line in range(1, 9)]
    assert found(cluttered) == found(clone(cluttered, tmp_path / "fresh")) == expected
    assert found(cluttered, "--since", "HEAD") == []


def test_a_file_that_is_about_to_be_added_is_there(cluttered):
    before = found(cluttered)
    write_files(cluttered, {"empty/.gitkeep": "", ".git/info/exclude": "notes/\n"})
    assert {line for _, _, line in set(before) - set(found(cluttered))} == {1, 5}


def test_excluded_notes_that_are_named_keep_their_neighbours(cluttered):
    assert found(cluttered, "notes/plan.md") == [("broken-link", "notes/plan.md", 2)]


def test_excluded_notes_stay_unread_without_the_git_program(cluttered, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert found(cluttered) == []
