"""Where truedoc says that CI and the hook can get it."""

import json

import pytest

from truedoc.adoption.origin import given_origin, installed_origin
from truedoc.config.errors import UsageError

from support.projects import commit_all, git, write_files

COMMIT = "a1" * 20
FROM_GIT = {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}}
PINNED = f"truedoc @ git+https://git.example/me/truedoc@{COMMIT}"
CODE = {"truedoc/__init__.py": "x = 1\n"}


def installed(folder, record):
    files = {"truedoc-0.1.0.dist-info/METADATA": "Name: truedoc\nVersion: 0.1.0\n", **CODE}
    if record is not None:
        files["truedoc-0.1.0.dist-info/direct_url.json"] = record if isinstance(record, str) else json.dumps(record)
    origin = installed_origin(write_files(folder / "lib/site-packages", files) / "truedoc")
    return origin and origin.requirement


@pytest.mark.parametrize(
    ("record", "requirement"),
    [
        ({"url": "https://git.example/me/truedoc", **FROM_GIT}, PINNED),
        ({"url": "https://me:s3cret@git.example/me/truedoc", **FROM_GIT}, PINNED),
        ({"url": "https://${TOKEN}@git.example/me/truedoc", **FROM_GIT}, PINNED),
        ({"url": "ssh://git@git.example:2222/me/truedoc", **FROM_GIT}, PINNED),
        ({"url": "https://git.example/me/truedoc", "subdirectory": "a/b", **FROM_GIT}, f"{PINNED}#subdirectory=a/b"),
        (
            {"url": "https://files.example/truedoc.whl", "archive_info": {"hashes": {"sha256": "ab"}}},
            "truedoc @ https://files.example/truedoc.whl#sha256=ab",
        ),
        ({"url": "https://files.example/truedoc.whl?token=s3cret", "archive_info": {}}, None),
        ({"url": "http://localhost:8000/truedoc.whl", "archive_info": {}}, None),
        ({"url": "file:///home/me/truedoc.whl", "archive_info": {}}, None),
        ({"url": "file:///home/me/truedoc", **FROM_GIT}, None),
        (None, None),
        ("{", None),
        ([], None),
        ({"url": 1}, None),
        ({"url": "https://git.example/me/truedoc", "vcs_info": "git"}, None),
    ],
)
def test_what_the_installer_recorded(tmp_path, record, requirement):
    assert installed(tmp_path, record) == requirement


def test_a_clone_stands_for_its_remote_while_that_has_the_running_code(tmp_path):
    clone = tmp_path / "my clone"
    commit = commit_all(write_files(clone / "src", CODE).parent)
    record = {"url": clone.as_uri(), "dir_info": {}}
    assert installed(tmp_path, record) is None
    git(clone, "remote", "add", "origin", "git@git.example:me/truedoc.git")
    assert installed(tmp_path, record) is None, "it was never pushed"
    git(clone, "update-ref", "refs/remotes/origin/main", commit)
    assert installed(tmp_path, record) == f"truedoc @ git+https://git.example/me/truedoc.git@{commit}"
    assert installed_origin(clone / "src/truedoc").revision == commit, "an editable install"
    write_files(clone, {"src/truedoc/__init__.py": "x = 2\n"})
    git(clone, "update-ref", "refs/remotes/origin/main", commit_all(clone))
    assert installed(tmp_path, record) is None, "the clone has moved on"


@pytest.mark.parametrize(
    ("typed", "requirement"),
    [
        (f"https://git.example/me/truedoc@{COMMIT}", PINNED),
        (PINNED, PINNED),
        ("git+https://git.example/me/truedoc", "truedoc @ git+https://git.example/me/truedoc"),
        ("git@git.example:me/truedoc.git@v1.0", "truedoc @ git+ssh://git@git.example/me/truedoc.git@v1.0"),
        ("https://files.example/truedoc-0.1.0.tar.gz", "truedoc @ https://files.example/truedoc-0.1.0.tar.gz"),
    ],
)
def test_what_the_user_gives(typed, requirement):
    assert given_origin(typed).requirement == requirement


@pytest.mark.parametrize(
    "typed",
    ["", "truedoc", "truedoc==0.1.0", "../truedoc", "https://s3cret@git.example/a", "https://git.example/a b$(c)"],
)
def test_a_bare_name_a_path_and_a_token_are_refused(typed):
    with pytest.raises(UsageError) as refusal:
        given_origin(typed)
    assert "s3cret" not in str(refusal.value)
