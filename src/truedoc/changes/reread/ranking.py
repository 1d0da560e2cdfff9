"""Ranks passages by how surely they describe what a change altered. The weights were fitted to real commits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from truedoc.changes.reread.likeness import Likeness, Words
from truedoc.changes.reread.passages import Described, Prominence, command_key, definition_key, name_key
from truedoc.changes.reread.subjects import Alteration, Closeness, Subject
from truedoc.text import Location
from truedoc.text.spelling import is_compound

_MOST_PASSAGES = 5

_PROMINENCE: dict[Prominence, float] = {"title": 1.0, "prose": 0.5, "above": 0.35, "example": 0.25}
_CLOSENESS: dict[Closeness, float] = {"own": 1.0, "part": 0.7, "use": 0.4}
_PLAIN_WORD = 0.25
"""What a name such as `close` counts, where no reference says whose it is."""
_RARITY = 0.3
"""A name that `n` passages mention counts `n ** -_RARITY`."""
_FURTHER_NAMES = 0.5
"""Each further name in a passage counts this much of the one before."""
_WORDS_BESIDE_NAMES = 20.0
_WORDS_ALONE = 8.0
"""A passage scores `names * (1 + _WORDS_BESIDE_NAMES * shared) + _WORDS_ALONE * shared`.

`shared` is how alike its words are to those of the change, from 0 to 1.
"""
_FEWEST_RARE_WORDS = 3
"""A passage that names nothing altered must share this many with the change."""
_LOWEST_SCORE = 0.5
_LEAST_SHARE_OF_THE_BEST = 0.25
_LONGEST_JOINED = 60
"""Entries of one section are listed as that section, if it has at most this many lines."""


class Tie(NamedTuple):
    """A passage, with the alteration that concerns it most."""

    passage: Described
    alteration: Alteration
    is_named: bool
    """The passage names the alteration's subject. Otherwise they only share rare words."""


class _Mention(NamedTuple):
    strength: float
    edits: Sequence[Alteration]
    is_firm: bool
    """Its sentences or its title surely name what was altered. It is listed if there is room, whatever its score."""


def best_ties(
    altered: Sequence[Alteration],
    passages: Sequence[Described],
    words_in_edit: Callable[[Alteration], Words],
    words_in_passage: Callable[[Described], Words],
) -> list[Tie]:
    """The few passages most worth rereading, best first. None of them lies inside another."""
    words = [words_in_passage(each) for each in passages]
    likeness = Likeness(words)
    changed = frozenset().union(*set(map(words_in_edit, altered)))
    mentions = _mentions(altered, passages)
    scores = {}
    for index, own in enumerate(words):
        if index in mentions or likeness.count_rare(own & changed) >= _FEWEST_RARE_WORDS:
            names = sum(each.strength * _FURTHER_NAMES**rank for rank, each in enumerate(mentions.get(index, ())))
            shared = likeness.of(own, changed)
            scores[index] = names * (1 + _WORDS_BESIDE_NAMES * shared) + _WORDS_ALONE * shared
    lowest = max(_LOWEST_SCORE, max(scores.values(), default=0) * _LEAST_SHARE_OF_THE_BEST)
    firm = {index for index, named in mentions.items() if any(each.is_firm for each in named)}
    worthy = (index for index, score in scores.items() if score >= lowest or index in firm)
    ranked = sorted(worthy, key=lambda index: -scores[index])

    def tie(index: int, shown: Described) -> Tie:
        edits = mentions[index][0].edits if index in mentions else altered
        likest = max(edits, key=lambda edit: likeness.of(words[index], words_in_edit(edit)))
        return Tie(shown, likest, is_named=index in mentions)

    return [tie(index, shown) for index, shown in _spread(ranked, passages).items()]


def _spread(ranked: Sequence[int], passages: Sequence[Described]) -> dict[int, Described]:
    """The best few, each with the passage to show for it. Neighbours share a place, so that no list takes them all."""
    shown: dict[int, Described] = {}
    for index in ranked:
        passage = passages[index]
        section = _short_section(passage, passages)
        neighbour = next((each for each in shown if _holds(section.location, shown[each].location)), None)
        if neighbour is not None and section is not passage:
            shown[neighbour] = section
        elif any(passage.location.overlaps(each.location) for each in shown.values()):
            continue
        elif len(shown) < _MOST_PASSAGES:
            shown[index] = passage
        else:
            break
    return shown


def _short_section(entry: Described, passages: Sequence[Described]) -> Described:
    """The outermost short passage around this one, or else this one."""
    around = (each for each in passages if _holds(each.location, entry.location))
    short = (each for each in around if each.location.end_line - each.location.line < _LONGEST_JOINED)
    return min(short, key=lambda each: each.location, default=entry)


def _holds(outer: Location, inner: Location) -> bool:
    return outer.path == inner.path and outer.line <= inner.line and inner.end_line <= outer.end_line


def _mentions(altered: Sequence[Alteration], passages: Sequence[Described]) -> dict[int, list[_Mention]]:
    """For the index of each passage that names something altered: one mention for each name, the strongest first."""
    by_key: defaultdict[str, list[int]] = defaultdict(list)
    for index, passage in enumerate(passages):
        for key in passage.mentions:
            by_key[key].append(index)
    edits: defaultdict[tuple[Subject, Closeness], list[Alteration]] = defaultdict(list)
    for each in altered:
        edits[each.subject, each.closeness].append(each)
    strongest: defaultdict[int, dict[str, _Mention]] = defaultdict(dict)
    for (subject, closeness), alike in edits.items():
        name = name_key(subject.name)
        mentioning = {index for key in _keys(subject) for index in by_key.get(key, ())}
        for index in mentioning:
            prominence = max(_prominences(subject, closeness, passages[index]), default=0.0)
            strength = prominence * _CLOSENESS[closeness] * len(mentioning) ** -_RARITY
            if strength and (name not in strongest[index] or strength > strongest[index][name].strength):
                is_near = closeness == "own" or (closeness == "part" and subject.kind in ("function", "command"))
                is_firm = is_near and prominence >= _PROMINENCE["prose"]
                strongest[index][name] = _Mention(strength, alike, is_firm)
    return {index: sorted(named.values(), key=lambda each: -each.strength) for index, named in strongest.items()}


def _keys(subject: Subject) -> list[str]:
    if subject.kind == "command":
        return [command_key(subject.name)]
    return [name_key(subject.name), *([definition_key(subject.definition)] if subject.definition else [])]


def _prominences(subject: Subject, closeness: Closeness, passage: Described) -> Iterator[float]:
    """How much each way in which the passage names the subject counts."""
    is_distinctive = is_compound(subject.name) or subject.name.startswith(("--", "/"))
    for key in _keys(subject):
        if (prominence := passage.mentions.get(key)) is None:
            continue
        is_resolved = key != name_key(subject.name)
        is_in_passing = closeness == "use" and prominence in ("above", "example")
        if is_resolved or (is_distinctive and not is_in_passing):
            yield _PROMINENCE[prominence]
        elif not is_distinctive and closeness != "use" and _means_it(subject, passage, prominence):
            yield _PROMINENCE[prominence] * _PLAIN_WORD


def _means_it(subject: Subject, passage: Described, prominence: Prominence) -> bool:
    """Whether a plain word, which no reference resolves, can be taken for the subject."""
    if subject.owner:
        is_resolved = any(key.endswith(f".{subject.owner}") for key in passage.mentions)
        return is_resolved or name_key(subject.owner) in passage.mentions
    return prominence == "title" or (subject.kind != "setting" and prominence == "prose")
