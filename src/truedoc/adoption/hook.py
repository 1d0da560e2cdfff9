"""The entry for pre-commit."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator
from typing import Any

from truedoc.adoption.additions import Addition, LeftAlone, open_text
from truedoc.adoption.origin import Origin, require_origin
from truedoc.adoption.repository import Repository
from truedoc.adoption.yaml_files import Shape, add_item, content_of, strings_in
from truedoc.text.regex import regex

HOOK_CONFIG = ".pre-commit-config.yaml"

_COMMAND = "truedoc check"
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
    return add_item(file, "repos", _entry(require_origin(origin), _overrides(repository, config)))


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


def _overrides(repository: Repository, config: dict[str, Shape]) -> dict[str, Any]:
    """The hook, with what it needs in this repository beyond its own declaration."""
    hook: dict[str, Any] = {"id": "truedoc"}
    if repository.folder:
        # pre-commit starts every hook at the top, and has no setting for another folder.
        hook["name"] = f"truedoc ({repository.folder})"
        hook["entry"] = shlex.join(["sh", "-c", repository.in_folder(_COMMAND)])
    if any(map(_TOO_OLD.match, strings_in(config.get("default_language_version", "")))):
        hook["language_version"] = "python3"
    return hook


def _entry(origin: Origin, hook: dict[str, Any]) -> dict[str, Any]:
    if origin.is_git and origin.revision and not origin.fragment:
        return {"repo": origin.url, "rev": origin.revision, "hooks": [hook]}
    # pre-commit can clone only a revision with the hook at its top. pip can install the rest.
    local = {
        "id": "truedoc",
        "name": "truedoc",
        "entry": _COMMAND,
        "language": "python",
        "additional_dependencies": [origin.requirement],
        "pass_filenames": False,
        "always_run": True,
    }
    return {"repo": "local", "hooks": [local | hook]}
