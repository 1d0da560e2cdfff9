"""What it takes on trust to say that a program refuses an override, and what agrees with that."""

from __future__ import annotations

import posixpath
from collections.abc import Collection
from typing import NamedTuple

from truedoc.commands.invocations import Invocation
from truedoc.context.stand_ins import may_illustrate
from truedoc.document.model import Document
from truedoc.evidence.lookup import Unknown
from truedoc.findings.grounds import Grounds
from truedoc.history.moves import departure
from truedoc.queries.project import Project
from truedoc.settings.hydra.apps import App
from truedoc.settings.hydra.folders import Primary
from truedoc.settings.hydra.model import Answer, Refused
from truedoc.settings.hydra.overrides import Line
from truedoc.settings.hydra.sources import why_open
from truedoc.settings.hydra.structured import store_of
from truedoc.snippets.data import data_snippets
from truedoc.syntax.data.tree import walk
from truedoc.vocabulary.by_file_kind import is_in_a_module_or_config, is_key_in_a_config

_IN_NO_CONFIG = "no config file has such a key"


class Run(NamedTuple):
    """A command, with what is needed to judge it."""

    project: Project
    document: Document
    invocation: Invocation
    others: Collection[tuple[str, ...]]
    """The keys that the page gives the same program, other than to add or remove them."""


def cause_of(run: Run) -> str:
    """What the overrides of one program share."""
    return f"overrides of `{run.invocation.target.name}`"


def weighed(run: Run, app: App, line: Line, primary: Primary, answer: Answer) -> Answer:
    """The answer with the doubts and witnesses that follow from the line and the program. It may become unknown."""
    if not isinstance(answer, Refused):
        return answer
    gap = line.gap or app.doubt or why_open(run.project, primary.search)
    if answer.fault in ("sweep", "unlisted", "config") and gap:
        return Unknown(gap)
    if answer.fault in ("choice", "config"):
        return answer._replace(grounds=_config_grounds(run, primary, answer))
    if answer.fault == "key" and (readers := _why_readers_key(run, answer)):
        return _with_readers_key(answer, readers)
    if answer.fault == "key" and answer.missing and gap:
        return answer._replace(grounds=_open_key_grounds(run, app, answer.missing.name, answer.grounds, gap))
    grounds = answer.grounds.doubted("namespace", gap or primary.guess).among(cause_of(run))
    if primary.guess and answer.missing and not is_key_in_a_config(run.project, answer.missing.name):
        grounds = grounds.witnessed("source", _IN_NO_CONFIG)
    if answer.fault == "sweep" and line.takes_more:
        grounds = grounds.doubted("context", "the script's caller may add `--multirun`")
    return answer._replace(grounds=grounds)


def _why_readers_key(run: Run, refused: Refused) -> str | None:
    """Why the reader may have added the key first: the page shows it in a config, or in the config of a group."""
    if refused.missing is None or run.document.page.kind == "script":
        return None
    roots = [root for snippet in data_snippets(run.project, run.document) for root in snippet.roots]
    shown = (".".join(map(str, path)) for path, _ in walk(roots) if refused.missing.name in path)
    is_shown = any(f".{refused.name}".endswith(f".{each}") for each in shown)
    return f"the page shows a config with `{refused.name}`, which may be the reader's own" if is_shown else None


def _with_readers_key(refused: Refused, reason: str) -> Refused:
    """The refusal with that doubt. A like key in the real config is a witness that the page's config is stale too."""
    moved = refused.meant and f"the config has `{refused.meant}`"
    return refused._replace(grounds=refused.grounds.doubted("namespace", reason).witnessed("source", moved))


def _open_key_grounds(run: Run, app: App, name: str, grounds: Grounds, gap: str) -> Grounds:
    """The grounds of a missing key where unseen configs may take part. The witness is that no config has the key."""
    store = store_of(run.project, app.location.path)
    is_known = is_in_a_module_or_config if store.configs or store.open_to or app.doubt else is_key_in_a_config
    if is_known(run.project, name):
        return grounds._replace(witnesses=()).doubted("namespace", gap)
    return grounds.doubted("namespace", gap).witnessed("source", _IN_NO_CONFIG)


def _config_grounds(run: Run, primary: Primary, answer: Refused) -> Grounds:
    """The grounds of a missing config. A script is run as it stands, but a page may have its reader write one first."""
    file = f"{answer.name.removesuffix('.yaml')}.yaml"
    is_named_twice = run.document.text.text.count(posixpath.basename(file)) > (1 if answer.name == file else 0)
    if run.document.page.kind == "script" and not primary.guess and not is_named_twice:
        return answer.grounds
    grounds = answer.grounds.doubted("namespace", primary.guess or "the reader may write a config of this name")
    for folder in primary.search.folders:
        gone = departure(run.project, posixpath.join(folder, answer.detail, file))
        grounds = grounds.witnessed("history", gone.story if gone else None)
    if not primary.guess and not is_named_twice and _is_offered_as_shipped(run, answer):
        grounds = grounds.among(cause_of(run))
    is_near = answer.meant is not None and not is_named_twice
    return grounds.witnessed("source", f"the group has `{answer.meant}`" if is_near else None)


def _is_offered_as_shipped(run: Run, answer: Refused) -> bool:
    """Whether a config seems to come with the project: its name is no stand-in, and the page writes none."""
    text, group = run.document.text.text, posixpath.basename(answer.detail)
    tells_how = any(each in text for each in ("@package", "defaults:", f"{group}/" if group else ".yaml"))
    return not tells_how and not may_illustrate(answer.name.replace(group, ""))


def weighed_strictly(run: Run, answer: Answer) -> Answer:
    """As `weighed`, for a program that loads its config by its own code and refuses unknown keys."""
    if not isinstance(answer, Refused):
        return answer
    if readers := _why_readers_key(run, answer):
        return _with_readers_key(answer, readers)
    grounds = answer.grounds.doubted("namespace", "the program loads its config by its own code")
    return answer._replace(grounds=grounds.among(cause_of(run)))
