"""Weighs the evidence that a key which no shape declares is one that the project doesn't read."""

from __future__ import annotations

from truedoc.context.lexicon.names import IMPORTING_KEYS
from truedoc.evidence.lookup import Missing, Namespace, Unknown
from truedoc.queries.project import Project
from truedoc.settings.inference import held_shapes
from truedoc.settings.model import Key
from truedoc.settings.other_readers import template_with
from truedoc.settings.passing import is_imported
from truedoc.settings.schemas import schema_shapes
from truedoc.settings.shapes import key_in, keys_read, shapes_with
from truedoc.settings.uses import Use
from truedoc.settings.written import MOST_SIBLINGS, is_reused
from truedoc.text.spelling import differs_in_number, is_compound, is_typo, words_of
from truedoc.text.suggest import Likeness, nearest
from truedoc.vocabulary.lookups import (
    names_ending,
    names_with_other_word,
    near_names,
    occurs,
    occurs_in_core,
    quoted_at,
)

_LEAST_KNOWN_SIBLINGS = 3
_LEAST_FOR_OTHER_WORD = 6
_MOST_SHAPES = 60
"""Of those that declare one name. Each may have to be parsed."""
_SHORTEST_KEY = 6
_LEAST_SHARE_KNOWN = 0.6
"""A mapping of which the source has fewer of the other keys is another program's."""
_FEWEST_REWORDED_WORDS = 3
_MOST_WITH_OTHER_WORD = 3
_MOST_DECLARERS = 4
_MOST_UNDECLARED = 2


def missing_key(project: Project, use: Use) -> Missing | Unknown | None:
    """Whether the project ignores or rejects an undeclared key.

    None where nothing suggests that it is the project's.
    """
    answer = _look_up(project, use)
    if not isinstance(answer, Missing) or use.is_stated:
        return answer
    if _is_for_another_kind(use) and occurs_in_core(project, answer.name):
        return Unknown(f"its mapping is for `{use.kind}`, and the source spells the key")
    if form := _other_form(project, use, answer):
        return Unknown(f"the source has `{form}`, which may be this key in another form")
    is_closed = any(shape.kind in ("model", "schema") for shape in use.shapes)
    if not is_closed and (template := template_with(project, answer.name)):
        return Unknown(f"the template `{template}` reads it")
    if not answer.slip() and is_reused(use.setting):
        return Unknown("the page's own settings refer to it, so it may be there only for them")
    return answer


def _is_for_another_kind(use: Use) -> bool:
    """Whether the mapping says what it is for, and its shapes may be those of something else.

    The keys that code reads from a mapping of some name are those of all kinds together, and of none in full.
    """
    if not use.kind:
        return False
    declared = [shape.name for shape in use.shapes if shape.kind != "reads"]
    is_class = use.kind[0].isupper()
    return not declared or (is_class and use.kind not in declared)


def _other_form(project: Project, use: Use, missing: Missing) -> str | None:
    """The key as the source spells it in another case, with other joints, or as a variable with a prefix.

    None where the mapping's own shape has such a spelling. The page then simply has that key wrong.
    """
    name, words = missing.name, words_of(missing.name)
    own = [*missing.candidates, *(key for shape in use.shapes for key in shape.keys)]
    if not words or any(words_of(each.rpartition(".")[2]) == words for each in own):
        return None
    snake, joined = "_".join(words), "".join(word.capitalize() for word in words)
    forms = (snake, "-".join(words), snake.upper(), joined[0].lower() + joined[1:])
    spelled = [each for each in forms if each != name and occurs_in_core(project, each)]
    variables = [each for each in names_ending(project, f"_{snake.upper()}") if each.isupper()]
    return next(iter([*spelled, *variables]), None)


def _look_up(project: Project, use: Use) -> Missing | Unknown | None:
    declared = [shape for shape in use.shapes if shape.kind != "reads"]
    if any(shape.values for shape in declared):
        return None
    if declared and use.group.origin != "mention":
        return _against_declarations(project, use)
    if use.shapes and (answer := _near_miss_in_holder(project, use)):
        return answer
    if use.group.origin == "mention":
        return _in_mention(project, use) if len(use.path) > 1 else None
    return _against_strings(project, use) if use.group.origin == "example" or use.group.is_called_settings else None


def unused_keys(use: Use) -> dict[str, Key]:
    """The declared keys that the mapping doesn't already have."""
    present = {each.name.replace("-", "_") for each in use.siblings}
    keys = {
        name: key for shape in use.shapes for name, key in shape.keys.items() if name.replace("-", "_") not in present
    }
    is_kebab = any("-" in each.name for each in use.siblings) and use.shapes[0].kind == "model"
    return {name.replace("_", "-") if is_kebab else name: key for name, key in keys.items()}


def _typo_of(use: Use) -> str | None:
    name = use.setting.name
    return next((key for key in unused_keys(use) if is_typo(name, key) or words_of(name) == words_of(key)), None)


