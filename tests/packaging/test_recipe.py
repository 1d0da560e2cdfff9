"""What a build's shell commands install."""

import pytest

from truedoc.packaging.install_commands import Unfollowable
from truedoc.packaging.recipe import Recipe

from support.projects import open_project


def installed_by(tmp_path, script):
    recipe = Recipe(open_project(tmp_path, {"docs/needs.txt": "furo\n"}))
    recipe.run(script)
    return recipe.unlocked


@pytest.mark.parametrize(
    "script",
    [
        "A='b c' $VENV/bin/python -Im pip install \\\n  --requirement=docs/needs.txt",
        "python3 -mpip install -r docs/needs.txt && sphinx-build docs out",
        "pip install 'furo; python_version > \"3.8\"'",
        "pip install furo  # not numpy",
        "pip install furo 2>&1 | tee log",
        "echo 'a; pip install numpy'; export DAY=$(date); pip install furo",
        "echo $(pip install furo)",
    ],
)
def test_scripts_are_split_as_a_shell_splits_them(tmp_path, script):
    assert installed_by(tmp_path, script) == {"furo"}


@pytest.mark.parametrize(
    "script", ["./build.sh", "cat docs/needs.txt | xargs pip install", "for each in a b; do pip install $each; done"]
)
def test_a_step_that_may_install_anything(tmp_path, script):
    with pytest.raises(Unfollowable):
        installed_by(tmp_path, script)


@pytest.mark.parametrize("name", ["build-docs", "py312-html", "docs"])
def test_a_tox_condition_holds_for_a_factor_of_the_environment(tmp_path, name):
    settings = f"[testenv]\ndeps =\n  docs,py3{{11,12}}: furo\n  lint: ruff\n[testenv:{name}]\n"
    recipe = Recipe(open_project(tmp_path, {"tox.ini": settings}))
    recipe.run(f"tox -e {name}")
    assert recipe.unlocked == {"furo"}
