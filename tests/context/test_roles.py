import json

import pytest

from truedoc.context.role_signs.marks import is_for_contributors, is_marked_past, may_be_for_contributors
from truedoc.context.roles import roles_at
from truedoc.markup.documents import documents

from support.projects import check_json, commit_all, open_project, write_files

PACKAGE = {"pyproject.toml": "[project]\nname = 'shop'\nversion = '3.1'\n", "shop/__init__.py": ""}
SITE = {"mkdocs.yml": "site_name: Shop\n"}


def roles_of_here(project, path):
    """The roles at the word HERE."""
    offset = project.source(path).text.index("HERE")
    return {sign.kind for sign in roles_at(project, documents(project, path)[0], offset)}


def roles(tmp_path, path, text="HERE\n", beside=None):
    return roles_of_here(open_project(tmp_path, PACKAGE | (beside or {}) | {path: text}), path)


def sections(*titles, here):
    return "".join(f"## {title}\n\n{'HERE' if title == here else 'Text.'}\n\n" for title in titles)


def test_names_and_the_setting_mark_the_past(tmp_path):
    past = ["CHANGELOG.md", "docs/whatsnew/2.1.rst", "blog/launch.md", "docs/migration-guide.md", "docs/v1.2/a.md"]
    past += ["lore.md"]
    present = ["README.md", "docs/exchanges.md", "docs/newsletter.md", "docs/releasing.md", "docs/upgrade.md"]
    present += ["shop/history.py"]
    project = open_project(tmp_path, {"truedoc.toml": "history = ['lore.md', '!docs/upgrade.md']"})
    assert [path for path in past + present if is_marked_past(project, path)] == past


@pytest.mark.parametrize(
    "titles",
    [
        ("Release 3.0.0", "Release 2.1.0", "Release 2.0.0"),
        ("[3.0] - 2031-05-01", "[2.1] - 2031-02-01", "[2.0] - 2030-12-24"),
        ("Shop v3.0", "Shop v2.1", "Shop v2.0"),
        ("What's new in 3.0", "Changes in version 2.1", "2.0"),
        ("2031-05-01", "2031-02-01", "2030-12-24"),
    ],
)
@pytest.mark.parametrize("index", [0, 1, 2])
def test_only_the_newest_entry_is_kept_up(tmp_path, titles, index):
    found = roles(tmp_path, "docs/log.md", sections(*titles, here=titles[index]), SITE)
    assert found == ({"history", "record"} if index else {"history"})


@pytest.mark.parametrize(
    "titles",
    [("Python 3.13", "Python 3.12", "Python 3.11"), ("1.1 Open", "1.2 Sell", "1.3 Close"), ("2.0", "1.0", "Thanks")],
)
def test_other_numbers_make_no_changelog(tmp_path, titles):
    assert roles(tmp_path, "README.md", sections(*titles, here=titles[1])) == set()


def test_a_changelog_may_be_a_part_of_a_page(tmp_path):
    titles = ("Usage", "Unreleased", "3.0", "2.0", "1.0", "Licence")
    found = [
        roles(tmp_path, "README.md", sections(*titles, here=title)) for title in ("Usage", "Unreleased", "Licence")
    ]
    assert found == [set(), {"history"}, set()]


def test_the_setting_outranks_structure(tmp_path):
    text = sections("3.0", "2.0", "1.0", here="1.0")
    assert "record" in roles(tmp_path, "LOG.md", text)
    assert roles(tmp_path, "LOG.md", text, {"truedoc.toml": "history = ['!LOG.md']"}) == set()


def test_a_note_that_the_change_adds_speaks_of_today(tmp_path):
    old = sections("2.0", "1.1", "1.0", here=None)
    write_files(tmp_path, PACKAGE | {"LOG.md": old})
    commit_all(tmp_path)
    write_files(tmp_path, {"LOG.md": "## 3.0\n\n```python\nfrom shop import till\n```\n\n" + old})
    assert check_json(tmp_path)["findings"] == []
    assert [each["rule"] for each in check_json(tmp_path, "--since", "HEAD")["findings"]] == ["unknown-import"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("docs/changelog.md", "**2.0**\n\nHERE\n\n**1.0**\n", {"history"}),
        ("docs/changelog.md", "**2.0**\n\n**1.0**\n\nHERE\n", {"history", "record"}),
        ("docs/releases/1.9.md", "HERE\n", {"history", "record"}),
        ("docs/releases/2.1.md", "HERE\n", {"history"}),
        ("docs/blog/launch.md", "---\ndate: 2031-05-01\n---\nHERE\n", {"history", "record"}),
        ("docs/tills.md", "---\ndate: 2031-05-01\n---\nHERE\n", set()),
        ("docs/tills.md", "- [2031/05] HERE\n- May 3, 2030: We open.\n", {"history"}),
        ("docs/tills.md", "- 2031 tins\n- 2030 HERE\n", set()),
        ("docs/upgrading.md", sections("3.0", "2.0", "1.0", here="1.0"), {"migration"}),
        ("docs/archive/tills.md", "HERE\n", {"history", "archive"}),
        ("docs/plans/tills.md", "HERE\n", {"proposal"}),
        ("docs/design/tills.md", "HERE\n", set()),
        ("docs/tills.md", "# Tills\n\n> **Status:** Draft\n\nHERE\n", {"proposal"}),
        ("docs/tills.md", "# Tills\n\nStatus: stable\n\nHERE\n", set()),
        ("docs/tills.md", "---\ndraft: true\n---\nHERE\n", {"proposal"}),
    ],
)
def test_pages_of_another_time(tmp_path, path, text, expected):
    assert roles(tmp_path, path, text, SITE | {"docs/releases/1.10.md": ""}) == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Changelog", {"history"}),
        ("What's new in 2.0", {"history"}),
        ("Changelog generator", set()),
        ("Migrating from 1.x", {"migration"}),
        ("Upgrading to version 2", {"migration"}),
        ("Breaking changes", {"migration"}),
        ("Removed options", {"migration"}),
        ("Restoring removed items", set()),
        ("Migrating a database", set()),
        ("Roadmap", {"outlook"}),
        ("Future work", {"outlook"}),
        ("RFC: Refunds", {"outlook"}),
        ("Proposal networks", set()),
    ],
)
def test_headings(tmp_path, title, expected):
    assert roles(tmp_path, "README.md", f"# Shop\n\n## {title}\n\n### Tills\n\nHERE\n") == expected


