"""Which pages make a name public."""

import pytest

from support.projects import check_json, commit_all, write_files

USE = "\n\n```python\nfrom shop import evict\n```\n"
SITE = {"mkdocs.yml": "site_name: Shop\n", "docs/index.md": "# Shop\n"}


def is_public(root, page, text, others):
    files = {"shop/__init__.py": "def evict(): ...\ndef keep(): ...\n", "README.md": "# Shop\n", page: text + USE}
    commit_all(write_files(root, files | others))
    write_files(root, {"shop/__init__.py": "def keep(): ...\n"})
    return bool(check_json(root, "--since", "HEAD", "--select", "breaking-change")["findings"])


def setting(pattern):
    return {"pyproject.toml": f'[tool.truedoc]\npublic-pages = ["{pattern}"]\n'}


@pytest.mark.parametrize(
    ("page", "text", "others"),
    [
        ("docs/internals.md", "# Internals for plugins", {}),
        ("docs/internals.md", "# Internals\n\nA plugin is handed these objects.", {}),
        ("docs/internals.md", "# Internals", SITE),
        ("docs/internals.md", "# Internals\n\nThese are not stable, except for what is documented here.", {}),
        ("docs/internals.md", "# Internals", {"README.md": "To write a plugin, read [this](docs/internals.md).\n"}),
        ("docs/internals/cache.md", "# Cache", {"docs/internals/index.md": "# Extending Shop\n"}),
        ("docs/hacking.md", "# Writing your own backend", {}),
        ("docs/developer-guide.md", "# Developer guide\n\nThanks to our contributors for this recipe.", {}),
        ("docs/cache.md", "# Cache\n\nEviction is not supported on Windows.", {}),
        ("docs/cache.md", "# Cache\n\nThis option is not supported on Windows.\n\n## Use", {}),
        ("docs/cache.md", "# Cache\n\n## Helpers\n\nThese are not part of the public API.", {}),
        ("README.md", "# Shop\n\nThis is young, and may change without notice.", {}),
        ("CONTRIBUTING.md", "# Contributing", setting("CONTRIBUTING.md")),
    ],
)
def test_a_page_for_users(tmp_path, page, text, others):
    assert is_public(tmp_path, page, text, others)


@pytest.mark.parametrize(
    ("page", "text", "others"),
    [
        ("docs/internals.md", "# Internals", {}),
        ("docs/internals.md", "# Internals\n\nNotes for people who work on Shop, and on its plugin loader.", SITE),
        ("docs/internals/cache.md", "# Cache", SITE),
        ("docs/internals.md", "# Internals\n\nNothing on this page is part of the public API.", SITE),
        ("docs/architecture.md", "# Architecture\n\nThis page is for contributors.", SITE),
        ("docs/cache.md", "# Cache\n\n!!! warning\n\n    These functions may change without notice.", SITE),
        ("docs/cache.md", "# Cache\n\nThe functions below are implementation details.", {}),
        ("docs/cache.md", "# Internal API", {}),
        ("docs/dev/cache.md", "# Cache", {"docs/dev/index.md": "# Notes for maintainers\n"}),
        ("CONTRIBUTING.md", "# Contributing\n\nWe welcome plugins too.", {}),
        ("AGENTS.md", "# Plugins", {}),
        ("docs/plugins.md", "# Plugins", setting("!docs/plugins.md")),
    ],
)
def test_a_page_that_promises_nothing(tmp_path, page, text, others):
    assert not is_public(tmp_path, page, text, others)
