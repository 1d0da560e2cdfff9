"""Judges the overrides of every command on a page, and says what each verdict takes on trust."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from truedoc.commands.grounds import why_script_may_be_another
from truedoc.commands.invocations import invocations
from truedoc.commands.pins import pins_of
from truedoc.commands.places import repository_names
from truedoc.commands.programs import Target
from truedoc.commands.steps import steps
from truedoc.document.model import Document
from truedoc.evidence.lookup import Unknown
from truedoc.queries.project import Project, query
from truedoc.settings.hydra import dotlists
from truedoc.settings.hydra.apps import App, app_at, start_of
from truedoc.settings.hydra.folders import Primary, primary_of
from truedoc.settings.hydra.grounds import Run, cause_of, weighed, weighed_strictly
from truedoc.settings.hydra.groups import absent_config
from truedoc.settings.hydra.judging import Judged, is_for_hydra_itself, judge, of_hydra_itself
from truedoc.settings.hydra.mandatory import unset_values
from truedoc.settings.hydra.model import Accepted, Answer, Refused, Verdict
from truedoc.settings.hydra.nodes import at
from truedoc.settings.hydra.overrides import Line, Override, override_in, read_line
from truedoc.settings.hydra.schemas import judge_by_schema, schema_of
from truedoc.settings.hydra.sources import load
from truedoc.settings.hydra.unspelled import unspelled
from truedoc.syntax.shell.model import Word
from truedoc.text import Location
from truedoc.text.regex import regex

_FEWEST_TELLING_OVERRIDES = 2
"""So many overrides of a line must hold, before they show that it is for this script and config."""
_MOST_OVERRIDES = 1000
"""On one line. Each is compared with the others."""
_TELLING_OPTION = regex(r"--config-name|-cn|--\w+\.\w")


@query
def verdicts(project: Project, document: Document) -> tuple[Verdict, ...]:
    """One for each override that a page gives to a program of the project that uses Hydra or OmegaConf."""
    if not any(_may_configure(word) for step in steps(project, document) for word in step.launch.arguments):
        return ()
    given: dict[Target, set[tuple[str, ...]]] = {}
    for each in invocations(project, document):
        overrides = filter(None, map(override_in, each.step.launch.arguments))
        given.setdefault(each.target, set()).update(override.path for override in overrides if not override.prefix)
    found: list[Verdict] = []
    for invocation in invocations(project, document):
        if any(map(_may_configure, invocation.step.launch.arguments)):
            found += _verdicts(Run(project, document, invocation, given[invocation.target]))
    return tuple(found)


def override_places(project: Project, document: Document) -> frozenset[Location]:
    """The words that have a verdict, so that no guess need be made about them."""
    return frozenset(each.word.text.location() for each in verdicts(project, document))


def _may_configure(word: Word) -> bool:
    return bool(_TELLING_OPTION.match(word.value)) or override_in(word) is not None


def _verdicts(run: Run) -> Iterator[Verdict]:
    project, invocation = run.project, run.invocation
    start = start_of(project, invocation.target)
    if start is None:
        return
    app = app_at(project, start.path, start.function)
    words = invocation.step.launch.arguments
    if len(words) > _MOST_OVERRIDES:
        too_many = Unknown(f"the line has more than {_MOST_OVERRIDES:,} words")
        yield from (Verdict(word, too_many, invocation.title()) for word in words if app and override_in(word))
        return
    answers = list(_of_hydra(run, app) if app else _of_omegaconf(run, start.path))
    held = sum(isinstance(answer, Accepted) for _, answer in answers)
    pinned = next((name for name, _ in pins_of(project, run.document) if name in repository_names(project)), None)
    for word, answer in answers:
        if isinstance(answer, Refused) and (override := override_in(word)) and override.only_shows_the_form:
            answer = Unknown("it stands for any override")
        elif isinstance(answer, Refused):
            grounds = answer.grounds.doubted("context", pinned and f"the page installs one version of `{pinned}`")
            if reason := why_script_may_be_another(run.document, invocation):
                grounds = grounds.doubted("referent", reason)
                if held >= _FEWEST_TELLING_OVERRIDES:
                    grounds = grounds.witnessed("peers", "the line's other overrides are this script's")
            answer = answer._replace(grounds=grounds)
        yield Verdict(word, answer, invocation.title(), cause_of(run))


def _of_hydra(run: Run, app: App) -> Iterator[tuple[Word, Answer]]:
    """The answer for each word of a line that starts a Hydra application and overrides or names a config."""
    project, step = run.project, run.invocation.step
    line = read_line(step.launch.arguments)
    if any(slip.command is step.command and slip.kind == "dangling-backslash" for slip in step.script.slips):
        line = line._replace(gap=line.gap or "the line breaks off")
    for word in line.unread:
        yield word, Unknown("its key holds a variable or a placeholder")
    primary = primary_of(project, app, line, step)
    if app.is_composed_by_hand and (line.options or isinstance(primary, Unknown)):
        yield from (
            (each.word, Unknown("the program works out by itself which config it composes")) for each in line.overrides
        )
        return
    if isinstance(primary, Primary) and (given := line.options.get("name")) and given.word.is_literal:
        if load(project, primary.search, given.text) is not None:
            yield given.word, Accepted()
        else:
            absent = absent_config(project, primary.search, "", given.text, given.location())
            yield given.word, weighed(run, app, line, primary, absent)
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
    after_options = {
        word for before, word in pairwise(step.launch.arguments) if before in line.strange and "=" not in before.value
    }
    for override in line.overrides:
        answer = judged.answers[override]
        if (app.is_composed_by_hand or override.word in after_options) and _is_foreign(override, answer):
            answer = Unknown("it may be for the program's own parser")
        yield override.word, weighed(run, app, line, primary, answer)
    if app.doubt is None:
        yield from _keys_as_options(line, judged)
    is_whole = not (line.gap or line.unread or line.takes_more or line.only_shows or app.doubt)
    if is_whole and run.document.page.kind == "script" and step.script.origin == "labelled":
        word = step.launch.word
        for unset in unset_values(project, run.document, app.location.path, judged.roots, word.text.location()):
            yield word, unset


def _is_foreign(override: Override, answer: Answer) -> bool:
    """Whether nothing in a key ties it to the config, as with the `TZ=UTC` of `--env TZ=UTC`."""
    if not isinstance(answer, Refused) or answer.fault != "key" or answer.missing is None:
        return False
    return answer.missing.name == override.path[0] and answer.missing.slip() is None


def _keys_as_options(line: Line, judged: Judged) -> Iterator[tuple[Word, Refused]]:
    """A refusal for each `--a.b` that is no option of Hydra's, while the config has the key `a.b`."""
    for word in line.strange:
        name = word.value.partition("=")[0]
        node = at(judged.roots[0], name.removeprefix("--").split(".")) if name.startswith("--") else None
        if node and word.is_literal:
            location = word.content.location(0, len(name))
            meant = name.removeprefix("--") if "=" in word.value else None
            yield word, Refused("dashes", location, name, meant=meant, where=node.location)


def _of_omegaconf(run: Run, program: str) -> Iterator[tuple[Word, Answer]]:
    """The answer for each override to a program that merges them itself. `program` is the path of its file."""
    project, step = run.project, run.invocation.step
    overrides = dotlists.dotlist_of(step.launch.arguments)
    if overrides and (schema := schema_of(project, program)):
        judged = judge_by_schema(project, program, schema, overrides)
        yield from ((each.word, weighed_strictly(run, answer)) for each, answer in zip(overrides, judged, strict=True))
        return
    merging = dotlists.merging_of(project, program) if overrides else None
    loaded = dotlists.loaded_by(project, step, program) if merging else None
    if merging is None or (merging == "perhaps" and not (loaded and loaded.is_named)):
        return
    answers: Iterator[Answer]
    if loaded is None:
        reason = f"the config file of `{run.invocation.title()}` isn't known"
        answers = (unspelled(project, each, run.others, None, reason) for each in overrides)
    elif merging == "strict" and loaded.is_whole:
        answers = (weighed_strictly(run, each) for each in dotlists.strictly(loaded, overrides))
    else:
        answers = dotlists.leniently(project, loaded, overrides, run.others)
    yield from zip((each.word for each in overrides), answers, strict=True)
