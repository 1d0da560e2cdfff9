"""Whether a project has the config that a command asks for by name: `--config tills/small`."""

from __future__ import annotations

import posixpath
import re

from truedoc.discovery.file_names import paths_ending
from truedoc.evidence.lookup import Found, Lookup, Namespace
from truedoc.queries.project import Project, stored_query
from truedoc.vocabulary.lookups import core_files_with, occurs

_SUFFIXES = (".yaml", ".yml", ".json", ".toml", ".py")


def registered_config(project: Project, name: str) -> Lookup[str]:
    """Looks for a config of this name: a file, or a string or a name in the code.

    The candidates of a miss are the configs in the name's own folder.
    """
    files = [path for suffix in (*_SUFFIXES, "") for path in paths_ending(project, name + suffix)]
    if path := next(iter(files), None) or _registry(project, name):
        return Found(path)
    if "/" not in name and occurs(project, name):
        return Found(name)  # a function or a class may be the config
    group = posixpath.dirname(name)
    folders = paths_ending(project, group) if group else ()
    stems = (posixpath.splitext(each) for folder in folders for each in project.listing(folder))
    candidates = tuple(f"{group}/{stem}" for stem, suffix in stems if suffix in _SUFFIXES and suffix != ".py")
    namespace = Namespace(open_to=None if candidates else "the program may take its configs from elsewhere")
    return namespace.lacks(name, f"the repository has no config `{name}`, as a file or in its code", candidates)


@stored_query
def _registry(project: Project, name: str) -> str | None:
    """A file of the project's code that has the name as a string."""
    # A name starts with a letter, so its first word is surely in the vocabulary. A later one, such as `8B`, may not be.
    word = re.split(r"[/.]", name)[0].rstrip("-")
    return next(core_files_with(project, word, rf"[\"']{re.escape(name)}[\"']"), None)
