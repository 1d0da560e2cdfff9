"""The words that the changed files have lost and gained, role by role."""

from __future__ import annotations

from typing import NamedTuple, get_args

from truedoc.changes.vanishing.model import OWNED, Kind, Spelling
from truedoc.changes.vanishing.ownership import has_own_prefix
from truedoc.changes.vanishing.spellings import has_roles, product_files, spellings
from truedoc.queries.project import Project, query
from truedoc.text.path_kinds import PYTHON_SUFFIXES

KINDS: tuple[Kind, ...] = get_args(Kind)
_SHORTEST_WORD = 3


class Difference(NamedTuple):
    paths: tuple[str, ...]
    """The product's changed files."""
    lost: dict[str, list[Spelling]]
    """By word: where a file offered it and no longer does in that role and owner. Private names are left out."""
    gained: dict[str, list[Spelling]]
    """By word: where a file has it in a role in which it didn't."""


@query
def difference(project: Project) -> Difference:
    base = project.base
    if base is None or not project.changed_files():
        return Difference((), {}, {})
    before, now = product_files(base), product_files(project)
    found = Difference(tuple(path for path in project.changed_files() if path in before or path in now), {}, {})
    for path in found.paths:
        # A module that no longer parses hasn't lost its words.
        if path.endswith(PYTHON_SUFFIXES) and path in now and not has_roles(project, path):
            continue
        old, new = spellings(base, path), spellings(project, path)
        for each in _only_in(old, new):
            is_offered = each.role in KINDS or (each.role in ("passed", "value") and has_own_prefix(base, each.word))
            if is_offered and len(each.word) >= _SHORTEST_WORD and not each.word.startswith("_"):
                found.lost.setdefault(each.word, []).append(each)
        for each in _only_in(new, old):
            found.gained.setdefault(each.word, []).append(each)
    return found


def _only_in(one: dict[str, list[Spelling]], other: dict[str, list[Spelling]]) -> list[Spelling]:
    found: list[Spelling] = []
    for word, places in one.items():
        roles = set(map(_role_and_owner, other.get(word, ())))
        found += [each for each in places if _role_and_owner(each) not in roles]
    return found


def _role_and_owner(spelling: Spelling) -> tuple[str, str]:
    return spelling.role, spelling.owner if spelling.role in OWNED else ""
