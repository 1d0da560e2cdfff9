"""Pages that a tool writes, proposals and abandoned pages, each beside a look-alike that people keep up."""

import json

import pytest

from truedoc.context.roles import roles_at
from truedoc.markup.documents import documents

from support.projects import open_project

PROJECT = {
    "pyproject.toml": "[project]\nname = 'shop'\nversion = '3.1'\n",
    "shop/__init__.py": "",
    "mkdocs.yml": "site_name: Shop\n",
}
SIGNATURES = "".join(f"#### {name}\n\n```python\n{name}(a)\n```\n\n" for name in ("__init__", "open", "close"))
PAGE = "docs/api/tills.md"
SYNC = 'jobs:\n  a:\n    steps:\n      - run: |\n          TO="docs/api"\n          rsync -a --delete out/ "$TO/"\n'


def roles(tmp_path, path, text, beside=None):
    project = open_project(tmp_path, PROJECT | (beside or {}) | {path: text})
    return {sign.kind for sign in roles_at(project, documents(project, path)[0], 0)}


@pytest.mark.parametrize(
    ("text", "is_generated"),
    [
        (f"## shop.tills\n\n### Till\n\n{SIGNATURES}", True),
        ('<a id="shop.tills"></a>\n\n# shop.tills\n', True),
        ("# <kbd>module</kbd> `shop.tills`\n", True),
        ("Module shop.tills\n=================\n\nFunctions\n---------\n\n`pay(a)`\n:   Pays.\n", True),
        ("Module shop.tills\n=================\n\nFunctions\n---------\n\nCall `pay` first.\n", False),
        ("# `shop`\n\n**Usage**:\n\n```console\n$ shop [OPTIONS]\n```\n", True),
        ("# Tills\n\n```md\n# <kbd>module</kbd> `shop.tills`\n```\n", False),
        (f"# Tills\n\n## shop.tills\n\n### Till\n\n{SIGNATURES}", False),
        (f"## shop.tills\n\nA till takes money and gives change.\n\n{SIGNATURES}", False),
        ('<a id="tills"></a>\n\n# Tills\n', False),
        ('<a id="tills"></a>\n\n# tills\n', False),
    ],
)
def test_the_shape_of_an_api_dump(tmp_path, text, is_generated):
    assert ("generated" in roles(tmp_path, PAGE, text)) == is_generated


@pytest.mark.parametrize(
    ("beside", "is_generated"),
    [
        ({"Makefile": "api:\n\tlazydocs --output-path docs/api shop\n"}, True),
        ({"scripts/docs.sh": f"python tools/tills.py > {PAGE}\n"}, True),
        ({".github/workflows/sync.yml": SYNC}, True),
        ({"Makefile": "a:\n\tjupyter nbconvert --to markdown $(ALL)\n", "docs/api/tills.ipynb": "{}"}, True),
        ({"CONTRIBUTING.md": "`docs/api/` is generated from the docstrings.\n"}, True),
        ({"README.md": "```\ndocs/api/  # Reference (auto-generated, do not edit)\n```\n"}, True),
        ({"scripts/docs.sh": f"python tools/tills.py >> {PAGE}\n"}, False),
        ({"Makefile": "a:\n\tpython plot.py --output docs/api\n"}, False),
        ({"Makefile": f"a:\n\tpandoc {PAGE} -o tills.pdf\n"}, False),
        ({"Makefile": "a:\n\tpdoc -o docs shop\n"}, False),
        ({"Makefile": "a:\n\tpdoc -o docs/api shop\n", "truedoc.toml": f"generated = ['!{PAGE}']"}, False),
        ({"CONTRIBUTING.md": "Edit `docs/api/`, from which the site is generated.\n"}, False),
        ({"CONTRIBUTING.md": "- `docs/api/`: not auto-generated\n"}, False),
    ],
)
def test_what_other_files_say_of_a_page(tmp_path, beside, is_generated):
    assert ("generated" in roles(tmp_path, PAGE, "# Tills\n", beside)) == is_generated


def test_a_page_of_autodoc_entries_is_kept_up_whatever_a_guide_says(tmp_path):
    guide = {"CONTRIBUTING.md": "`docs/api/` is generated from the docstrings.\n"}
    site = {"mkdocs.yml": "site_name: Shop\nplugins: [mkdocstrings]\n"}
    assert not roles(tmp_path, PAGE, "# Tills\n\n::: shop.Till\n", guide | site)


