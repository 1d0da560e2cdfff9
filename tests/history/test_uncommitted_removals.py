"""A name that leaves the code is noticed before the edit is committed, as a pre-commit hook needs."""

import pytest

from support.projects import check_json, commit_all, write_files

FILES = {
    "README.md": b"Call `open_drawer` first.\n",
    "shop/__init__.py": b"",
    "shop/till.py": b"def open_drawer(): ...\n",
}


def messages(root):
    return [finding["message"] for finding in check_json(root)["findings"]]


@pytest.fixture
def root(tmp_path):
    commit_all(write_files(tmp_path, FILES))
    assert messages(tmp_path) == []
    return tmp_path


def test_an_edit_is_noticed_until_it_is_undone(root):
    write_files(root, {"shop/till.py": b"def unlock(): ...\n"})
    assert messages(root) == ["the function `open_drawer` was replaced since the last commit"]
    write_files(root, FILES)
    assert messages(root) == []


def test_a_deleted_module_is_noticed_before_and_after_the_commit(root):
    (root / "shop/till.py").unlink()
    assert messages(root) == ["the function `open_drawer` was removed since the last commit"]
    commit_all(root)
    assert [each.partition(" in commit ")[0] for each in messages(root)] == ["the function `open_drawer` was removed"]
