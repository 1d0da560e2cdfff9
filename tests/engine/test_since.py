import pytest

from support.projects import check_json, commit_all, git, truedoc, write_files

BAD = '\n```json\n{"a": 1,}\n```\n'
FILES = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
    "README.md": "# Shop\n" + BAD,
    "docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]\n',
    "docs/index.rst": "Shop\n====\n\n.. autofunction:: shop.price\n",
    "shop/__init__.py": "def vat(): ...\n\n\ndef price(): ...\n",
}


@pytest.fixture
def shop(tmp_path):
    commit_all(write_files(tmp_path / "shop", FILES))
    return tmp_path / "shop"


def new_findings(root, revision="HEAD"):
    return check_json(root, "--since", revision, "--ignore", "change")["findings"]


def places(root, revision="HEAD"):
    return [(each["path"], each["line"]) for each in new_findings(root, revision)]


def test_moved_lines_and_renamed_files_are_not_new(shop):
    write_files(shop, {"README.md": "# Shop\n\nOrders look like this:\n" + BAD})
    assert places(shop) == []
    (shop / "README.md").rename(shop / "GUIDE.md")
    assert places(shop) == []
    write_files(shop, {"README.md": "# Shop\n\nSee the guide.\n"})
    assert places(shop) == []


def test_of_two_equal_mistakes_the_added_one_is_new(shop):
    write_files(shop, {"README.md": "Before.\n" + BAD + "\n# Shop\n" + BAD})
    (finding,) = new_findings(shop)
    assert finding["line"] == 4
    assert finding in check_json(shop)["findings"]


def test_a_copy_in_another_file_is_new(shop):
    write_files(shop, {"untracked.md": FILES["README.md"]})
    assert places(shop) == [("untracked.md", 4)]


def test_the_baseline_hides_no_second_instance(shop):
    assert truedoc(shop, "baseline").code == 0
    write_files(shop, {"README.md": "# Shop\n" + BAD + BAD})
    assert places(shop) == [("README.md", 8)]


def test_an_untouched_page_shows_the_code_change_that_broke_it(shop):
    write_files(shop, {"shop/__init__.py": FILES["shop/__init__.py"].replace("price", "cost")})
    (finding,) = new_findings(shop)
    cause = finding["related"][-1]
    assert (finding["path"], cause["path"], cause["line"]) == ("docs/index.rst", "shop/__init__.py", 4)
    assert "renames `price` to `cost`" in cause["message"]


def test_it_compares_with_the_merge_base(shop):
    git(shop, "branch", "topic")
    commit_all(write_files(shop, {"README.md": "# Shop\n\nMended on main.\n"}))
    git(shop, "switch", "-q", "topic")
    commit_all(write_files(shop, {"NEW.md": BAD.replace('"a"', '"b"')}))
    assert places(shop, "main") == [("NEW.md", 3)]


def test_a_project_below_the_repository_root(tmp_path):
    root = write_files(tmp_path / "tools" / "shop", FILES | {"truedoc.toml": ""})
    commit_all(tmp_path)
    write_files(root, {"README.md": "# Shop\n" + BAD + BAD})
    assert places(root) == [("README.md", 8)]


def test_links_and_ignored_files_are_the_same_on_both_sides(shop):
    write_files(shop, {".gitignore": "made/\n", "made/a.md": "# A\n", "LINKS.md": "[a](made/a.md#b) [b](alias/x.md)\n"})
    (shop / "alias").symlink_to("docs")
    commit_all(shop)
    assert places(shop) == []


def test_each_obstacle_names_its_cure(shop, tmp_path):
    def error(root, revision):
        ran = truedoc(root, "check", f"--since={revision}")
        assert (ran.code, ran.out) == (2, "")
        return ran.err

    assert "doesn't know the revision `nowhere`" in error(shop, "nowhere")
    assert "doesn't know the revision" in error(shop, "--all")
    assert "needs git" in error(write_files(tmp_path / "bare", FILES), "main")
    git(shop, "branch", "topic")
    commit_all(shop, "on main")
    git(shop, "switch", "-q", "topic")
    commit_all(shop, "on topic")
    git(tmp_path, "clone", "-q", "--depth=1", "--no-single-branch", shop.as_uri(), "shallow")
    assert "git fetch --unshallow" in error(tmp_path / "shallow", "origin/main")
    git(shop, "switch", "-q", "--orphan", "alone")
    commit_all(write_files(shop, FILES), "alone")
    assert "share no history" in error(shop, "main")
