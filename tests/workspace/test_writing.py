import os

import pytest

from truedoc.workspace.writing import ChangedMeanwhile, write_atomically


def test_keeps_the_mode_and_leaves_nothing_behind(tmp_path):
    target = tmp_path / "page.md"
    target.write_bytes(b"old")
    target.chmod(0o751)
    write_atomically(target, b"new", expected=b"old")
    assert (target.read_bytes(), target.stat().st_mode & 0o777, os.listdir(tmp_path)) == (b"new", 0o751, ["page.md"])


def test_a_new_file_gets_the_usual_mode(tmp_path):
    (tmp_path / "usual").touch()
    write_atomically(tmp_path / "new", b"")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_file_that_changed_is_left_alone(tmp_path):
    target = tmp_path / "page.md"
    target.write_bytes(b"old, and more")
    with pytest.raises(ChangedMeanwhile):
        write_atomically(target, b"new", expected=b"old")
    assert (target.read_bytes(), os.listdir(tmp_path)) == (b"old, and more", ["page.md"])


def test_a_link_is_not_followed(tmp_path):
    (tmp_path / "other").write_bytes(b"other")
    (tmp_path / "link").symlink_to("other")
    write_atomically(tmp_path / "link", b"new")
    assert ((tmp_path / "other").read_bytes(), (tmp_path / "link").read_bytes()) == (b"other", b"new")
