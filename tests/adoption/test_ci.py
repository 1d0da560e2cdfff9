"""The jobs for GitHub and GitLab."""

import shutil
import subprocess

import pytest
import yaml

from truedoc.adoption.additions import LeftAlone
from truedoc.adoption.ci import Job, ci_addition, service_of
from truedoc.adoption.origin import Origin
from truedoc.adoption.repository import Repository

from support.projects import commit_all, write_files
from support.tools import require

ORIGIN = Origin("https://git.example/me/truedoc", "a1" * 20, "#subdirectory=a")
PIPELINE, WORKFLOW = ".gitlab-ci.yml", ".github/workflows/test.yml"
STEPS = "on: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n"


def add(top, service, files, folder="", environment=None, origin=ORIGIN):
    write_files(top, files)
    addition = ci_addition(service, Job(Repository(top, folder, is_git=True), origin, environment, has_history=True))
    write_files(top, {addition.path: addition.new})
    return addition.new.decode()


@pytest.mark.parametrize(
    ("files", "remote", "service"),
    [
        ([], "git@github.com:me/shop.git", "github"),
        ([], "https://gitlab.example/me/shop", "gitlab"),
        ([], "https://gitlab.com/me/github-tools", "gitlab"),
        ([PIPELINE], "https://code.example/me/shop", "gitlab"),
        ([PIPELINE], "https://github.com/me/mirror", "gitlab"),
        ([PIPELINE, WORKFLOW], "https://gitlab.com/me/shop", "gitlab"),
        ([PIPELINE, WORKFLOW], "https://github.com/me/shop", "github"),
        ([], "/srv/shop.git", "github"),
        ([], "https://codeberg.org/me/shop", None),
        (["Jenkinsfile"], "/srv/shop.git", None),
    ],
)
def test_the_service(tmp_path, files, remote, service):
    repository = Repository(write_files(tmp_path, dict.fromkeys(files, "")), "", is_git=True)
    if service:
        assert service_of(repository, [remote]) == service
    else:
        with pytest.raises(LeftAlone):
            service_of(repository, [remote])


@pytest.mark.parametrize(("folder", "environment"), [("", None), ("libs/my shop: #1", ".venv")])
def test_actionlint_accepts_the_workflow(tmp_path, folder, environment):
    require(shutil.which("actionlint"), "actionlint")
    job = yaml.safe_load(add(tmp_path, "github", {}, folder, environment))["jobs"]["truedoc"]
    assert job["steps"][2]["run"] == f"pip install '{ORIGIN.requirement}'"
    assert job.get("defaults") == ({"run": {"working-directory": folder}} if folder else None)
    commit_all(tmp_path)
    linted = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert linted.returncode == 0, linted.stdout


def test_without_a_source_the_workflow_waits_for_a_variable(tmp_path):
    require(shutil.which("actionlint"), "actionlint")
    job = yaml.safe_load(add(tmp_path, "github", {}, origin=None))["jobs"]["truedoc"]
    assert (job["if"], job["env"]) == ("vars.TRUEDOC_SOURCE != ''", {"TRUEDOC_SOURCE": "${{ vars.TRUEDOC_SOURCE }}"})
    assert job["steps"][2]["run"] == 'pip install "truedoc @ $TRUEDOC_SOURCE"'
    commit_all(tmp_path)
    assert subprocess.run(["actionlint"], cwd=tmp_path, check=False).returncode == 0


@pytest.mark.parametrize(
    ("pipeline", "condition"),
    [
        ("", '$TRUEDOC_SOURCE && $CI_PIPELINE_SOURCE != "merge_request_event"'),
        ("workflow:\n  rules:\n    - if: $CI_MERGE_REQUEST_IID\n", "$TRUEDOC_SOURCE"),
    ],
)
def test_without_a_source_the_job_waits_for_a_variable_and_starts_no_further_pipeline(tmp_path, pipeline, condition):
    job = yaml.safe_load(add(tmp_path, "gitlab", {PIPELINE: pipeline}, origin=None))["truedoc"]
    assert (job["rules"], job["script"][0]) == ([{"if": condition}], 'pip install "truedoc @ $TRUEDOC_SOURCE"')


def test_actions_are_pinned_as_the_repository_pins_them(tmp_path):
    pin = f"uses: actions/checkout@{'b' * 40} # v5.0.0"
    assert f"- {pin}\n" in add(tmp_path, "github", {WORKFLOW: f"{STEPS}      - {pin}\n"})


@pytest.mark.parametrize(
    ("service", "files"),
    [
        ("github", {WORKFLOW: f"{STEPS}      - run: uv run truedoc check\n"}),
        ("github", {WORKFLOW: f"{STEPS}      - uses: me/truedoc@v1\n"}),
        ("github", {".github/workflows/truedoc.yml": "# mine\n"}),
        ("gitlab", {PIPELINE: "docs:\n  script: [truedoc check]\n"}),
        ("gitlab", {PIPELINE: "truedoc:\n  script: [make docs]\n"}),
    ],
)
def test_what_exists_stays(tmp_path, service, files):
    with pytest.raises(LeftAlone, match=r"already|exists"):
        add(tmp_path, service, files)


def test_a_comment_or_a_broken_workflow_is_no_job(tmp_path):
    files = {WORKFLOW: f"{STEPS}      # - run: truedoc check\n", ".github/workflows/b.yml": "["}
    assert "truedoc check" in add(tmp_path, "github", files)


@pytest.mark.parametrize(
    ("pipeline", "stage"),
    [
        ("", "test"),
        ("# Ours\r\nstages: [build, test]\r\n", "test"),
        ("stages:\n  - build\nbuild:\n  script: !reference [.a, script]", ".post"),
        ("include: ci/all.yml\n", ".post"),
        ("spec:\n  inputs: {}\n---\nbuild:\n  script: make\n", "test"),
    ],
)
def test_the_job_joins_a_pipeline_in_a_stage_that_it_has(tmp_path, pipeline, stage):
    text = add(tmp_path, "gitlab", {PIPELINE: pipeline})
    assert text.startswith(pipeline)
    job = list(yaml.load_all(text, yaml.BaseLoader))[-1]["truedoc"]
    assert (job["stage"], job["script"][0]) == (stage, f"pip install '{ORIGIN.requirement}'")
