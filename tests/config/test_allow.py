"""The `allow` setting."""

import json

import pytest

import truedoc as api

from support.projects import check_json, commit_all, git, truedoc, write_files

IMPORTS = "```python\nfrom shop import LegacyCart\nfrom shop import Basket\n```\n"
FILES = {
    "shop/__init__.py": "def price_list(): ...\n",
    "README.md": f"{IMPORTS}\n[Guide](docs/guide.md) and [gone](gone.md)\n",
    "docs/guide.md": IMPORTS,
}
EVERY = {
    ("README.md", "shop.LegacyCart"),
    ("README.md", "shop.Basket"),
    ("README.md", "gone.md"),
    ("docs/guide.md", "shop.LegacyCart"),
    ("docs/guide.md", "shop.Basket"),
}


@pytest.fixture
def shop(tmp_path):
    return write_files(tmp_path, FILES)


def allow(root, *entries):
    write_files(root, {"truedoc.toml": "".join(f'[[allow]]\n{entry}\nreason = "why"\n' for entry in entries)})


def shown(report):
    return {(each["path"], each["subject"]) for each in report["findings"]}


@pytest.mark.parametrize(
    ("entry", "hidden"),
    [
        ('rule = "broken-link"', {("README.md", "gone.md")}),
        ('rule = "example"\npaths = ["docs/"]', {each for each in EVERY if each[0] != "README.md"}),
        ('subject = "shop.Legacy*"', {each for each in EVERY if "Legacy" in each[1]}),
        ('rule = "unknown-import"\nsubject = "*.Basket"\npaths = ["*.md", "!docs/*"]', {("README.md", "shop.Basket")}),
        ('rule = "link"\nsubject = "shop.*"', set()),
        ('subject = "Basket"', set()),
        ('subject = "shop.basket"', set()),
        ('subject = "[unclosed"', set()),
    ],
)
def test_every_stated_key_must_fit(shop, entry, hidden):
    assert shown(check_json(shop)) == EVERY
    allow(shop, entry)
    for _ in ("cold", "warm"):
        report = check_json(shop)
        assert shown(report) == EVERY - hidden
        assert report["summary"].get("allowed", 0) == len(hidden)


def test_the_other_findings_keep_their_fingerprints(shop):
    before = check_json(shop)["findings"]
    allow(shop, 'subject = "*Cart"')
    assert check_json(shop)["findings"] == [each for each in before if "Cart" not in each["subject"]]


def test_a_subject_with_brackets_fits_as_it_is_copied(tmp_path):
    write_files(tmp_path, {"README.md": "[a](notes[1].md)\n"})
    (finding,) = check_json(tmp_path)["findings"]
    assert "[" in finding["subject"]
    allow(tmp_path, f"subject = {json.dumps(finding['subject'])}")
    assert check_json(tmp_path)["findings"] == []


def test_allowed_findings_are_counted_and_fail_nothing(shop):
    allow(shop, 'rule = "example"', 'rule = "link"', 'subject = "gone.md"')
    ran = truedoc(shop, "check", "--min-confidence", "possible")
    assert ran.code == 0
    assert "The `allow` setting hides 5 findings." in ran.out
    assert api.check(shop).allowed == 5
    assert check_json(shop, "--select", "link")["summary"]["allowed"] == 1


def test_an_entry_that_matches_nothing_is_mentioned(shop):
    allow(shop, 'rule = "example"', 'rule = "link"', 'rule = "broken-link"\nsubject = "old.md"', 'paths = ["doc/"]')
    for _ in ("cold", "warm"):
        ran = truedoc(shop, "check", "--output-format", "json")
        assert (ran.code, json.loads(ran.out)["findings"], ran.err.count("matches nothing")) == (0, [], 2)
        assert "`allow[2]` (rule `broken-link`, subject `old.md`) matches nothing" in ran.err
    assert api.check(shop).idle_allowances[1] == "`allow[3]` (paths `doc/`)"


@pytest.mark.parametrize(
    "flags",
    [["docs"], ["--select", "link"], ["--exclude", "docs"], ["--since", "HEAD"], ["--ignore", "bad-call"], ["-q"]],
)
def test_a_part_of_a_run_shows_no_entry_to_be_idle(shop, flags):
    allow(shop, 'rule = "example"\nsubject = "shop.Till"')
    commit_all(shop)
    assert "matches nothing" in truedoc(shop, "check").err
    assert "matches nothing" not in truedoc(shop, "check", *flags).err


