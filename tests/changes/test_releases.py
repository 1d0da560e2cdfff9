"""What no release has had may change freely. History says which that is."""

import pytest

from support.projects import check_json, commit_all, git, write_files

README = "Call `shop.price` or `shop.refund`.\n\n```bash\nshop --size 3\n```\n"
PACKAGING = '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:main"\n'
PRICE = "def price(sku): ...\n"
PARSER = "import argparse\n\ndef main():\n    parser = argparse.ArgumentParser()\n{}    parser.parse_args()\n"
RELEASED = {"shop/__init__.py": PRICE, "shop/cli.py": PARSER.format("")}
ADDITIONS = {
    "a function": {"shop/__init__.py": PRICE + "def refund(sku): ...\n"},
    "a parameter": {"shop/__init__.py": "def price(sku, rounded=False): ...\n"},
    "an option": {"shop/cli.py": PARSER.format('    parser.add_argument("--size")\n')},
}


def start(root, files=RELEASED, message="Start"):
    commit_all(write_files(root, {"README.md": README, "pyproject.toml": PACKAGING} | files), message)


def breaks_of_going_back(root, files=RELEASED):
    """The confidence of each break, where the working tree returns to these files."""
    write_files(root, files)
    report = check_json(root, "--since", "HEAD", "--select", "breaking-change")
    return [each["confidence"] for each in report["findings"]]


@pytest.mark.parametrize("added", ADDITIONS)
@pytest.mark.parametrize(("tagged", "expected"), [("HEAD~1", "possible"), ("HEAD", "proved"), (None, "proved")])
def test_a_tag_tells_what_was_released(tmp_path, added, tagged, expected):
    start(tmp_path)
    commit_all(write_files(tmp_path, ADDITIONS[added]))
    if tagged:
        git(tmp_path, "tag", "v1.0", tagged)
    assert breaks_of_going_back(tmp_path) == [expected]


def test_the_cache_follows_a_new_tag(tmp_path):
    start(tmp_path, message="Release 1.0")
    commit_all(write_files(tmp_path, ADDITIONS["a function"]))
    assert breaks_of_going_back(tmp_path) == ["possible"]
    git(tmp_path, "tag", "-am", "The next", "v1.1")
    assert breaks_of_going_back(tmp_path) == ["proved"]


def test_without_tags_a_release_is_known_by_its_subject(tmp_path):
    start(tmp_path, message="Release 1.0")
    commit_all(write_files(tmp_path, ADDITIONS["a function"]))
    assert breaks_of_going_back(tmp_path) == ["possible"]


def test_a_later_version_bump_counts_as_a_release(tmp_path):
    start(tmp_path, message="Release 1.0")
    commit_all(write_files(tmp_path, ADDITIONS["a function"]))
    commit_all(write_files(tmp_path, {"version.txt": "1.1\n"}), "Ship it")
    assert breaks_of_going_back(tmp_path) == ["proved"]


def test_a_tag_on_a_release_branch_covers_what_is_older(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z")
    start(tmp_path, message="Release 1.0")
    commit_all(write_files(tmp_path, ADDITIONS["a function"]))
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-02-01T00:00:00Z")
    git(tmp_path, "switch", "-qc", "stable")
    commit_all(write_files(tmp_path, {"NOTICE": "Stable.\n"}))
    git(tmp_path, "tag", "v1.1")
    git(tmp_path, "switch", "-q", "main")
    assert breaks_of_going_back(tmp_path) == ["proved"]


def test_what_has_only_moved_since_the_release_was_released(tmp_path):
    start(tmp_path, RELEASED | ADDITIONS["a function"], "Release 1.0")
    moved = {
        "shop/__init__.py": "from shop.returns import refund\n" + PRICE,
        "shop/returns.py": "def refund(sku): ...\n",
    }
    commit_all(write_files(tmp_path, moved))
    assert breaks_of_going_back(tmp_path, RELEASED | {"shop/returns.py": ""}) == ["proved"]


def test_a_parameter_is_new_although_another_function_had_its_name(tmp_path):
    released = {"shop/__init__.py": PRICE + "def refund(sku, rounded=False): ...\n"}
    start(tmp_path, RELEASED | released, "Release 1.0")
    commit_all(
        write_files(tmp_path, {"shop/__init__.py": released["shop/__init__.py"].replace("(sku)", "(sku, rounded)")})
    )
    assert breaks_of_going_back(tmp_path, released) == ["possible"]
