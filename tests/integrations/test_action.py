"""The GitHub Action: its checking step runs here as the runner would run it, and actionlint reads all of it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from support.projects import REPOSITORY, commit_all, git, write_files
from support.texts import TRAILING_COMMA
from support.tools import require

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}


@pytest.fixture
def checkout(tmp_path):
    """A shallow clone of a change that adds a finding to an old one, and the change's base."""
    origin = write_files(tmp_path / "origin", {"old.md": TRAILING_COMMA})
    base = commit_all(origin)
    commit_all(write_files(origin, {"new.md": TRAILING_COMMA.replace("size", "count")}))
    git(tmp_path, "clone", "-q", "--depth=1", origin.as_uri(), "checkout")
    return tmp_path / "checkout", base


def run_step(folder, **variables):
    summary, output = folder.parent / "summary", folder.parent / "output"
    summary.touch()
    inputs = {name.upper(): ACTION["inputs"][name]["default"] for name in ("args", "since", "summary")}
    given = {**inputs, "BASE": "", "TRUEDOC": str(Path(sys.executable).with_name("truedoc")), **variables}
    assert given.keys() == STEPS["check"]["env"].keys()
    environment = os.environ | given | {"GITHUB_STEP_SUMMARY": str(summary), "GITHUB_OUTPUT": str(output)}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS["check"]["run"]]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False)
    assert output.read_text().endswith(f"exit-code={done.returncode}\n")
    return done.returncode, done.stdout, summary.read_text()


def test_a_push_gets_every_finding(checkout):
    code, log, summary = run_step(checkout[0])
    assert (code, log.count("::error "), "2 errors" in summary) == (1, 2, True)


def test_a_pull_request_gets_only_its_own(checkout):
    code, log, summary = run_step(checkout[0], BASE=checkout[1])
    assert (code, "file=new.md" in log, "new.md" in summary, "old.md" in log + summary) == (1, True, True, False)


def test_arguments_are_passed_on(checkout):
    assert run_step(checkout[0], ARGS="--ignore\n  snippet\n", SUMMARY="false") == (0, "", "")


@pytest.mark.parametrize("name", ["ARGS", "SINCE"])
def test_an_input_is_never_run(checkout, name):
    assert run_step(checkout[0], **{name: '$(touch ran) "; touch ran; `touch ran`'})[0] == 2
    assert not (checkout[0] / "ran").exists()
    assert not [step for step in STEPS.values() if "${{" in step.get("run", "")]


def test_actionlint(tmp_path):
    """actionlint reads only the metadata of an action, so its steps are given to it as a workflow too."""
    require(shutil.which("actionlint"), "actionlint")
    inputs = {name: {"type": "string", **details} for name, details in ACTION["inputs"].items()}
    use = {"uses": "./", "with": {name: details["default"] for name, details in inputs.items()}}
    jobs = {
        "use": {"runs-on": "ubuntu-latest", "steps": [use]},
        "steps": {"runs-on": "ubuntu-latest", "steps": list(STEPS.values())},
    }
    workflow = yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": jobs})
    commit_all(
        write_files(
            tmp_path, {".github/workflows/a.yml": workflow, "action.yml": (REPOSITORY / "action.yml").read_text()}
        )
    )
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")