def _absence(use: Use, meant: str | None) -> Missing:
    """The miss of a key in its first shape, with `meant` as the one candidate."""
    shape, key = use.shapes[0], unused_keys(use).get(meant or "")
    holder = use.path[-2] if len(use.path) > 1 and shape.kind == "schema" else shape.name
    if shape.kind == "reads":
        evidence = f"nothing reads the key `{use.setting.name}` of `{holder}`"
    else:
        evidence = f"`{holder}` has no key `{use.setting.name}`"
    is_open = any(each.others == "welcome" for each in use.shapes)
    keys = Namespace(
        open_to=f"`{holder}` may take other keys too" if is_open else None,
        where=key.location if key else shape.location,
    )
    return keys.lacks(use.setting.name, evidence, (meant,) if meant else ())


def _against_declarations(project: Project, use: Use) -> Missing | Unknown:
    """The verdict on a key that the schema or model of its mapping lacks."""
    name, shapes = use.setting.name, use.shapes
    typo = _typo_of(use)
    is_read = _is_read_elsewhere(project, use)
    is_respelled_entry = typo and use.is_entry and not use.is_stated and words_of(name) == words_of(typo)
    if is_respelled_entry and occurs_in_core(project, name):
        return Unknown(f"the source has `{name}` too, so the entry may describe a parameter")
    if typo and not is_read:
        return _absence(use, typo)
    if any(shape.others == "welcome" for shape in shapes):
        return Unknown(f"`{shapes[0].name}` takes other keys as well")
    meant = typo or nearest(name, unused_keys(use), cutoff=Likeness.FAIR) or _proper_place(project, use)
    # A schema that doesn't forbid other keys may describe only the few that it cares about.
    if not meant and any(shape.kind == "schema" and shape.others == "ignored" for shape in shapes):
        return Unknown(f"`{shapes[0].name}` doesn't forbid other keys")
    if not use.is_stated and (reason := _why_shape_is_unsure(project, use, typo=typo, meant=meant, is_read=is_read)):
        return Unknown(reason)
    return _absence(use, meant)


def _why_shape_is_unsure(
    project: Project, use: Use, *, typo: str | None, meant: str | None, is_read: bool
) -> str | None:
    """Why a shape that was only inferred may not have the last word on the key."""
    name, shapes = use.setting.name, use.shapes
    if variant := _variant_with(project, use):
        return f"`{variant}` has it, and may stand in for `{shapes[0].name}`"
    if not typo and any(each.name in IMPORTING_KEYS for each in use.siblings):
        return "the mapping names a class, which takes the other keys"
    undeclared = len(use.siblings) - len(_declared_siblings(use))
    if not typo and use.group.origin == "example" and undeclared > max(_MOST_UNDECLARED, len(use.siblings) / 2):
        return f"`{shapes[0].name}` lacks most keys of the mapping, which may be another program's"
    if not meant and _repeats_its_mapping(use):
        return f"it holds keys of `{shapes[0].name}` itself, so it may be a section that the reader names"
    if not all(shape.is_config for shape in shapes) or not (meant or _is_distinctive(project, use)):
        return f"`{shapes[0].name}` may not be what this is an instance of"
    is_loose = (
        use.group.origin == "example" and len(use.path) == 1 and not (use.group.holder or use.group.is_called_settings)
    )
    if is_loose and not meant and len(_declared_siblings(use)) < _LEAST_FOR_OTHER_WORD:
        return f"only a few keys tie the block to `{shapes[0].name}`, and a program of the same trade has those too"
    # A reference may list more than keys, so there the word must be unknown altogether.
    is_any_word = not is_compound(name) and not use.group.is_called_settings
    if is_read or (use.is_entry and (occurs(project, name) or is_any_word)):
        return f"`{shapes[0].name}` lacks it, but other code may read it"
    return None


def _repeats_its_mapping(use: Use) -> bool:
    """Whether all keys under this one belong to the mapping around it, as where one till overrides those of all."""
    inner = [each.name.partition(".")[0] for children in use.setting.children for each in children]
    return bool(inner) and all(any(key_in(shape, name) for shape in use.shapes) for name in inner)


def _variant_with(project: Project, use: Use) -> str | None:
    """A model that has the key and all those of the use's own, as a subclass does."""
    own = [shape.keys.keys() for shape in use.shapes if shape.kind == "model"]
    others = held_shapes(project, shapes_with(project, use.setting.name)[:_MOST_SHAPES]) if own else ()
    return next((other.name for other in others if any(keys <= other.keys.keys() for keys in own)), None)


def _declared_siblings(use: Use) -> list[str]:
    return [each.name for each in use.siblings if any(key_in(shape, each.name) for shape in use.shapes)]


