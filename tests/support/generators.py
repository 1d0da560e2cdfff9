"""Runs the real site generators and installers that `.ci/generators.sh` installs."""

import os
import shutil
import subprocess
from pathlib import Path

from support.tools import require

_TOOLS = Path(os.environ.get("SITE_TOOLS") or Path(__file__).parents[2] / ".tools/sites")
_NODE_MODULES = _TOOLS / "node/node_modules"
_FOLDERS = [_NODE_MODULES / ".bin", _TOOLS / "conda/bin", os.environ["PATH"], _TOOLS / "python/bin"]
_PATH = os.pathsep.join(map(str, _FOLDERS))
_OFFLINE = {"ASTRO_TELEMETRY_DISABLED": "1", "NO_UPDATE_NOTIFIER": "1", "PDM_CHECK_UPDATE": "0", "CI": "true"}


def run_tool(folder, name, *arguments, check=True, **variables):
    """Run a tool in a folder, and return all that it printed. With `check`, it must succeed."""
    program = require(shutil.which(name, path=_PATH), name)
    environment = os.environ | _OFFLINE | {"PATH": _PATH} | variables
    done = subprocess.run(
        [program, *arguments], cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert not check or done.returncode == 0, done.stdout
    return done.stdout


def link_node_modules(folder, packages="node"):
    """Let a site in this folder import the packages from npm that a folder of `tests/generators` lists."""
    installed = _TOOLS / packages / "node_modules"
    require(installed.is_dir(), "node_modules")
    (folder / "node_modules").symlink_to(installed)
