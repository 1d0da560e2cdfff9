"""Follows files through real git histories."""

import pytest

from truedoc.history.moves import departure, why_departures_are_unknown

from support.projects import check_json, commit_all, git, open_project, write_files

PRICES = "".join(f"FRUIT_{number} = {number}\n" for number in range(20))


def move(root, old, new, added=""):
    write_files(root, {new: (root / old).read_text() + added})
    (root / old).unlink()


@pytest.fixture
def shop(tmp_path):
    root = write_files(tmp_path / "shop", {"README.md": "[Prices](data/prices.py)\n", "data/prices.py": PRICES})
    commit_all(root)
    return root


def test_a_chain_of_moves_names_the_first_commit_and_the_last_path(shop):
    move(shop, "data/prices.py", "data/café costs.py", "PEAR = 2\n")
    first = commit_all(shop)
    git(shop, "mv", "data", "tables")
    commit_all(shop)
    project = open_project(shop)
    gone = departure(project, "data/prices.py")
    assert (gone.commit, gone.now) == (first, "tables/café costs.py")
    assert departure(project, "data").now == "tables"
    assert departure(project, "data/never.py") is None
    assert why_departures_are_unknown(project) is None


def test_a_clone_without_the_old_blob_still_knows_the_removal(shop):
    blob = git(shop, "rev-parse", "HEAD:data/prices.py")
    move(shop, "data/prices.py", "data/costs.py", "PEAR = 2\n")
    commit = commit_all(shop)
    (shop / ".git/objects" / blob[:2] / blob[2:]).unlink()
    gone = departure(open_project(shop), "data/prices.py")
    assert (gone.commit, gone.now) == (commit, None)


def test_a_shallow_clone_and_a_plain_folder_say_why_they_cannot_tell(shop, tmp_path):
    git(shop, "mv", "data", "tables")
    commit_all(shop)
    git(tmp_path, "clone", "-q", "--depth", "1", shop.as_uri(), "shallow")
    project = open_project(tmp_path / "shallow")
    assert departure(project, "data/prices.py") is None
    assert "shallow" in why_departures_are_unknown(project)
    assert "no git history" in why_departures_are_unknown(open_project(tmp_path / "plain", {"README.md": "Shop\n"}))


def test_a_project_in_a_folder_of_its_repository(tmp_path):
    commit_all(write_files(tmp_path, {"shop/truedoc.toml": "", "shop/data/prices.py": PRICES}))
    git(tmp_path, "mv", "shop/data/prices.py", "shop/data/costs.py")
    commit_all(tmp_path)
    assert departure(open_project(tmp_path / "shop"), "data/prices.py").now == "data/costs.py"


@pytest.mark.parametrize("arguments", [(), ("--since", "HEAD")])
def test_an_uncommitted_rename_gives_a_safe_fix(shop, arguments):
    move(shop, "data/prices.py", "data/costs.py", "PEAR = 2\n")
    [finding] = check_json(shop, *arguments)["findings"]
    assert "renamed since the last commit" in finding["help"]
    assert (finding["fix"]["safety"], finding["fix"]["edits"][0]["text"]) == ("safe", "data/costs.py")


def test_the_cache_notices_a_new_commit(shop):
    move(shop, "data/prices.py", "data/costs.py")
    check_json(shop)
    commit = commit_all(shop)
    assert commit[:8] in check_json(shop)["findings"][0]["help"]
