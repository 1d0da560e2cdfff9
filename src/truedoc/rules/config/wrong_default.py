"""A page states a default that differs from the one in the parser, model or schema.

Readers leave a setting out because the default suits them, and get something else. The rule reads the "Default" column
of a table, and "Default: 5", "defaults to 5" and the like in the entry of a config key, an environment variable or a
command's option.

It is a warning. It rests on the entry belonging to the declaration: its neighbours fit the same schema, model or
parser, or else its name is distinctive and everything in the source that gives it a default gives another.

Wrong:

    -- shop/__init__.py --
    from dataclasses import dataclass

    @dataclass
    class Settings:
        opening_hour: int = 9
        closing_hour: int = 18
    -- README.md --
    | Setting | Default |
    |---|---|
    | `opening_hour` | `9` |
    | `closing_hour` | `17` |

Right:

    -- README.md --
    | Setting | Default |
    |---|---|
    | `opening_hour` | `9` |
    | `closing_hour` | `18` |

It stays silent on another spelling of the same value, on a default that is computed or is `None` until something
settles it, and on one that the page describes in words, in other units or with a condition.
"""

from collections.abc import Iterator, Sequence

from truedoc.document.model import Document
from truedoc.document.sections import speaks_of_the_past
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.queries.project import Project, query
from truedoc.rules.base import Rule
from truedoc.rules.config._option_defaults import option_keys
from truedoc.settings.inference import held_shapes
from truedoc.settings.literals import agrees, value_of
from truedoc.settings.model import DEFAULTS, ENVIRONMENT, Key
from truedoc.settings.shapes import key_in, keys_read, shape_read_from, shapes_with
from truedoc.settings.uses import Use, setting_uses
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import words_of

RULE = Rule("warning", needs=("has_names",), skips_history=True, yields_to=("api",))

_MOST_DECLARATIONS = 6
_DESCRIBES = regex(r"[<>{}$~/ ]|\.\.\.|\w\(|^[A-Z]+_\w+$|^\w+\.[A-Za-z]")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    if document.owner or "efault" not in document.text.text:
        return
    for use in setting_uses(project, document):
        stated = use.setting.default
        keys = _declarations(project, document, use) if stated else ()
        if stated and keys:
            outcome = _judge(use, stated, keys)
            if not (isinstance(outcome, Problem) and speaks_of_the_past(project, document, stated)):
                yield outcome


def _declarations(project: Project, document: Document, use: Use) -> Sequence[Key]:
    name = use.setting.name
    if name.startswith("-"):
        return option_keys(project, document, use)
    if use.keys:
        # Mappings of other names may be the same one, passed on.
        return (*use.keys, *keys_read(project, name)) if use.shapes[0].kind == "reads" else use.keys
    if name.isupper():
        holders = (shape_read_from(project, holder) for holder in (DEFAULTS, ENVIRONMENT))
        if found := [shape.keys[name] for shape in holders if shape and name in shape.keys]:
            return found
    if use.group.origin == "mention" and (placed := _placed_keys(project, document).get(name)):
        return placed
    ids = shapes_with(project, name)
    if len(words_of(name)) < 2 or len(ids) > _MOST_DECLARATIONS:
        return ()
    if not use.group.is_called_settings and use.group.origin != "mention":
        return ()
    declared = (key_in(shape, name) for shape in held_shapes(project, ids) if shape.is_config)
    return [*filter(None, declared), *keys_read(project, name)]


@query
def _placed_keys(project: Project, document: Document) -> dict[str, list[Key]]:
    """The declarations that the page's blocks and entries have been matched to, by name."""
    placed: dict[str, list[Key]] = {}
    for use in setting_uses(project, document):
        if use.keys and use.shapes[0].kind != "reads":
            placed.setdefault(use.setting.name, []).extend(use.keys)
    return placed


def _judge(use: Use, stated: Fragment, keys: Sequence[Key]) -> Outcome:
    defaults = [(default, key) for key in keys for default in key.defaults]
    verdicts = [agrees(stated.text, default) for default, _ in defaults]
    if True in verdicts:
        return VERIFIED
    if not verdicts or None in verdicts or _DESCRIBES.search(stated.text):
        return Unverified(stated.location(), "the default is computed, or is stated in other terms than the source's")
    default, key = defaults[0]
    actual = _in_the_manner_of(stated.text, default)
    return Problem(
        stated.location(),
        f"the default of `{use.setting.name}` is `{actual}`, not `{stated.text}`",
        subject=use.setting.name,
        related=(Related(key.location, "the default is set here"),),
        fix=Fix.unsafe(stated.location(), actual) if len({each for each, _ in defaults}) == 1 else None,
    )


def _in_the_manner_of(stated: str, default: str) -> str:
    value = value_of(default)
    quote = stated[0] if stated[0] in "\"'" else ""
    if isinstance(value, bool):
        return str(value).lower() if stated.islower() else str(value)
    return f"{quote}{value}{quote}"