@pytest.mark.parametrize(
    ("path", "is_generated"),
    [("docs/_generated/a.md", True), ("docs/notes_generated.md", True), ("docs/generated-columns.md", False)],
)
def test_a_path_that_says_generated(tmp_path, path, is_generated):
    assert ("generated" in roles(tmp_path, path, "# Tills\n")) == is_generated


@pytest.mark.parametrize(
    ("entry", "beside", "is_generated"),
    [
        ("Round totals (1a2b3c4)", {}, True),
        ("Round totals", {".releaserc": '{"plugins": ["@semantic-release/changelog"]}'}, True),
        ("Round totals", {".cz.toml": "changelog_file = 'CHANGELOG.md'\n"}, True),
        ("Round totals", {".cz.toml": "changelog_file = 'NEWS.md'\n"}, False),
        ("Round totals by @ann in #12", {}, False),
    ],
)
def test_a_changelog_made_from_commits(tmp_path, entry, beside, is_generated):
    text = "# Changelog\n\n## 3.1\n\n" + f"- {entry}\n" * 10
    assert ("generated" in roles(tmp_path, "CHANGELOG.md", text, beside)) == is_generated


PROPOSAL = "- Start Date: 2031-01-01\n- Authors: Ann\n\n# Refunds\n\n## Motivation\n"


@pytest.mark.parametrize(
    ("path", "text", "beside", "is_proposal"),
    [
        ("docs/ship/0012-refunds.md", PROPOSAL, {}, True),
        ("docs/refunds.md", f"{PROPOSAL}\n## Unresolved questions\n", {}, True),
        ("docs/ship/0003-c.md", "# C\n", {"docs/ship/0001-a.md": PROPOSAL, "docs/ship/0002-b.md": PROPOSAL}, True),
        ("docs/tutorial/010-refunds.md", "Author: Ann\n\n# Refunds\n\n## Motivation\n", {}, False),
        ("docs/why.md", "# Why\n\n## Motivation\n\n## Alternatives\n\n## Non-goals\n", {}, False),
        ("README.md", "# Shop\n\n## Motivation\n\n## Rationale\n\n## Alternatives\n\n## Non-goals\n", {}, False),
        ("docs/tutorial/010-refunds.md", "---\nauthor: Ann\ncreated: 2031\nreviewers: Bo\n---\n# Refunds\n", {}, False),
    ],
)
def test_the_form_of_a_proposal(tmp_path, path, text, beside, is_proposal):
    assert ("proposal" in roles(tmp_path, path, text, beside)) == is_proposal


@pytest.mark.parametrize(
    ("skipped", "toctree", "is_abandoned"),
    [
        ("demo.md", "other", True),
        ("demo.md", "demo", False),
        ("demo.md", ":glob:\n\n   *", False),
        ("a.md", "b", False),
        ("*.ipynb", "b", False),
    ],
)
def test_a_notebook_that_is_neither_run_nor_reached(tmp_path, skipped, toctree, is_abandoned):
    site = {
        "manual/conf.py": f"project = 'Shop'\nextensions = ['myst_nb']\nnb_execution_excludepatterns = ['{skipped}']\n",
        "manual/index.rst": f"Shop\n====\n\n.. toctree::\n\n   {toctree}\n",
    }
    assert ("archive" in roles(tmp_path, "manual/demo.md", "# Demo\n", site)) == is_abandoned


def test_another_notebook_may_lead_to_one_that_is_not_run(tmp_path):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["See the [demo](demo.md)."]}
    site = {
        "manual/conf.py": "project = 'Shop'\nextensions = ['myst_nb']\nnb_execution_excludepatterns = ['demo.md']\n",
        "manual/index.rst": "Shop\n====\n\n.. toctree::\n\n   tour\n",
        "manual/tour.ipynb": json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}),
    }
    assert "archive" not in roles(tmp_path, "manual/demo.md", "# Demo\n", site)


@pytest.mark.parametrize(
    ("path", "text", "is_unread"),
    [
        ("examples/start.sh", "cd __FOLDER__\npython main.py __ARGS__\n", True),
        ("examples/start.sh", "sed -e s/__FOLDER__/a/ -e s/__ARGS__/b/ start.in\n", False),
        ("shop/examples/gen_index.py", "import shop\nprint(__file__)\n", True),
        ("examples/generate_text.py", "import shop\nprint(__file__)\n", False),
    ],
)
def test_a_script_that_is_no_example(tmp_path, path, text, is_unread):
    assert ("unread" in roles(tmp_path, path, text)) == is_unread
