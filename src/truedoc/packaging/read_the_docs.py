"""The steps of a build on Read the Docs, from its settings file."""

from __future__ import annotations

from typing import Any

from truedoc.packaging.install_commands import Unfollowable
from truedoc.packaging.recipe import HOSTED_ENVIRONMENT, Recipe
from truedoc.syntax.values import mapping, strings
from truedoc.text.regex import regex

_JOBS_BEFORE_INSTALL = (
    "post_checkout",
    "pre_system_dependencies",
    "post_system_dependencies",
    "pre_create_environment",
    "create_environment",
    "post_create_environment",
    "pre_install",
)
_LINUX = {"os_name": "posix", "platform_system": "Linux", "sys_platform": "linux"}
_MINOR_VERSION = regex(r"3\.\d+")
_BUILDS_AGAIN = regex(r"READTHEDOCS_OUTPUT|_readthedocs|\bmake\b")


def follow_build(recipe: Recipe, settings: dict[str, Any]) -> str:
    """Follows all that runs before the HTML is built. Returns the key that says most about what is installed."""
    if "conda" in settings or mapping(settings, "python").get("system_packages"):
        raise Unfollowable("Read the Docs takes packages from conda or the system")
    build = mapping(settings, "build")
    recipe.platform = dict(_LINUX)
    # A number that YAML reads without quotes may have lost the last digit of `3.10`.
    if isinstance(version := mapping(build, "tools").get("python"), str) and _MINOR_VERSION.fullmatch(version):
        recipe.platform["python_version"] = str(version)
    if build.get("commands"):
        _run_each(recipe, build["commands"])
        return "commands"
    jobs = mapping(build, "jobs")
    stated = mapping(settings, "python").get("install")
    steps = [mapping(step) for step in stated] if isinstance(stated, list) else []
    if steps and steps[0].get("method") == "uv":
        recipe.variables |= {"UV_PROJECT": str(steps[0].get("path", ".")), "UV_PROJECT_ENVIRONMENT": HOSTED_ENVIRONMENT}
    for job in _JOBS_BEFORE_INSTALL:
        _run_each(recipe, jobs.get(job))
    if jobs.get("install") is None:
        for step in steps:
            _install(recipe, step)
    for commands in (*map(jobs.get, ("install", "post_install", "pre_build")), mapping(jobs, "build").get("html")):
        _run_each(recipe, commands)
    if any(map(_BUILDS_AGAIN.search, strings(jobs.get("post_build")))):
        _run_each(recipe, jobs["post_build"])
    return "install" if steps and jobs.get("install") is None else "jobs"


def _run_each(recipe: Recipe, commands: Any) -> None:
    for command in strings(commands):
        recipe.run(command)


def _install(recipe: Recipe, step: dict[str, Any]) -> None:
    """Follows an item of `python.install`."""
    extras = strings(step.get("extra_requirements") or step.get("extras"))
    if step.get("method") == "uv" and step.get("command") == "sync":
        options = {"--group": strings(step.get("groups")), "--extra": extras}
        options |= {f"--all-{key}": [] for key in ("groups", "extras") if step.get(key) == "all"}
        recipe.sync_uv(options, is_exact=True)
    elif "requirements" in step:
        recipe.install([f"-r {step['requirements']}"])
    else:
        recipe.install([f"./{step.get('path', '.')}[{','.join(extras)}]"])
