"""The job for GitHub Actions or GitLab CI."""

from __future__ import annotations

import os
import posixpath
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from truedoc.adoption.additions import Addition, LeftAlone, TextFile, open_text
from truedoc.adoption.origin import Origin, remote_host
from truedoc.adoption.repository import Repository
from truedoc.adoption.yaml_files import Shape, add_entry, content_of, scalar, strings_in
from truedoc.text.regex import regex

Service = Literal["github", "gitlab"]

_WORKFLOWS = ".github/workflows"
_PIPELINE = ".gitlab-ci.yml"
_PYTHON = "3.13"
_QUALITY_REPORT = "gl-code-quality-report.json"
_SOURCE = "TRUEDOC_SOURCE"
"""The CI variable that says where to get truedoc, where `init` can't tell."""
_UNTIL_SET = f"Skipped until the variable {_SOURCE} is git+GIT_URL@COMMIT, or a wheel's URL."
_WHERE_VARIABLES_ARE: dict[Service, str] = {
    "github": "Settings > Secrets and variables > Actions > Variables",
    "gitlab": "Settings > CI/CD > Variables",
}
_OF_OTHER_SERVICES = (
    *(".circleci", ".travis.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", "Jenkinsfile", ".buildkite"),
    *(".woodpecker", ".woodpecker.yml", ".drone.yml", ".forgejo", ".gitea", ".builds"),
)
_PINNED_ACTION = regex(r"uses: (actions/[\w-]+)@[0-9a-f]{40}\b(?: +# *v?[\d.]+)?")


class Job(NamedTuple):
    repository: Repository
    origin: Origin | None
    environment: str | None
    """What the `python` setting names. A fresh clone lacks it."""
    has_history: bool
    """Whether the baseline is written with the whole history. If not, CI must not know more."""


def service_of(repository: Repository, remotes: Sequence[str]) -> Service:
    """The service that the repository uses. Raises `LeftAlone` where that is another, or there is no repository."""
    has_files: dict[Service, bool] = {
        "github": os.path.isdir(repository.top / _WORKFLOWS),
        "gitlab": os.path.lexists(repository.top / _PIPELINE),
    }
    hosts = [host for host in map(remote_host, remotes) if host]
    in_use = [service for service, is_used in has_files.items() if is_used]
    hosting = [service for host in hosts for service in has_files if service in host]
    # A mirror may have the files of both, and then its host decides.
    if candidates := [each for each in hosting if each in in_use] or in_use or hosting:
        return candidates[0]
    uses_another = hosts or any(os.path.lexists(repository.top / name) for name in _OF_OTHER_SERVICES)
    if os.path.isdir(repository.top / ".github") or (repository.is_git and not uses_another):
        return "github"
    raise LeftAlone("nothing shows that it uses GitHub or GitLab; pass `--ci`, or have your CI run `truedoc check`")


def ci_addition(service: Service, job: Job) -> Addition:
    """Raises `LeftAlone` where CI runs truedoc already, or no job can be added."""
    addition = _for_github(job) if service == "github" else _for_gitlab(job)
    if job.origin:
        return addition
    variable = f"{_SOURCE} ({_WHERE_VARIABLES_ARE[service]})"
    return addition._replace(to_do=f"CI skips the job until you set {variable} to git+GIT_URL@COMMIT or a wheel's URL.")


def _set_up(job: Job) -> list[str]:
    """The commands to run in the project's root before the check."""
    # After `@`, pip takes any value for a URL, and so never asks an index for the name.
    requirement = shlex.quote(job.origin.requirement) if job.origin else f'"truedoc @ ${_SOURCE}"'
    commands = [f"pip install {requirement}"]
    if job.environment:
        # An empty one only leaves the claims about other packages unchecked; a missing one is an error.
        commands.append(f"mkdir -p -- {shlex.quote(job.environment)}")
    return commands


def _why_this_depth(job: Job) -> str:
    if job.has_history:
        return "The history shows which names the code once had."
    return "0 finds more. First run `truedoc baseline` in a full clone."


def _for_github(job: Job) -> Addition:
    repository = job.repository
    workflows = list(_workflows(repository))
    for workflow in workflows:
        if _checks_project(repository, workflow):
            raise LeftAlone(f"{_WORKFLOWS}/{workflow.path.name} already runs truedoc")
    path = f"{_WORKFLOWS}/{repository.name_for('truedoc')}.yml"
    file = open_text(repository.top / path, repository.top)
    if file.data is not None:
        raise LeftAlone(f"{path} exists")
    text = "".join(f"{line}\n" for line in _workflow_lines(job, workflows))
    return file.addition(text, text)


