"""Pairs each config key that a page documents or uses with its declarations in the project."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.settings.entries import reference_groups
from truedoc.settings.examples import example_groups
from truedoc.settings.inference import held_shapes, infer_shapes, is_named_after
from truedoc.settings.kinds import stated_kind
from truedoc.settings.model import Key, Shape
from truedoc.settings.schemas import schema_shapes
from truedoc.settings.shapes import key_in, shape_read_from, shapes_with, stated_shapes
from truedoc.settings.written import Group, Setting
from truedoc.text.regex import regex

_DOTTED = regex(r"[a-z][\w-]*(?:\.[a-z][\w-]*){1,8}(?=$|\s?[:=])")
_NESTED_KEY = regex(r"[\w-]+(?:\.[\w-]+){1,8}")
_FILE = regex(r"\.(?:py|sh|md|rst|txt|json|ya?ml|toml|go|cfg|ini|conf|log|csv|html|io|com|org|ai)$")
_MOST_DECLARERS = 2
_DEPTH_OF_A_KIND = 2
"""So many keys around a mapping may say which of several kinds it is, as in `[payment.card]`."""


@dataclass(frozen=True, eq=False, slots=True)
class Use:
    setting: Setting
    path: tuple[str, ...]
    """Its name, after those of the keys around it on the page."""
    group: Group
    siblings: Sequence[Setting]
    """The keys of its mapping, itself included."""
    shapes: tuple[Shape, ...]
    """What its mapping is an instance of; empty where nothing tells."""
    keys: tuple[Key, ...]
    """Its declarations in those shapes."""
    is_stated: bool = False
    """The `config-schemas` setting names the shape."""
    is_unplaced: bool = False
    """It stands under keys such as `[payment.card]`, and nothing shows that its shapes are the ones for `card`."""
    kind: str | None = None
    """The class or kind that its mapping, or else the one around that, says it is for."""

    @property
    def is_entry(self) -> bool:
        """Whether it is the subject of a reference entry."""
        return self.group.origin == "reference"

    @property
    def deprecated_by(self) -> Key | None:
        """The declaration that deprecates it, if all of them do."""
        return self.keys[0] if self.keys and all(key.deprecation is not None for key in self.keys) else None


@query
def setting_uses(project: Project, document: Document) -> tuple[Use, ...]:
    """The config keys that a document shows, in no particular order.

    The keys inside a free-form mapping, and those of other tools' files, are left out.
    """
    if document.owner and not (document.code_blocks or document.inline_code):
        return ()
    stated = tuple(each for each in stated_shapes(project, document.path) if isinstance(each, Shape))
    groups = (*example_groups(project, document), *reference_groups(project, document), *_mentions(project, document))
    uses: list[Use] = []
    for group in groups:
        given = _stated_for(project, group.settings, stated) if group.is_data_block else ()
        uses += _uses(project, group, group.settings, (), given, is_stated=bool(given))
    return tuple(uses)


def _stated_for(project: Project, settings: Sequence[Setting], stated: tuple[Shape, ...]) -> tuple[Shape, ...]:
    """The stated shapes, unless the block is an excerpt of a deeper level or has nothing in common with them."""
    if not stated or any(key_in(shape, each.name) for shape in stated for each in settings):
        return stated
    is_plain = len(settings) == 1 and not settings[0].children
    return stated if is_plain and not shapes_with(project, settings[0].name) else ()


def _uses(
    project: Project,
    group: Group,
    settings: Sequence[Setting],
    path: tuple[str, ...],
    shapes: tuple[Shape, ...],
    *,
    is_stated: bool,
    is_unplaced: bool = False,
    outer_kind: str | None = None,
) -> Iterator[Use]:
    """The uses of one mapping and of those within it. Where no `shapes` are given, they are inferred from its keys."""
    settings = [_nested(each, shapes) for each in settings]
    if not shapes:
        holder = path[-1].replace("-", "_") if path else group.holder
        read = shape_read_from(project, holder) if holder else None
        shapes = infer_shapes(project, settings, holder) or _sections(project, group, settings)
        if not shapes and read:
            shapes = (read,)
        is_unplaced = group.origin == "example" and _is_unplaced(shapes, path)
    kind = stated_kind(settings)
    for setting in settings:
        keys = tuple(filter(None, (key_in(shape, setting.name) for shape in shapes)))
        use = Use(
            setting,
            (*path, setting.name),
            group,
            siblings=settings,
            shapes=shapes,
            keys=keys,
            is_stated=is_stated,
            is_unplaced=is_unplaced,
            kind=kind or outer_kind,
        )
        yield use
        inner = _shapes_below(project, use)
        is_free_form = not inner and any(shape.kind != "reads" for shape in shapes)
        if not is_free_form or (use.is_entry and keys):
            for children in setting.children:
                yield from _uses(
                    project,
                    group,
                    children,
                    use.path,
                    inner,
                    is_stated=is_stated and bool(inner),
                    is_unplaced=is_unplaced,
                    outer_kind=kind,
                )


def _shapes_below(project: Project, use: Use) -> tuple[Shape, ...]:
    """The shapes that a key's value may have. What configuration holds is configuration too."""
    if use.keys:
        ids = [each for key in use.keys for each in key.holds]
    else:
        ids = [each for shape in use.shapes for each in shape.values]
    inner = held_shapes(project, ids)
    if any(shape.is_config for shape in use.shapes):
        return tuple(shape._replace(is_config=True) for shape in inner)
    return inner


def _is_unplaced(shapes: tuple[Shape, ...], path: tuple[str, ...]) -> bool:
    if len(path) < _DEPTH_OF_A_KIND or not shapes or shapes[0].kind == "reads":
        return False
    names = [form for name in path for form in (name, name.removesuffix("s"))]
    return not any(is_named_after(shape, name) for shape in shapes for name in names)


def _nested(setting: Setting, shapes: tuple[Shape, ...]) -> Setting:
    """The setting `a.b` as `b` under `a`, unless a shape has the dotted name as one key."""
    dot = re.search(r"[.:]", setting.text.text) if "." in setting.name else None
    if not dot or not _NESTED_KEY.fullmatch(setting.name) or any(setting.name in shape.keys for shape in shapes):
        return setting
    first, _, rest = setting.name.partition(".")
    inner = replace(setting, name=rest, text=setting.text[dot.end() :])
    return Setting(first, setting.text[: dot.start()], children=[[inner]])


def _mentions(project: Project, document: Document) -> Iterator[Group]:
    """Dotted names in inline code, which may be keys."""
    for code in document.inline_code:
        match = _DOTTED.match(code.text.text) if "." in code.text.text and not code.role else None
        if match and not _FILE.search(match[0]):
            yield Group([Setting(match[0], code.text.group(match))], "mention")


def _sections(project: Project, group: Group, settings: Sequence[Setting]) -> tuple[Shape, ...]:
    """The shapes in which the first part of a dotted mention holds further keys."""
    if group.origin != "mention" or not settings[0].children:
        return ()
    name = settings[0].name
    ids = shapes_with(project, name)
    # A field that many classes have says nothing of which one is meant.
    if len(ids) > _MOST_DECLARERS:
        ids = tuple(each for each in ids if each in schema_shapes(project))
    declaring = held_shapes(project, ids)
    return tuple(shape for shape in declaring if shape.is_config and name in shape.keys and shape.keys[name].holds)