def _is_distinctive(project: Project, use: Use) -> bool:
    """Whether more ties the mapping to its shape than plain words such as `host` and `port`, which any program has."""
    known = _declared_siblings(use)
    if len(known) >= _LEAST_FOR_OTHER_WORD or any(is_compound(name) for name in known):
        return True
    holder = use.path[-2] if len(use.path) > 1 else use.group.holder
    if not holder:
        return use.is_entry
    parents = held_shapes(project, shapes_with(project, holder)[:_MOST_SHAPES])
    is_held = any(key.holds for parent in parents if (key := key_in(parent, holder)))
    return is_held or any(set(words_of(holder)) <= set(words_of(shape.name)) for shape in use.shapes)


def _is_read_elsewhere(project: Project, use: Use) -> bool:
    """Whether anything but the use's own schema, or its model and those inside that, has the key."""
    name = use.setting.name
    if not occurs_in_core(project, name) and not occurs_in_core(project, name.replace("-", "_")):
        return False
    schemas = schema_shapes(project)
    own = {each for shape in use.shapes for key in shape.keys.values() for each in key.holds}
    files = {shape.location.path for shape in use.shapes}
    others = [each for each in shapes_with(project, name) if each not in own and each.partition(":")[0] not in files]
    if any(each not in schemas or schemas[each].location.path not in files for each in others):
        return True
    return any(place.path not in schemas for place in quoted_at(project, name))


def _proper_place(project: Project, use: Use) -> str | None:
    """The key's path, where it belongs one level further in."""
    for key in (key for shape in use.shapes for key in shape.keys.values()):
        if any(key_in(inner, use.setting.name) for inner in held_shapes(project, key.holds)):
            return f"{key.name}.{use.setting.name}"
    return None


def _near_miss_in_holder(project: Project, use: Use) -> Missing | None:
    """A slip for a key that the code reads from a mapping of this very name."""
    shape, typo = use.shapes[0], _typo_of(use)
    if not typo or (shape.kind == "reads" and not is_compound(shape.name)):
        return None
    if shape.kind != "reads" and occurs(project, use.setting.name):
        # It may be a property, a method, or the field of an object that is written out under another name.
        return None
    source = project.source(shape.keys[typo].location.path) if typo in shape.keys else None
    is_read_too = source and any(f"{quote}{use.setting.name}{quote}" in source.text for quote in "\"'")
    return None if is_read_too and shape.kind == "reads" else _absence(use, typo)


def _in_mention(project: Project, use: Use) -> Missing | None:
    """The miss of the last part of a dotted key in running text, which may as well be a Python name."""
    name = use.setting.name
    if occurs(project, name) or not is_compound(name):
        return None
    if use.shapes and all(shape.others == "rejected" for shape in use.shapes) and is_compound(use.path[0]):
        return _absence(use, nearest(name, unused_keys(use), cutoff=Likeness.FAIR))
    absence = _near_string(project, use, near_names(project, name).typos) if quoted_at(project, use.path[-2]) else None
    # Under the name of an imported package, a dotted name is likelier Python's.
    return None if absence and not use.shapes and is_imported(project, use.path[0]) else absence


def _against_strings(project: Project, use: Use) -> Missing | Unknown | None:
    """The verdict on a key that has no shape. It is missing if the source lacks it, and has a near one as a string."""
    name = use.setting.name
    if occurs(project, name) or occurs(project, name.replace("-", "_")) or len(name) < _SHORTEST_KEY:
        return None
    others = [each.name for each in use.siblings[:MOST_SIBLINGS] if each.name != name] + list(use.path[:-1])
    known = [each for each in others if occurs_in_core(project, each)]
    if len(known) < _LEAST_SHARE_KNOWN * len(others):
        return None
    near = near_names(project, name)
    has_several_words = is_compound(name)
    slips = [
        each for each in near.typos if (has_several_words or known) and (known or not differs_in_number(name, each))
    ]
    is_ours = sum(is_compound(each) for each in known) >= _LEAST_KNOWN_SIBLINGS
    if is_ours:
        slips += [
            each for each in near.reworded if len(words_of(each)) >= _FEWEST_REWORDED_WORDS and keys_read(project, each)
        ]
    if is_ours and len(known) == len(others) >= _LEAST_FOR_OTHER_WORD:
        slips += names_with_other_word(project, name)[:_MOST_WITH_OTHER_WORD]
    absence = _near_string(project, use, tuple(slips))
    return absence or (Unknown("the source lacks it, but may pass it on") if is_ours else None)


def _near_string(project: Project, use: Use, candidates: tuple[str, ...]) -> Missing | None:
    """The miss of a key, if the source declares or quotes one of the candidates and the mapping lacks that one."""
    name, present = use.setting.name, {each.name for each in use.siblings}
    for candidate in candidates:
        if candidate not in present:
            shapes = held_shapes(project, shapes_with(project, candidate)[:_MOST_DECLARERS])
            declared = [
                shape.keys[candidate].location for shape in shapes if shape.is_config and candidate in shape.keys
            ]
            if places := declared or quoted_at(project, candidate):
                strings = Namespace(open_to="another program may read it", where=places[0])
                return strings.lacks(name, f"nothing in the source reads the key `{name}`", (candidate,))
    return None
