"""The entry for pre-commit."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator
from typing import Any

from truedoc.adoption.additions import Addition, LeftAlone, open_text
from truedoc.adoption.origin import Origin
from truedoc.adoption.repository import Repository
from truedoc.adoption.yaml_files import Shape, add_item, content_of, strings_in
from truedoc.text.regex import regex

HOOK_CONFIG = ".pre-commit-config.yaml"

_COMMAND = "truedoc check"
_UNLESS_MISSING = "command -v truedoc > /dev/null || exec echo truedoc is not on PATH, so the docs were not checked"
_TOO_OLD = regex(r"python(?:2|3\.(?:\d|10)\b)")
"""A Python that can't run truedoc."""
_OF_OTHER_MANAGERS = (".pre-commit-config.yml", "prek.toml", "lefthook.yml", ".lefthook.yml", "lefthook.yaml")


def hook_addition(repository: Repository, origin: Origin | None) -> Addition:
    """Raises `LeftAlone` where there is a hook already, or none can be added."""
    file = open_text(repository.top / HOOK_CONFIG, repository.top)
    if file.data is None:
        _require_use_for_a_new_file(repository)
    config = content_of(file)
    if any(_checks_project(repository, hook) for hook in _hooks(config)):
        raise LeftAlone(f"{HOOK_CONFIG} already runs truedoc")
    return add_item(file, "repos", _entry(repository, origin, config))


def _require_use_for_a_new_file(repository: Repository) -> None:
    if not repository.is_git:
        raise LeftAlone("this folder is in no git repository")
    for name in _OF_OTHER_MANAGERS:
        if os.path.lexists(repository.top / name):
            raise LeftAlone(f"{name} holds this repository's hooks; have it run `{repository.in_folder(_COMMAND)}`")


def _hooks(config: dict[str, Shape]) -> Iterator[dict[str, Shape]]:
    for repo in config.get("repos", ()):
        if isinstance(repo, dict):
            yield from (hook for hook in repo.get("hooks", ()) if isinstance(hook, dict))


def _checks_project(repository: Repository, hook: dict[str, Shape]) -> bool:
    if hook.get("id") == "truedoc":
        return repository.is_named_by(strings_in(hook))
    return repository.is_checked_by(strings_in(hook))


def _entry(repository: Repository, origin: Origin | None, config: dict[str, Shape]) -> dict[str, Any]:
    hook: dict[str, Any] = {"id": "truedoc"}
    script = repository.in_folder(f'{_COMMAND} "$@"')
    if repository.folder:
        # pre-commit starts every hook at the top, and has no setting for another folder.
        hook |= {"name": f"truedoc ({repository.folder})", "entry": _in_a_shell(script)}
    if origin is None:
        # A contributor or a lint job without truedoc is told so, and is not stopped.
        return _local(hook, entry=_in_a_shell(f"{_UNLESS_MISSING}; {script}"), language="system", verbose=True)
    if any(map(_TOO_OLD.match, strings_in(config.get("default_language_version", "")))):
        hook["language_version"] = "python3"
    if origin.is_git and origin.revision and not origin.fragment:
        return {"repo": origin.url, "rev": origin.revision, "hooks": [hook]}
    # pre-commit can clone only a revision with the hook at its top. pip can install the rest.
    return _local(hook, language="python", additional_dependencies=[origin.requirement])


def _in_a_shell(script: str) -> str:
    """An entry that hands the hook's `args` to a script."""
    return shlex.join(["sh", "-c", script, "--"])


def _local(hook: dict[str, Any], **how_it_runs: Any) -> dict[str, Any]:
    """An entry that declares the hook itself."""
    named = {"id": "truedoc", "name": "truedoc", "entry": _COMMAND}
    return {"repo": "local", "hooks": [named | hook | how_it_runs | {"pass_filenames": False, "always_run": True}]}
