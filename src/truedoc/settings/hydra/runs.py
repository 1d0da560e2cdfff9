"""Judges the overrides of every command on a page, and says what each verdict takes on trust."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from truedoc.commands.grounds import why_script_may_be_another
from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.pins import pins_of
from truedoc.commands.places import repository_names
from truedoc.commands.steps import steps
from truedoc.document.model import Document
from truedoc.evidence.lookup import Unknown
from truedoc.findings.grounds import Grounds
from truedoc.history.moves import departure
from truedoc.queries.project import Project, query
from truedoc.settings.hydra import dotlists
from truedoc.settings.hydra.apps import App, app_at, start_of
from truedoc.settings.hydra.folders import Primary, primary_of
from truedoc.settings.hydra.groups import absent_config
from truedoc.settings.hydra.judging import Judged, is_for_hydra_itself, judge, of_hydra_itself
from truedoc.settings.hydra.mandatory import unset_values
from truedoc.settings.hydra.model import Accepted, Answer, Refused, Verdict
from truedoc.settings.hydra.nodes import at
from truedoc.settings.hydra.overrides import Line, Override, override_in, read_line
from truedoc.settings.hydra.sources import load, why_open
from truedoc.settings.hydra.structured import store_of
from truedoc.settings.hydra.unspelled import unspelled
from truedoc.snippets.data import data_snippets
from truedoc.syntax.data.tree import walk
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.regex import regex
from truedoc.vocabulary.by_file_kind import is_key_in_a_config, is_spelled

_FEWEST_TELLING_OVERRIDES = 2
"""So many overrides of a line must hold, before they show that it is for this script and config."""
_IN_NO_CONFIG = "no config file has such a key"
_TELLING_OPTION = regex(r"--config-name|-cn|--\w+\.\w")


class _Run(NamedTuple):
    """A command, with what is needed to judge it."""

    project: Project
    document: Document
    invocation: Invocation
    others: Sequence[Override]
    """All that the page gives the same program."""


@query
def verdicts(project: Project, document: Document) -> tuple[Verdict, ...]:
    """One for each override that a page gives to a program of the project that uses Hydra or OmegaConf."""
    if not any(_may_configure(word) for step in steps(project, document) for word in step.launch.arguments):
        return ()
    given: dict[object, list[Override]] = {}
    for each in invocations(project, document):
        given.setdefault(each.target, []).extend(filter(None, map(override_in, each.step.launch.arguments)))
    found: list[Verdict] = []
    for invocation in invocations(project, document):
        if any(map(_may_configure, invocation.step.launch.arguments)):
            found += _verdicts(_Run(project, document, invocation, given[invocation.target]))
    return tuple(found)


def override_places(project: Project, document: Document) -> frozenset[Location]:
    """The words that have a verdict, so that no guess need be made about them."""
    return frozenset(each.word.text.location() for each in verdicts(project, document))


def _may_configure(word: Word) -> bool:
    return bool(_TELLING_OPTION.match(word.value)) or override_in(word) is not None


def _verdicts(run: _Run) -> Iterator[Verdict]:
    project, invocation = run.project, run.invocation
    start = start_of(project, invocation.target)
    if start is None:
        return
    app = app_at(project, start.path, start.function)
    answers = list(_of_hydra(run, app) if app else _of_omegaconf(run, start.path))
    held = sum(isinstance(answer, Accepted) for _, answer in answers)
    pinned = next((name for name, _ in pins_of(project, run.document) if name in repository_names(project)), None)
    for word, answer in answers:
        if isinstance(answer, Refused):
            grounds = answer.grounds.doubted("context", pinned and f"the page installs one version of `{pinned}`")
            if reason := why_script_may_be_another(run.document, invocation):
                grounds = grounds.doubted("referent", reason)
                if held >= _FEWEST_TELLING_OVERRIDES:
                    grounds = grounds.witnessed("peers", "the line's other overrides are this script's")
            answer = answer._replace(grounds=grounds)
        yield Verdict(word, answer, invocation.title(), _cause(run))


def _cause(run: _Run) -> str:
    return f"overrides of `{run.invocation.target.name}`"


def _of_hydra(run: _Run, app: App) -> Iterator[tuple[Word, Answer]]:
    project, step = run.project, run.invocation.step
    line = read_line(step.launch.arguments)
    if any(slip.command is step.command and slip.kind == "dangling-backslash" for slip in step.script.slips):
        line = line._replace(gap=line.gap or "the line breaks off")
    for word in line.unread:
        yield word, Unknown("its key holds a variable or a placeholder")
    primary = primary_of(project, app, line, step)
    if isinstance(primary, Primary) and (given := line.options.get("name")) and given.word.is_literal:
        if load(project, primary.search, given.text) is not None:
            yield given.word, Accepted()
        else:
            absent = absent_config(project, primary.search, "", given.text, given.location())
            yield given.word, _weighed(run, app, line, primary, absent)
    judged = primary if isinstance(primary, Unknown) else judge(project, primary.search, primary.names, line)
    if isinstance(judged, Unknown):
        reason = f"the config of `{run.invocation.title()}` can't be composed: {judged.reason}"
        for each in line.overrides:
            is_own = not is_for_hydra_itself(each)
            yield each.word, unspelled(project, each, run.others, None, reason) if is_own else of_hydra_itself(each)
        return
    assert isinstance(primary, Primary)
    if line.takes_more and judged.awaits_a_choice:
        line = line._replace(gap=line.gap or "the script's caller may choose a config")
    for override in line.overrides:
        yield override.word, _weighed(run, app, line, primary, judged.answers[override])
    if app.doubt is None:
        yield from _keys_as_options(line, judged)
    is_whole = not (line.gap or line.unread or line.takes_more or line.only_shows or app.doubt)
    if is_whole and run.document.page.kind == "script" and step.script.origin == "labelled":
        word = step.launch.word
        for each in unset_values(project, run.document, app.location.path, judged.roots, word.text.location()):
            yield word, each


def _keys_as_options(line: Line, judged: Judged) -> Iterator[tuple[Word, Refused]]:
    for word in line.strange:
        name = word.value.partition("=")[0]
        node = at(judged.roots[0], name.removeprefix("--").split(".")) if name.startswith("--") else None
        if node and word.is_literal:
            location = word.content.location(0, len(name))
            yield (
                word,
                Refused("dashes", location, name, meant=name[2:] if "=" in word.value else None, where=node.location),
            )


def _weighed(run: _Run, app: App, line: Line, primary: Primary, answer: Answer) -> Answer:
    """The answer, with what the line or the program leaves open."""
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
    grounds = answer.grounds.doubted("namespace", gap or primary.guess).among(_cause(run))
    if primary.guess and answer.missing and not is_key_in_a_config(run.project, answer.missing.name):
        grounds = grounds.witnessed("source", _IN_NO_CONFIG)
    if answer.fault == "sweep" and line.takes_more:
        grounds = grounds.doubted("context", "the script's caller may add `--multirun`")
    return answer._replace(grounds=grounds)


def _why_readers_key(run: _Run, refused: Refused) -> str | None:
    """Why the page may have its reader add the key first: it shows it in a config, or in that of a group."""
    if refused.missing is None or run.document.page.kind == "script":
        return None
    roots = [root for snippet in data_snippets(run.project, run.document) for root in snippet.roots]
    shown = (".".join(map(str, path)) for path, _ in walk(roots) if refused.missing.name in path)
    is_shown = any(f".{refused.name}".endswith(f".{each}") for each in shown)
    return f"the page shows a config with `{refused.name}`, which may be the reader's own" if is_shown else None


def _with_readers_key(refused: Refused, reason: str) -> Refused:
    """The page's config may be as stale as its command, if the real one has the key elsewhere."""
    moved = refused.meant and f"the config has `{refused.meant}`"
    return refused._replace(grounds=refused.grounds.doubted("namespace", reason).witnessed("source", moved))


