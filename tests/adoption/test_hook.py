"""Adding the hook to `.pre-commit-config.yaml` in any layout. pre-commit itself reads each result."""

import codecs

import pytest
from pre_commit.clientlib import load_config

from truedoc.adoption.additions import LeftAlone
from truedoc.adoption.hook import HOOK_CONFIG, hook_addition
from truedoc.adoption.origin import Origin
from truedoc.adoption.repository import Repository

from support.projects import write_files

ORIGIN = Origin("https://git.example/me/truedoc", "1234567")
ENTRY = {"repo": ORIGIN.url, "rev": "1234567", "hooks": ["truedoc"]}
OTHER = "- repo: https://git.example/é\n  rev: v1  # pinned\n  hooks:\n  - id: a\n"
WIDE = "repos:\n-   repo: https://git.example/a\n    rev: v1\n    hooks:\n    -   id: a\n"
LAYOUTS = [
    "",
    "# nothing yet",
    "---\n",
    "fail_fast: true\n",
    "repos:\n",
    "repos: # none\nfail_fast: true\n",
    "repos:\n" + OTHER,
    "repos:\n" + OTHER.rstrip(),
    "repos:\n" + OTHER + "    # args: []\n\n# For the service\nci:\n  skip: [a]\n",
    "---\nrepos: &all\n" + OTHER + "...\n",
    "repos:\n" + OTHER + "    exclude: |\n      (?x)a\n      # b",
    "repos:\n" + OTHER + "    stages: &late [manual]\n  - id: b\n    stages: *late\n",
    "repos:\n  -\n    repo: meta\n    hooks: [{id: identity}]\n",
    "  repos:\n        - {repo: meta, hooks: [{id: identity}]}\n  fail_fast: true\n",
    WIDE,
    "repos: [\n  {repo: meta, hooks: [{id: identity}]},  # why\n]\n",
    '{"repos": [{"repo": "meta", "hooks": [{"id": "identity"}]}]}',
    '{"repos": []}',
    "{fail_fast: true}\n",
    "# - id: truedoc\nrepos:\n" + OTHER,
]


def add(folder, content, origin=ORIGIN, project=""):
    write_files(folder, {} if content is None else {HOOK_CONFIG: content})
    addition = hook_addition(Repository(folder, project, is_git=True), origin)
    addition.path.write_bytes(addition.new)
    return addition.new


def last_entry(folder):
    entry = load_config(str(folder / HOOK_CONFIG))["repos"][-1]
    return {**entry, "hooks": [hook["id"] for hook in entry["hooks"]]}


def keeps_every_byte(old, new):
    rest = iter(new)
    return all(byte in rest for byte in old)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_it_only_adds_and_does_so_once(tmp_path, layout, newline):
    old = layout.replace("\n", newline).encode()
    new = add(tmp_path, old)
    assert last_entry(tmp_path) == ENTRY
    assert keeps_every_byte(old, new)
    assert new.count(b"\r\n") == (new.count(b"\n") if b"\r" in old else 0)
    with pytest.raises(LeftAlone, match="already runs truedoc"):
        add(tmp_path, new)


def test_it_follows_the_indentation_and_leaves_comments_with_their_keys(tmp_path):
    added = f'-   repo: {ORIGIN.url}\n    rev: "1234567"\n    hooks:\n    -   id: truedoc\n'
    rest = "\n# For the service\nci: {}\n"
    assert add(tmp_path, WIDE + rest).decode() == WIDE + added + rest


def test_an_empty_list_gives_way(tmp_path):
    assert add(tmp_path, "repos: []  # none\n").startswith(b"repos:  # none\n  - repo: ")
    assert last_entry(tmp_path) == ENTRY


def test_a_byte_order_mark_stays(tmp_path):
    old = codecs.BOM_UTF8 + f"repos:\n{OTHER}".encode()
    assert add(tmp_path, old).startswith(old)


@pytest.mark.parametrize("origin", [Origin(ORIGIN.url), Origin("https://files.example/truedoc.whl")])
def test_what_pre_commit_cannot_clone_is_installed_by_its_url(tmp_path, origin):
    add(tmp_path, None, origin)
    (hook,) = load_config(str(tmp_path / HOOK_CONFIG))["repos"][0]["hooks"]
    assert hook["additional_dependencies"] == [origin.requirement]


@pytest.mark.parametrize(("version", "is_too_old"), [("3.9", True), ("3.10", True), ("3.12", False), ("3", False)])
def test_it_does_not_inherit_a_python_that_is_too_old(tmp_path, version, is_too_old):
    new = add(tmp_path, f"default_language_version:\n  python: python{version}\nrepos: []\n")
    assert (b"language_version: python3\n" in new) == is_too_old


@pytest.mark.parametrize("origin", [ORIGIN, None])
def test_each_project_of_a_repository_gets_its_own(tmp_path, origin):
    projects = ("libs/shop-api", "libs/shop", "shop", "docs", "Jo's shop", "")
    for project in projects:
        write_files(tmp_path / project, {"truedoc.toml": ""})
        add(tmp_path, None, origin, project)
    assert len(load_config(str(tmp_path / HOOK_CONFIG))["repos"]) == len(projects)
    for project in projects:
        with pytest.raises(LeftAlone, match="already"):
            add(tmp_path, None, origin, project)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("repos: [", "not valid YAML"),
        ("[" * 5000, "not valid YAML"),
        ("- a\n", "not a mapping"),
        ("repos: 3\n", "not a list"),
        ("repos: {}\n", "not a list"),
        ("x: &a []\nrepos: *a\n", "not a list"),
        ("a: 1\n...\n", "without changing"),
        (b"# \xff\n", "can't be read"),
        ("repos:\n- repo: local\n  hooks:\n  - {id: docs, entry: uv run truedoc check}\n", "already runs"),
    ],
    ids=range(9),
)
def test_what_is_left_alone(tmp_path, content, reason):
    with pytest.raises(LeftAlone, match=reason):
        add(tmp_path, content)
