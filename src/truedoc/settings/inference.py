"""Works out, from the overlap of keys, which shapes a mapping is an instance of."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from posixpath import dirname
from typing import NamedTuple

from truedoc.queries.project import Project
from truedoc.settings.model import Shape
from truedoc.settings.shapes import joined, key_in, shape_by_id, shapes_with
from truedoc.settings.written import Setting
from truedoc.text.spelling import is_typo, words_of

_MOST_CANDIDATES = 12
_LEAST_SHARE = 0.6
_LEAST_WEIGHT = 3
_FAIR_PART = 3
"""A candidate must itself declare one in so many of the keys."""
_MOST_RIVALS = 3
"""Where more shapes than this have one key each, the keys are too common to tell."""
_MOST_MISSES_COMPARED = 20
_DEEPEST_FIT = 2
_LEAST_OWN_KEYS = 2
"""Where models share a mapping, the first two must each account for so many of its keys."""
_LEAST_JOINT_SHARE = 0.8


class _Fit(NamedTuple):
    hits: int
    weight: int
    """Two for each compound key that fits, at any depth, and one for each plain word or near miss."""


def infer_shapes(project: Project, settings: Sequence[Setting], holder: str) -> tuple[Shape, ...]:
    """The shapes that fit best, if they fit most of the keys and those keys are distinctive enough."""
    names = dict.fromkeys(setting.name.partition(".")[0] for setting in settings)
    votes = Counter(shape_id for name in names for shape_id in shapes_with(project, name))
    # A class is parsed only when it has a fair part of the keys itself; it may inherit the rest.
    likely = [shape_id for shape_id, count in votes.most_common(_MOST_CANDIDATES) if count * _FAIR_PART >= len(names)]
    are_keys_common = max(votes.values(), default=0) == 1 and len(likely) > _MOST_RIVALS
    if are_keys_common and not any(each.children for each in settings):
        return ()
    fitting: dict[_Fit, list[Shape]] = {}
    for shape in held_shapes(project, likely):
        fit = _fit(project, settings, shape)
        misses = [name for name in names if not key_in(shape, name)]
        near = sum(any(is_typo(name, key) for key in shape.keys) for name in misses[:_MOST_MISSES_COMPARED])
        name_bonus = 1 if is_named_after(shape, holder) else 0
        fit = fit._replace(weight=fit.weight + near + name_bonus)
        if fit.hits + near >= _LEAST_SHARE * len(names) and fit.weight >= _LEAST_WEIGHT:
            fitting.setdefault(fit, []).append(shape)
    best = tuple(fitting[max(fitting)]) if fitting else ()
    if not best or (best[0].kind == "model" and max(fitting).hits < len(names)):
        return _several_models(project, list(names), votes) or best
    return best


def _several_models(project: Project, names: list[str], votes: Counter[str]) -> tuple[Shape, ...]:
    """Models of one folder that share out a flat mapping between them, as one shape."""
    ids = [each for each, count in votes.most_common(_MOST_CANDIDATES) if count >= _LEAST_OWN_KEYS and ".py:" in each]
    if len(ids) < 2 or sum(bool(shapes_with(project, name)) for name in names) < _LEAST_JOINT_SHARE * len(names):
        return ()
    models = [shape for shape in held_shapes(project, ids) if shape.is_config]
    chosen: list[Shape] = []
    left = set(names)
    while models:
        taken = [{name for name in left if key_in(model, name)} for model in models]
        most = max(taken, key=len)
        if not most or not (len(most) >= _LEAST_OWN_KEYS or len(chosen) > 1):
            break
        chosen.append(models[taken.index(most)])
        left -= most
        models = [each for each in models if _are_partners(each, chosen[-1])]
    if len(chosen) < 2 or len(names) - len(left) < _LEAST_JOINT_SHARE * len(names):
        return ()
    return (joined(sorted(chosen, key=lambda model: model.id)),)


def _are_partners(one: Shape, other: Shape) -> bool:
    """Whether two models lie side by side, and neither holds the other or is a variant of it."""
    held = {each for shape in (one, other) for key in shape.keys.values() for each in key.holds}
    if held & {one.id, other.id} or dirname(one.location.path) != dirname(other.location.path):
        return False
    return 2 * len(one.keys.keys() & other.keys.keys()) < min(len(one.keys), len(other.keys))


def held_shapes(project: Project, ids: Iterable[str]) -> tuple[Shape, ...]:
    """The shapes of these ids, each once. An id that names none is left out."""
    return tuple(filter(None, (shape_by_id(project, each) for each in dict.fromkeys(ids))))


def _fit(project: Project, settings: Sequence[Setting], shape: Shape, depth: int = 0) -> _Fit:
    hits = weight = 0
    for name, setting in {setting.name.partition(".")[0]: setting for setting in settings}.items():
        if key := key_in(shape, name):
            hits += 1
            weight += min(2, len(words_of(name)))
            inner = held_shapes(project, key.holds) if setting.children and depth < _DEEPEST_FIT else ()
            weight += max((_fit(project, setting.children[0], each, depth + 1).weight for each in inner), default=0)
    return _Fit(hits, weight)


def is_named_after(shape: Shape, holder: str) -> bool:
    """Whether the shape's name has the words of a key or variable, as `TillConfig` has those of `till_options`."""
    words = set(words_of(holder)) - {"config", "settings", "options", "params"}
    return bool(words) and words <= set(words_of(shape.name))
