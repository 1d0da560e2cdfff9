"""The outcomes of the keys that no schema or model accounts for, and of settings that a role names."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.coverage import Cure, Gap
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.settings.in_source import is_spelled, read_at
from truedoc.settings.mappings import WrittenMapping, keep_outlines, written_mappings
from truedoc.settings.roles import named_setting, role_of
from truedoc.settings.shapes import stated_shapes
from truedoc.settings.unspelled import Unspelled, may_be_passed_on, unspelled_key
from truedoc.settings.uses import Use
from truedoc.settings.written import KEY_NAME, MOST_KEYS, Setting
from truedoc.text import Location
from truedoc.text.spelling import is_compound
from truedoc.text.suggest import did_you_mean, weigh

_MOST_WEIGHED = 200
"""Of a document's keys that the source spells nowhere. Each is compared with all the keys around it."""

Outcomes = dict[Location, Outcome | None]


def by_spelling(project: Project, document: Document, uses: dict[Location, Use], modelled: Outcomes) -> Outcomes:
    """The outcomes of keys by whether the source spells them. They add to the `modelled` ones, or take their place."""
    keep_outlines(project, document)
    outcomes: Outcomes = {}
    weighed = 0
    for written in written_mappings(project, document):
        is_free_form = any(_is_declared(uses.get(each.text.location())) for each in written.parents)
        for setting in written.settings:
            location = setting.text.location()
            use, known = uses.get(location), modelled.get(location)
            if setting.is_cut:
                outcomes[location] = Unverified(location, f"only {MOST_KEYS:,} keys of a block are read")
                continue
            if not KEY_NAME.fullmatch(setting.name) or _is_settled(use):
                continue
            weighed += not is_spelled(project, setting.name)
            if written.group.form in ("command", "overrides") and _is_judged_override(project, document, location):
                continue
            if use is None and is_free_form:
                outcomes[location] = Unverified(location, "it stands in a mapping that takes any keys")
            elif weighed > _MOST_WEIGHED:
                is_ours = written.group.owner is not None
                outcomes[location] = known or (Unverified(location, "the page has too many keys") if is_ours else None)
            elif isinstance(known, Problem) and use and _may_survive(project, document, written, use):
                outcomes[location] = _with_slips_only(known)
            else:
                outcomes[location] = _weightier(known, _outcome(project, document, written, setting))
    return outcomes


def _is_judged_override(project: Project, document: Document, key: Location) -> bool:
    """Whether the key is part of a word that `rejected-override` has a verdict on."""
    from truedoc.settings.hydra.runs import override_places

    words = override_places(project, document)
    return any(word.overlaps(key) for word in words)


def _may_survive(project: Project, document: Document, written: WrittenMapping, use: Use) -> bool:
    """Whether a key that the model lacks may reach another reader."""
    is_kept = any(shape.keeps_others for shape in use.shapes)
    # A whole section more is how the reader adds a kind of their own.
    return is_kept and (bool(use.setting.children) or may_be_passed_on(project, document, written, use.setting.name))


def _with_slips_only(problem: Problem) -> Problem:
    """The problem without the witnesses that rest on the keys around it."""
    witnesses = tuple(each for each in problem.grounds.witnesses if each.kind in ("slip", "history"))
    return problem._replace(grounds=problem.grounds._replace(witnesses=witnesses).among(None))


def _is_settled(use: Use | None) -> bool:
    """Whether a schema or model has the last word on a key: it declares it, is named for the page, or takes any."""
    if use is None:
        return False
    takes_any = any(shape.values or (shape.others == "welcome" and shape.kind == "model") for shape in use.shapes)
    return bool(use.keys) or use.is_stated or takes_any


def _is_declared(use: Use | None) -> bool:
    return use is not None and any(shape.kind != "reads" for shape in use.shapes)