@pytest.mark.parametrize(("folder", "expected"), [("v2", {"older version"}), ("v3", set()), ("api/v2", set())])
def test_a_version_mirrors_the_docs(tmp_path, folder, expected):
    pages = {f"docs/{home}{name}.md": "" for home in ("", f"{folder}/") for name in ("index", "tills", "prices")}
    assert roles(tmp_path, f"docs/{folder}/tills.md", beside=pages) == expected


@pytest.mark.parametrize(("page", "expected"), [("old", {"older version"}), ("shared", set()), ("new", set())])
def test_versions_in_the_navigation(tmp_path, page, expected):
    versions = [{"version": "Latest", "pages": ["new", "shared"]}, {"version": "v1", "pages": ["old", "shared"]}]
    settings = {"docs/docs.json": json.dumps({"navigation": {"versions": versions}})}
    assert roles(tmp_path, f"docs/{page}.mdx", beside=settings) == expected


@pytest.mark.parametrize("settings", ["{", "[1]", '{"versions": [1, {"version": 2}]}', "[" * 100_000], ids=len)
def test_broken_navigation_says_nothing(tmp_path, settings):
    assert roles(tmp_path, "docs/old.mdx", beside={"docs/docs.json": settings}) == set()


@pytest.mark.parametrize(
    ("path", "text", "is_generated"),
    [
        ("shop/stubs.pyi", '# Generated by make_stubs.py - do not edit\n"""HERE"""\n', True),
        ("shop/till.py", '"""HERE"""\n# Generated by the till.\n', False),
        ("README.md", "<!-- DO NOT EDIT. -->\n# Shop\n\nHERE\n", True),
        ("README.rst", ".. This file is auto-generated.\n\nHERE\n", True),
        ("README.md", "# Shop\n\nThis page is generated from the schema.\n\nHERE\n", True),
        ("README.md", "# Shop\n\nGenerated code is kept in a folder. Do not edit it.\n\nHERE\n", False),
        ("README.md", "---\nsource_hash: 1a2b\n---\nHERE\n", True),
        ("README.md", "<!-- START generated list -->\nHERE\n<!-- END generated list -->\n", True),
        ("README.md", "<!-- START generated list -->\n<!-- DO NOT EDIT. -->\n<!-- END list -->\n\nHERE\n", False),
        ("README.md", "<!-- [[[cog print(1) ]]] -->\n\nHERE\n\n<!-- [[[end]]] -->\n", True),
        ("README.md", "<!-- start intro -->\n\nHERE\n\n<!-- end intro -->\n", False),
        ("README.md", "<!-- THANKS:START -->\n\nHERE\n", False),
    ],
)
def test_generated(tmp_path, path, text, is_generated):
    assert roles(tmp_path, path, text) == ({"generated"} if is_generated else set())


@pytest.mark.parametrize(
    ("path", "beside", "expected"),
    [
        (".github/copilot-instructions.md", {}, {"raw"}),
        ("kit/references/prices.md", {"kit/SKILL.md": ""}, {"raw"}),
        ("shop/prompts/greet.md", {"README.md": "See greet.md."}, {"unread"}),
        ("shop/receipt.md", {"shop/till.py": "text = open('shop/receipt.md').read()\n"}, {"unread"}),
        ("shop/receipt.md", {"shop/till.py": "# See receipt.md.\n"}, set()),
        ("scratch/tills.md", {}, {"unread"}),
        ("scratch/tills.md", {"README.md": "See [tills](scratch/tills.md)."}, set()),
        ("scratch/tills.md", {"truedoc.toml": "include = ['scratch']"}, set()),
        ("scratch/README.md", {}, set()),
        ("docs/prompts/tills.md", {}, set()),
        ("TILLS.md", {}, set()),
    ],
)
def test_who_reads_a_page(tmp_path, path, beside, expected):
    assert roles(tmp_path, path, beside=beside) == expected


def test_pages_for_contributors():
    paths = ["CONTRIBUTING.md", "docs/internals/cache.md", "docs/developer-guide/tills.md", "docs/tills.md"]
    assert [is_for_contributors(path) for path in paths] == [True, True, False, False]
    assert [may_be_for_contributors(path) for path in paths] == [True, True, True, False]
