"""Reads `myst.yml` with the files that it extends."""

from __future__ import annotations

import posixpath
from typing import Any, NamedTuple

from truedoc.queries.project import Project, query
from truedoc.syntax.settings_files import yaml_file
from truedoc.syntax.values import mapping, repository_path, strings
from truedoc.text.paths import FULL_URL


class Layer(NamedTuple):
    folder: str
    """Where its paths start."""
    values: dict[str, Any]


class Config(NamedTuple):
    layers: tuple[Layer, ...]
    """The file itself, then those that it extends. An earlier one overrides a later one."""
    files: tuple[str, ...]
    is_whole: bool

    def stated(self, *keys: str) -> list[tuple[str, Any]]:
        """What each layer has under these keys, after its folder."""
        holders = ((layer.folder, mapping(layer.values, *keys[:-1])) for layer in self.layers)
        return [(folder, holder[keys[-1]]) for folder, holder in holders if holder.get(keys[-1]) is not None]


@query
def read_config(project: Project, config: str) -> Config:
    layers, is_whole = [], True
    paths = [config]
    for path in paths:
        values, folder = yaml_file(project, path), posixpath.dirname(path)
        if not isinstance(values, dict):
            is_whole = False
            continue
        layers.append(Layer(folder, values))
        for name in reversed(strings(values.get("extends") or values.get("extend"))):
            base = None if FULL_URL.match(name) else repository_path(folder, name)
            if base is None:
                is_whole = False
            elif base not in paths:
                paths.append(base)
    return Config(tuple(layers), tuple(paths), is_whole)
