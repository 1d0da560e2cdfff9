"""What the docs build can import is known only from a whole recipe."""

import pytest

from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.sites.docs_environment import docs_environment, docs_provider

from support.projects import open_project

BASE = {
    "docs/conf.py": "extensions = ['sphinx.ext.autodoc']",
    "docs/requirements.txt": "sphinx\n-r more.txt  # the rest\n",
    "docs/more.txt": "PyYAML>=6\n",
    "pyproject.toml": """
[project]
name = "shop"
optional-dependencies = {docs = ["sphinx", "shop[yaml]"], yaml = ["pyyaml"], wire = ["msgpack"]}
[dependency-groups]
yaml = ["pyyaml"]
docs = ["sphinx", {include-group = "yaml"}]
""",
}
UV_LOCK = """
package = [{name = "sphinx", dependencies = [{name = "jinja2"}]},
    {name = "jinja2"}, {name = "pyyaml"}, {name = "msgpack"}]
"""


def hosted(text):
    return {".readthedocs.yaml": f"version: 2\n{text}"}


def answers(tmp_path, files, *modules):
    project = open_project(tmp_path, BASE | files)
    return [type(docs_provider(project, "docs/conf.py", module)) for module in modules]


@pytest.mark.parametrize(
    "recipe",
    [
        hosted("python: {install: [{requirements: docs/requirements.txt}]}"),
        hosted("python: {install: [{path: ., extra_requirements: [docs]}]}"),
        hosted("build: {jobs: {install: ['python -m pip install -U pip && pip install --group docs']}}"),
        hosted("build: {commands: ['uv pip install -rdocs/requirements.txt', 'sphinx-build docs out']}"),
        hosted("build: {commands: [\"pip install -e '.[docs]'\"]}"),
        {
            "tox.ini": "[base]\ndeps = -r{toxinidir}/docs/requirements.txt\n"
            "[testenv:docs]\ndeps = {[base]deps}\ncommands = sphinx-build"
        },
        {"tox.toml": "[env.docs]\ndependency_groups = ['docs']\ncommands = [['sphinx-build', 'docs', 'out']]"},
        {"truedoc.toml": "docs-requirements = ['docs/requirements.txt']"},
        {"truedoc.toml": "docs-requirements = ['.[docs]']"},
    ],
)
def test_recipes(tmp_path, recipe):
    assert answers(tmp_path, recipe, "yaml", "msgpack", "typing_extensions") == [Found, Missing, Unknown]


@pytest.mark.parametrize(
    "recipe",
    [
        {},
        hosted("conda: {environment: environment.yml}"),
        hosted("build: {commands: [./build-docs.sh]}"),
        hosted("python: {install: [{requirements: docs/gone.txt}]}"),
        hosted("sphinx: {configuration: other/conf.py}"),
    ],
)
def test_less_than_a_whole_recipe(tmp_path, recipe):
    assert answers(tmp_path, recipe, "msgpack") == [Unknown]


@pytest.mark.parametrize(
    ("build", "is_installed"),
    [
        ("{jobs: {post_install: ['pip install furo']}}", True),
        ("{jobs: {install: []}}", False),
        ("{commands: ['pip install sphinx']}", False),
        ("{jobs: {post_install: ['uv sync --no-dev']}}", True),
        ("{jobs: {post_install: ['UV_PROJECT_ENVIRONMENT=$READTHEDOCS_VIRTUALENV_PATH uv sync']}}", False),
        ("{jobs: {post_install: ['UV_PROJECT_ENVIRONMENT=$READTHEDOCS_VIRTUALENV_PATH uv sync --inexact']}}", True),
        ("{jobs: {pre_install: ['UV_PROJECT_ENVIRONMENT=$READTHEDOCS_VIRTUALENV_PATH uv sync']}}", True),
        ("{jobs: {install: [], post_build: ['pip install pyyaml']}}", False),
    ],
)
def test_steps_that_replace_or_undo_the_hosts_own(tmp_path, build, is_installed):
    files = hosted(f"python: {{install: [{{requirements: docs/requirements.txt}}]}}\nbuild: {build}")
    assert answers(tmp_path, files, "yaml") == [Found if is_installed else Missing]


@pytest.mark.parametrize(
    ("marker", "answer"),
    [
        ("sys_platform == 'win32'", Missing),
        ("python_version < '3.11'", Missing),
        ("python_version >= '3.11' and os_name != 'nt'", Found),
        ("platform_machine == 'riscv64'", Found),
        ("python_version <", Found),
    ],
)
def test_markers_on_the_hosts_machine(tmp_path, marker, answer):
    files = hosted("build: {tools: {python: '3.12'}}\npython: {install: [{requirements: docs/more.txt}]}")
    assert answers(tmp_path, files | {"docs/more.txt": f"sphinx\nmsgpack>=1; {marker}  # why\n"}, "msgpack") == [answer]


def test_a_lock_file_settles_what_requirements_bring(tmp_path):
    files = hosted("build: {commands: ['uv run --group docs sphinx-build docs out']}") | {"uv.lock": UV_LOCK}
    assert answers(tmp_path, files, "jinja2", "msgpack", "typing_extensions") == [Found, Missing, Missing]
    assert docs_environment(open_project(tmp_path), "docs/conf.py").value.is_locked


def test_requirements_bring_requirements(tmp_path):
    files = {"truedoc.toml": "docs-requirements = ['flask', 'py-cpuinfo', 'scikit-learn']"}
    assert answers(tmp_path, files, "cpuinfo", "sklearn", "werkzeug", "numpy") == [Found, Found, Unknown, Unknown]
