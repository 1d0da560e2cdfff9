"""What is installed from a package holds all that a clone has, and works without one."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from support.projects import COMMAND, write_files
from support.tools import require

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """It is built from the source distribution, so what that lacks shows too."""
    folder = tmp_path_factory.mktemp("dist")
    uv = require(shutil.which("uv"), "uv")
    subprocess.run([uv, "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as archive:
        yield archive


def test_the_wheel_holds_each_file_of_the_package(wheel):
    files = (path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == {path.relative_to(ROOT / "src").as_posix() for path in files}


def test_the_wheel_checks_a_project_with_its_own_data_files(wheel, tmp_path):
    wheel.extractall(tmp_path / "installed")
    files = {"mkdocs.yml": "site_name: Shop\nplugins: [search]\n", "docs/index.md": "[Hours](hours.md)\n"}
    done = subprocess.run(
        [*COMMAND, "check", "--no-cache", "--output-format", "html"],
        cwd=write_files(tmp_path / "project", files),
        env=os.environ | {"PYTHONPATH": str(tmp_path / "installed")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1, done.stderr
    assert "hours.md" in done.stdout