def _checks_project(repository: Repository, workflow: TextFile) -> bool:
    try:
        return repository.is_checked_by(strings_in(content_of(workflow)))
    except LeftAlone:  # a broken workflow runs nothing
        return False


def _workflows(repository: Repository) -> Iterator[TextFile]:
    for path in sorted((repository.top / _WORKFLOWS).glob("*.y*ml")):
        with suppress(LeftAlone):
            yield open_text(path, repository.top)


def _workflow_lines(job: Job, others: Sequence[TextFile]) -> Iterator[str]:
    # A repository may forbid actions that aren't pinned to a commit, so its own pins are used.
    pinned = {match[1]: match[0] for file in others for match in _PINNED_ACTION.finditer(file.text)}
    yield f"name: {job.repository.name_for('truedoc')}"
    yield "on: [push, pull_request]"
    yield "permissions:"
    yield "  contents: read"
    yield "jobs:"
    yield "  truedoc:"
    if job.origin is None:
        yield f"    # {_UNTIL_SET}"
        yield f"    if: vars.{_SOURCE} != ''"
        yield "    env:"
        yield f"      {_SOURCE}: ${{{{ vars.{_SOURCE} }}}}"
    yield "    runs-on: ubuntu-latest"
    if job.repository.folder:
        yield "    defaults:"
        yield "      run:"
        yield f"        working-directory: {scalar(job.repository.folder)}"
    yield "    steps:"
    yield f"      - {pinned.get('actions/checkout', 'uses: actions/checkout@v4')}"
    yield "        with:"
    yield "          persist-credentials: false"
    yield f"          # {_why_this_depth(job)}"
    yield f"          fetch-depth: {0 if job.has_history else 1}"
    yield f"      - {pinned.get('actions/setup-python', 'uses: actions/setup-python@v5')}"
    yield "        with:"
    yield f'          python-version: "{_PYTHON}"'
    for command in (*_set_up(job), "truedoc check --output-format github"):
        yield f"      - run: {scalar(command)}"


def _for_gitlab(job: Job) -> Addition:
    repository = job.repository
    file = open_text(repository.top / _PIPELINE, repository.top)
    pipeline = content_of(file)
    if any(repository.is_checked_by(strings_in(each)) for each in pipeline.values()):
        raise LeftAlone(f"{_PIPELINE} already runs truedoc")
    if repository.name_for("truedoc") in pipeline:
        raise LeftAlone(f"{_PIPELINE} already has a job called `{repository.name_for('truedoc')}`")
    return add_entry(file, "".join(f"{line}\n" for line in _job_lines(job, pipeline)))


def _job_lines(job: Job, pipeline: dict[str, Shape]) -> Iterator[str]:
    folder = job.repository.folder
    commands = [
        *([f"cd {shlex.quote(f'./{folder}')}"] if folder else []),
        *_set_up(job),
        f"truedoc check --output-format gitlab -o {_QUALITY_REPORT} --exit-zero",
        "truedoc check",
    ]
    yield f"{job.repository.name_for('truedoc')}:"
    yield f"  image: python:{_PYTHON}"
    yield f"  stage: {scalar(_stage(pipeline))}"
    yield "  needs: []"
    if job.origin is None:
        yield f"  # {_UNTIL_SET}"
        yield "  rules:"
        yield f"    - if: {_condition(pipeline)}"
    # The pipeline's default scripts are written for its own image, but its tags choose a runner that exists.
    yield "  inherit:"
    yield "    default: [tags]"
    yield "  variables:"
    yield f"    # {_why_this_depth(job)}"
    yield f'    GIT_DEPTH: "{0 if job.has_history else 1}"'
    yield "  script:"
    yield from (f"    - {scalar(command)}" for command in commands)
    yield "  artifacts:"
    yield "    when: always"
    yield "    reports:"
    yield f"      codequality: {scalar(posixpath.join(folder, _QUALITY_REPORT))}"


def _condition(pipeline: dict[str, Shape]) -> str:
    """When GitLab runs the job.

    A job with `rules` starts a second pipeline for each merge request, unless `workflow` decides on pipelines.
    """
    workflow = pipeline.get("workflow")
    if isinstance(workflow, dict) and "rules" in workflow:
        return f"${_SOURCE}"
    return f'${_SOURCE} && $CI_PIPELINE_SOURCE != "merge_request_event"'


def _stage(pipeline: dict[str, Shape]) -> str:
    """A stage that the pipeline surely has. `.post` is in every one, and `test` in one that names none."""
    if "stages" in pipeline:
        return "test" if "test" in strings_in(pipeline["stages"]) else ".post"
    return ".post" if "include" in pipeline else "test"