def _open_key_grounds(run: _Run, app: App, name: str, grounds: Grounds, gap: str) -> Grounds:
    """Where other configs may take part, what counts is that none of them could have the key."""
    store = store_of(run.project, app.location.path)
    is_known = is_spelled if store.configs or store.open_to or app.doubt else is_key_in_a_config
    if is_known(run.project, name):
        return grounds._replace(witnesses=()).doubted("namespace", gap)
    return grounds.doubted("namespace", gap).witnessed("source", _IN_NO_CONFIG)


def _config_grounds(run: _Run, primary: Primary, answer: Refused) -> Grounds:
    """A script is run as it stands, but a page may have its reader write a config first."""
    file = f"{answer.name.removesuffix('.yaml')}.yaml"
    is_named_twice = run.document.text.text.count(posixpath.basename(file)) > (1 if answer.name == file else 0)
    if run.document.page.kind == "script" and not primary.guess and not is_named_twice:
        return answer.grounds
    grounds = answer.grounds.doubted("namespace", primary.guess or "the reader may write a config of this name")
    for folder in primary.search.folders:
        gone = departure(run.project, posixpath.join(folder, answer.detail, file))
        grounds = grounds.witnessed("history", gone.story if gone else None)
    is_near = answer.meant is not None and not is_named_twice
    return grounds.witnessed("source", f"the group has `{answer.meant}`" if is_near else None)


def _of_omegaconf(run: _Run, program: str) -> Iterator[tuple[Word, Answer]]:
    project, step = run.project, run.invocation.step
    overrides = dotlists.dotlist_of(step.launch.arguments)
    merging = dotlists.merging_of(project, program) if overrides else None
    loaded = dotlists.loaded_by(project, step, program) if merging else None
    if merging is None or (merging == "perhaps" and not (loaded and loaded.is_named)):
        return
    answers: Iterator[Answer]
    if loaded is None:
        reason = f"the config file of `{run.invocation.title()}` isn't known"
        answers = (unspelled(project, each, run.others, None, reason) for each in overrides)
    elif merging == "strict" and loaded.is_whole:
        answers = (_weighed_strictly(run, each) for each in dotlists.strictly(loaded, overrides))
    else:
        answers = dotlists.leniently(project, loaded, overrides, run.others)
    yield from zip((each.word for each in overrides), answers, strict=True)


def _weighed_strictly(run: _Run, answer: Answer) -> Answer:
    if not isinstance(answer, Refused):
        return answer
    if readers := _why_readers_key(run, answer):
        return _with_readers_key(answer, readers)
    grounds = answer.grounds.doubted("namespace", "the program loads its config by its own code")
    return answer._replace(grounds=grounds.among(_cause(run)))
