from truedoc.workspace.disk import DiskTree
from truedoc.workspace.overlay import OverlayTree

from support.projects import write_files


def test_unsaved_content_shows_through_links(tmp_path):
    write_files(tmp_path, {"README.md": "saved", "docs/a.md": "a"})
    (tmp_path / "docs/index.md").symlink_to("../README.md")
    tree = OverlayTree(DiskTree(tmp_path), {"docs/index.md": b"unsaved"})
    assert [tree.read_bytes(path) for path in tree.files()] == [b"unsaved", b"a", b"unsaved"]
    assert tree.stamp("README.md") == ""


def test_a_file_that_was_never_saved_exists_with_its_folders(tmp_path):
    tree = OverlayTree(DiskTree(write_files(tmp_path, {"README.md": ""})), {"docs/new/a.md": b"a"})
    assert tree.files() == ("README.md", "docs/new/a.md")
    assert [tree.kind(path) for path in ("docs", "docs/new/a.md", "docs/b.md")] == ["folder", "file", None]
    assert (tree.listing(""), tree.listing("docs")) == (("README.md", "docs"), ("new",))
