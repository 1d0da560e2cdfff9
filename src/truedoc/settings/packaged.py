"""The defaults that a package ships as a data file, such as `shop/defaults.toml`."""

from __future__ import annotations

import posixpath

from truedoc.document.languages import Language
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.settings.model import Key, Shape
from truedoc.snippets.data import parse_data
from truedoc.syntax.data.tree import Mapping, Node, Scalar, walk
from truedoc.syntax.python.literals import COMPUTED
from truedoc.text import Fragment
from truedoc.text.path_kinds import is_example, is_outside_product, is_template
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_FILE_OF_DEFAULTS = regex(r"(?i)(?:[\w.-]*defaults?[\w.-]*|config|settings)\.(?P<format>toml|json|ya?ml)")
_FORMATS: dict[str, Language] = {"toml": "toml", "json": "json", "yaml": "yaml", "yml": "yaml"}
_LARGEST = 200_000


def packaged_shapes(project: Project, path: str) -> list[Shape]:
    """One for each mapping of the file. Empty unless it lies in a package, and is named for defaults or settings."""
    name = _FILE_OF_DEFAULTS.fullmatch(posixpath.basename(path))
    if name is None or is_outside_product(path) or is_example(path) or is_template(path):
        return []
    source = project.source(path) if any(is_within(path, each.path) for each in packages(project)) else None
    if source is None or len(source.text) > _LARGEST:
        return []
    parsed = parse_data(Fragment.of(source), _FORMATS[name["format"].lower()])
    shapes = []
    for holders, node in walk(() if parsed.flaws else parsed.roots):
        if isinstance(node, Mapping) and all(isinstance(each, str) for each in holders):
            keys = {name: Key(name, key.location(), (_default(value),)) for name, key, value in node.entries}
            dotted = ".".join(map(str, holders))
            shapes.append(Shape(f"{path}:{dotted}", dotted, "table", node.text.location(), keys, "welcome"))
    return shapes


def _default(value: Node) -> str:
    is_literal = isinstance(value, Scalar) and "${" not in value.text.text
    return repr(value.value) if is_literal and isinstance(value, Scalar) else COMPUTED
