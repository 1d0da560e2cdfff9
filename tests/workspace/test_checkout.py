"""A checkout gives the findings of a fresh, full clone, whatever it lacks or has in addition."""

import pytest

from support.checkouts import clone, found
from support.projects import check_json, commit_all, git, truedoc, write_files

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


def test_the_finding_says_why_a_path_that_is_here_is_missing(cluttered):
    helps = [each["help"] for each in check_json(cluttered)["findings"]]
    assert "`empty` is an empty folder" in helps[0]
    assert "git keeps nothing in `notes`" in helps[3]
    assert "`todo.md` is excluded from git on this machine" in helps[4]


def test_a_folder_that_a_move_left_behind_hides_neither_the_move_nor_its_fix(tmp_path):
    files = {"README.md": "[Till](old/till.py)\n", "old/till.py": "FLOAT = 30\n", ".gitignore": "*.pyc\n"}
    root = write_files(tmp_path / "work", files)
    commit_all(root)
    git(root, "mv", "old", "new")
    commit_all(write_files(root, {"old/till.pyc": ""}))
    findings = check_json(root)["findings"]
    assert "is now `new/till.py`" in findings[0]["help"]
    assert findings == check_json(clone(root, tmp_path / "fresh"))["findings"]


SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n',
    "README.md": """\
[Till](src/shop/till.py)
[Examples](examples/) [Guide](docs/guide.md)
[Hours](notes/hours.md#sundays)
[Gone](src/gone.py)
""",
    "docs/guide.md": """\
[Linked](../latest/hours.md) `src/shop/till.py`

```python
from shop.till import close
close(keep_receipts=True)
```

```sh
python examples/buy.py --apples 3
```

[Mondays](../notes/hours.md#mondays)
""",
    "notes/hours.md": "# Sundays\n\n[Broken](nowhere.md)\n",
    "examples/buy.py": "import argparse\np = argparse.ArgumentParser()\np.add_argument('--apples')\np.parse_args()\n",
    "src/shop/__init__.py": "",
    "src/shop/till.py": "def close(keep_receipts=False): ...\n",
}
GONE, NO_ANCHOR = ("broken-link", "README.md", 4), ("broken-anchor", "docs/guide.md", 12)


@pytest.fixture
def shop(tmp_path):
    root = write_files(tmp_path / "shop", SHOP)
    (root / "latest").symlink_to("notes")
    commit_all(root)
    return root


@pytest.mark.parametrize("options", [(), ("--sparse-index",), ("--no-cone",)])
def test_a_sparse_checkout_reads_from_git_what_it_left_out(shop, options):
    whole = found(shop)
    assert whole == [GONE, NO_ANCHOR, ("broken-link", "notes/hours.md", 3)]
    git(shop, "sparse-checkout", "set", *options, "docs", *(["README.md"] if "--no-cone" in options else []))
    assert found(shop) == found(shop) == [GONE, NO_ANCHOR]
    assert "this sparse checkout leaves out" in truedoc(shop, "check").err
    assert found(shop, "--since", "HEAD") == []
    git(shop, "sparse-checkout", "disable")
    assert found(shop) == whole


def test_a_sparse_checkout_without_the_other_files_content_adds_nothing(shop, tmp_path):
    root = clone(shop, tmp_path / "ci", "--filter=blob:none", "--sparse", "--depth", "1")
    git(root, "sparse-checkout", "set", "docs")
    assert found(root) == found(root) == [GONE]
    assert found(root, "--since", "HEAD") == []


def test_pruning_keeps_the_entries_of_files_that_are_left_out(shop):
    truedoc(shop, "baseline")
    before = (shop / ".truedoc-baseline").read_text()
    commit_all(shop)
    git(shop, "sparse-checkout", "set", "docs")
    for arguments in (["--prune"], []):
        assert truedoc(shop, "baseline", *arguments).code == 0
        assert (shop / ".truedoc-baseline").read_text() == before


def test_an_uninitialised_submodule_adds_nothing(shop, tmp_path):
    commit_all(write_files(tmp_path / "fruit", {"__init__.py": "", "pears.py": "ripe = 1\n", "a.md": "# Pears\n"}))
    git(shop, "-c", "protocol.file.allow=always", "submodule", "add", "-q", str(tmp_path / "fruit"), "src/shop/fruit")
    page = """\
[All](../src/shop/fruit/) [Pears](../src/shop/fruit/a.md#pears) `src/shop/fruit/pears.py` `shop.fruit.pears.ripe`

```python
import shop.fruit.pears
from shop.fruit import pears
from shop.fruit.pears import ripe
```

```sh
python src/shop/fruit/pears.py
python -m shop.fruit.pears
```
"""
    commit_all(write_files(shop, {"docs/fruit.md": page}))
    assert found(shop, "docs/fruit.md") == found(clone(shop, tmp_path / "ci"), "docs/fruit.md") == []


def test_a_project_in_a_folder_of_its_repository(tmp_path):
    root = write_files(
        tmp_path / "shop", SHOP | {"truedoc.toml": "", "docs/README.md": "[a](../empty)\n[b](../b.log)\n"}
    )
    (root / "latest").symlink_to("notes")
    commit_all(write_files(tmp_path, {"README.md": ""}))
    git(tmp_path, "sparse-checkout", "set", "shop/docs")
    (root / "empty").mkdir()
    write_files(tmp_path, {".git/info/exclude": "*.log\n", "shop/b.log": ""})
    assert found(root) == [GONE, ("broken-link", "docs/README.md", 1), ("broken-link", "docs/README.md", 2), NO_ANCHOR]


def test_fixes_write_nothing_that_a_sparse_checkout_left_out(shop):
    commit_all(write_files(shop, {"notes/more.md": "[Hours](huors.md)\n"}))
    git(shop, "sparse-checkout", "set", "docs")
    assert truedoc(shop, "check", "--fix", "--unsafe-fixes").code == 1
    assert not (shop / "notes").exists()


def test_a_baseline_that_is_left_out_applies_and_is_not_overwritten(tmp_path):
    full = write_files(tmp_path / "full", {"docs/README.md": "[Rota](rota.md)\n", "truedoc.toml": ""})
    assert "1 added" in truedoc(full, "baseline").out
    commit_all(full)
    whole = clone(full, tmp_path / "whole", "--no-checkout")
    partial = clone(full, tmp_path / "partial", "--no-checkout", "--filter=blob:none")
    for root in (whole, partial):
        git(root, "sparse-checkout", "set", "--no-cone", "/docs/")
        git(root, "checkout", "-q")
        assert truedoc(root, "baseline").code == 2
        assert not (root / ".truedoc-baseline").exists()
    assert found(whole) == []
    assert "`truedoc.toml` don't apply" in truedoc(whole, "check").err
    assert "`.truedoc-baseline` don't apply" in truedoc(partial, "check").err