def _weightier(modelled: Outcome | None, spelled: Outcome | None) -> Outcome | None:
    """The outcome of a key that both a model and the source's words were asked about."""
    if not isinstance(spelled, Problem):
        return modelled or spelled
    if not isinstance(modelled, Problem):
        return spelled
    grounds = modelled.grounds
    is_witnessed = len({each.kind for each in grounds.witnesses}) >= len({each.question for each in grounds.doubts})
    if is_witnessed or grounds.doubt_about("context") or not spelled.grounds.witnesses:
        return modelled
    return modelled._replace(grounds=spelled.grounds)


def _outcome(project: Project, document: Document, written: WrittenMapping, setting: Setting) -> Outcome | None:
    """The outcome of one key by the source's words. None where nothing suggests that the key is the project's."""
    name, location = setting.name, setting.text.location()
    if is_spelled(project, name):
        if written.group.owner is None:
            return None
        if is_compound(name) and read_at(project, name):
            return Verified.at(location)
        reason = "the source has the word, but nothing declares the keys of this section"
        return Unverified(location, reason, _without_schema(project, document, written, reason))
    match unspelled_key(project, document, written, setting):
        case Unspelled(missing, grounds):
            return key_problem(location, ".".join(each.name for each in (*written.parents, setting)), missing, grounds)
        case Unknown(reason):
            return Unverified(location, reason, _without_schema(project, document, written, reason))
    return None


def unjudged_keys(project: Project, document: Document, outcomes: Outcomes) -> Iterator[Unverified]:
    """The keys in blocks of data that nothing ties to the project but that its source spells them."""
    reason = "no known schema or model has the keys of this block"
    mappings = [written for written in written_mappings(project, document) if written.group.is_data_block]
    if not mappings:
        return
    gap = _without_schema(project, document, mappings[0], reason)
    names = {each.name for written in mappings for each in written.settings if not each.is_cut}
    known = {name for name in sorted(names) if is_spelled(project, name)}
    for written in mappings:
        spelled = [each for each in written.settings if each.name in known]
        # Any source has some plain words by chance, but hardly all those of a mapping.
        is_whole = len(spelled) == len(written.settings) and len(spelled) + len(written.parents) > 1
        for setting in spelled:
            location = setting.text.location()
            if not outcomes.get(location) and (is_whole or is_compound(setting.name)):
                yield Unverified(location, reason, gap, is_fallback=True)


def _without_schema(project: Project, document: Document, written: WrittenMapping, reason: str) -> Gap | None:
    """The gap of keys that `config-schemas` could declare: they stand in a block, and the page has no schema yet."""
    if not written.group.is_data_block or stated_shapes(project, document.path):
        return None
    return Gap(reason, Cure("setting", "name their JSON Schema or model in the setting `config-schemas`"))


def role_outcomes(project: Project, document: Document) -> Iterator[Outcome]:
    for reference in document.references:
        if (role := role_of(reference)) is None:
            continue
        location, cause = reference.target.location(), f"`:{role}:` roles"
        match named_setting(project, document, role, reference.target.text):
            case Found():
                yield Verified.at(location, cause)
            case Unknown(reason):
                yield Unverified(location, reason)
            case Missing(_, name, candidates) as missing:
                grounds = missing.grounds().doubted("referent", "the role may name a setting of a dependency")
                akin = f"it resembles `{candidates[0]}`, and the source spells it nowhere" if candidates else None
                yield key_problem(location, name, missing, grounds.witnessed("source", akin).among(cause))


def key_problem(location: Location, subject: str, missing: Missing, grounds: Grounds) -> Problem:
    """The problem of a missing key, whose first candidate may be suggested."""
    near = next(iter(missing.candidates), None)
    meant = weigh(missing.name, near)
    beside = f"`{near}` is here" if near else "a key beside it is here"
    return Problem(
        location,
        missing.evidence,
        subject=subject,
        help=did_you_mean(meant),
        related=(Related(missing.where, beside),) if missing.where else (),
        fix=Fix.suggested(location, meant),
        grounds=grounds,
    )
