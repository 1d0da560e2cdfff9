"""Which words of an install command name the project's extras."""

import pytest

from support.projects import check_json, write_files

PYPROJECT = '[project]\nname = "shop"\noptional-dependencies = {yaml = ["pyyaml"]}\n'


@pytest.mark.parametrize(
    "code",
    [
        "RUN uv sync --frozen \\\n    --extra=wire && tool --extra other",
        "poetry install --extras 'yaml wire'  # --extras other",
        'system("uv sync --extra wire")\nsystem("tool --extra other")',
        "# Run `uv sync --extra wire` before `tool`.",
        "uv run --extra wire tool --extra other",
        "uv sync --extra wire --extra <other> [--extra other]",
    ],
)
def test_only_the_installers_own_arguments_count(tmp_path, code):
    write_files(tmp_path, {"pyproject.toml": PYPROJECT, "README.md": f"```\n{code}\n```\n"})
    findings = check_json(tmp_path, "--select", "config")["findings"]
    assert [finding["message"] for finding in findings] == ["`shop` has no extra `wire`"]
