"""Whether a word may work without the definition that the change removes."""

from __future__ import annotations

from truedoc.changes.vanishing.model import ANY_KEYWORD, OWNED, PYTHON_NAMES, Spelling
from truedoc.changes.vanishing.ownership import other_packages
from truedoc.changes.vanishing.spellings import spellings, spells
from truedoc.commands.other_takers import why_others_take_options
from truedoc.evidence.lookup import Found, Missing
from truedoc.python.inference import member
from truedoc.python.modules import module_at
from truedoc.python.symbols import Symbol
from truedoc.queries.project import Project

_KEYS_OF_A_FORMAT = 5


def may_work_without_it(project: Project, base: Project, lost: Spelling) -> bool:
    """Whether something out of sight may supply the word: a base class, `__getattr__`, `**kwargs` or another parser."""
    if _may_have_moved_to_a_dependency(project, base, lost):
        return True
    if lost.role == "option":
        return project.kind(lost.path) == "file" and why_others_take_options(project, lost.path) is not None
    if lost.role == "key":
        return _went_with_its_reader(project, base, lost)
    if lost.role == "parameter":
        now = spellings(project, lost.path)
        is_defined = any(each.role in PYTHON_NAMES for each in now.get(lost.owner.rpartition(".")[2], ()))
        return not is_defined or any(each.owner == lost.owner for each in now.get(ANY_KEYWORD, ()))
    if lost.role not in PYTHON_NAMES or lost.role == "hook":
        return False
    if (owner := owner_of(project, lost)) is not None:
        return not isinstance(member(project, owner, lost.word), Missing)
    # The owner went too. If it was open to any name, this one may have overridden another package's.
    former = owner_of(base, lost)
    return bool(lost.owner) and (former is None or not isinstance(member(base, former, f"{lost.word}_"), Missing))


def _may_have_moved_to_a_dependency(project: Project, base: Project, lost: Spelling) -> bool:
    """Whether its file now takes from another package the class that had it, or for a string, any of its classes."""
    now = spellings(project, lost.path)
    borrowed = {word for word, places in now.items() if any(each.role == "borrowed" for each in places)}
    if lost.role not in ("key", "string"):
        return lost.role in OWNED and lost.owner.partition(".")[0] in borrowed - _still_defined(now)
    before = spellings(base, lost.path)
    if any(each.role == "class" for word in borrowed - _still_defined(now) for each in before.get(word, ())):
        return True
    return any(spells(project, lost.path, each) for each in sorted(other_packages(project) - other_packages(base)))


def _still_defined(file: dict[str, list[Spelling]]) -> set[str]:
    return {word for word, places in file.items() if any(each.role in ("class", "function") for each in places)}


def _went_with_its_reader(project: Project, base: Project, lost: Spelling) -> bool:
    """Whether a module that knew a whole format is gone. The format may be another tool's, and outlive it."""
    if project.kind(lost.path) is not None or not lost.path.endswith(".py"):
        return False
    keys = [word for word, places in spellings(base, lost.path).items() if any(each.role == "key" for each in places)]
    return len(keys) >= _KEYS_OF_A_FORMAT


def owner_of(side: Project, spelling: Spelling) -> Symbol | None:
    """The module or class that holds a name, if this side has it."""
    if side.kind(spelling.path) != "file":
        return None
    owner: Symbol = module_at(side, spelling.path)
    for name in filter(None, spelling.owner.split(".")):
        answer = member(side, owner, name)
        if not isinstance(answer, Found):
            return None
        owner = answer.value
    return owner