@pytest.mark.parametrize(
    ("entry", "files"),
    [
        ('rule = "site"', {}),
        ('rule = "change"', {}),
        ('rule = "heredoc-wrapper"', {}),
        ('subject = "till.ring(*)"', {"a.md": "```python\nimport till\n\ntill.ring(loud=True)\n```\n"}),
        ('subject = "ring(loud)"', {"a.md": "```python\nfrom till import ring\n\nring(\n    loud=True,\n)\n```\n"}),
        ('subject = "till --loud"', {"a.md": "```sh\ntill --loud\n```\n"}),
        ('subject = "out/a.md"', {"a.md": "[a](out/a.md)\n", ".gitignore": "out/\n"}),
        ('subject = "lost.md"', {"a.md": "<!-- truedoc: ignore[broken-link] soon -->\n[a](lost.md)\n"}),
        ('rule = "unused-suppression"', {"a.md": "<!-- truedoc: ignore[broken-link] soon -->\nText.\n"}),
        ('paths = ["theme/docs/"]', {".gitmodules": '[submodule "theme"]\n  path = theme\n'}),
    ],
)
def test_an_entry_that_may_be_needed_is_not_mentioned(shop, entry, files):
    allow(write_files(shop, files), entry, 'subject = "never.md"\npaths = ["a.md"]')
    assert [each.split()[0] for each in api.check(shop).idle_allowances] == ["`allow[1]`"]


def test_an_entry_that_only_history_needs_is_not_mentioned_in_a_shallow_clone(tmp_path):
    files = {"shop/__init__.py": "def old_total(): ...\n", "README.md": "Call `old_total()` to start.\n"}
    full = write_files(tmp_path / "full", files)
    allow(full, 'rule = "removed-name"\nsubject = "*old_total*"')
    commit_all(full)
    commit_all(write_files(full, {"shop/__init__.py": "def price(): ...\n"}))
    git(tmp_path, "clone", "-q", "--depth=1", full.as_uri(), "shallow")
    reports = [api.check(each) for each in (full, tmp_path / "shallow")]
    assert [(each.allowed, each.idle_allowances) for each in reports] == [(1, ()), (0, ())]


def test_verbose_shows_the_subject(shop):
    assert "subject: shop.LegacyCart" in truedoc(shop, "check", "-v").out
    assert "subject:" not in truedoc(shop, "check").out


def test_an_allowed_finding_is_neither_fixed_nor_put_in_the_baseline(tmp_path):
    page = '```json\n{"a": 1,}\n```\n'
    write_files(tmp_path, {"README.md": page})
    assert truedoc(tmp_path, "check", "--diff").code == 1
    allow(tmp_path, 'rule = "invalid-json"')
    assert truedoc(tmp_path, "check", "--fix", "--unsafe-fixes").code == 0
    assert (tmp_path / "README.md").read_text() == page
    assert "holds 0 findings" in truedoc(tmp_path, "baseline").out


def test_an_allowed_finding_still_uses_up_its_comment(tmp_path):
    write_files(tmp_path, {"README.md": "<!-- truedoc: ignore[broken-link] soon -->\n\n[a](gone.md)\n"})
    allow(tmp_path, 'rule = "broken-link"')
    assert check_json(tmp_path)["findings"] == []


def test_a_subject_in_pyproject_does_not_count_as_spelled_by_the_source(tmp_path):
    page = "Set the environment variable `SHOP_TIMEOTU`.\n"
    code = 'import os\n\nos.environ["SHOP_TIMEOUT"], os.environ["SHOP_HOST"], os.environ["SHOP_PORT"]\n'
    write_files(tmp_path, {"shop/__init__.py": code, "README.md": page, "docs/guide.md": page})
    assert len(check_json(tmp_path)["findings"]) == 2
    settings = '[[tool.truedoc.allow]]\nsubject = "SHOP_TIMEOTU"\npaths = ["docs/"]\nreason = "why"\n'
    write_files(tmp_path, {"pyproject.toml": settings})
    assert shown(check_json(tmp_path)) == {("README.md", "SHOP_TIMEOTU")}


def test_it_holds_in_the_review_of_a_change(shop):
    write_files(shop, {"shop/__init__.py": "class Basket: ...\nclass LegacyCart: ...\n"})
    allow(shop, 'subject = "*LegacyCart"')
    commit_all(shop)
    write_files(shop, {"shop/__init__.py": "def price_list(): ...\n"})
    subjects = {subject for _, subject in shown(check_json(shop, "--since", "HEAD"))}
    assert subjects == {"shop.Basket"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('[[allow]]\nrule = "link"', "`allow[0]` lacks the key `reason`"),
        ('[[allow]]\nrule = "link"\nreason = " "', "`allow[0].reason` must be a string that isn't empty"),
        ('[[allow]]\nreason = "why"', "`allow[0]` would allow everything"),
        ('[[allow]]\npaths = []\nreason = "why"', "`allow[0]` would allow everything"),
        ('[[allow]]\nrule = "broken-lnik"\nreason = "why"', "did you mean `broken-link`?"),
        ('[[allow]]\npath = ["a"]\nreason = "why"', "did you mean `paths`?"),
        ('[allow]\nrule = "link"\nreason = "why"', "`allow` must be a list"),
    ],
)
def test_a_wrong_entry_is_refused(shop, settings, message):
    write_files(shop, {"truedoc.toml": settings})
    ran = truedoc(shop, "check")
    assert ran.code == 2
    assert message in ran.err
