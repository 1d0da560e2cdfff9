"""Changes that no deprecation can prepare users for, and that a release note must tell: new defaults and floors."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.changes.defaults import ChangedDefault, changed_defaults
from truedoc.changes.documented import documented_at
from truedoc.changes.model import Change
from truedoc.changes.pages import is_for_users
from truedoc.changes.stale_defaults import stale_statements
from truedoc.packaging.own import distributions
from truedoc.packaging.python_versions import supported_versions
from truedoc.queries.project import Project
from truedoc.text import Location
from truedoc.text.path_kinds import may_be_outside_product
from truedoc.text.plurals import counted
from truedoc.text.spelling import words_of

_PACKAGING_FILES = ("pyproject.toml", "setup.cfg", "setup.py")


def default_changes(project: Project, base: Project) -> Iterator[Change]:
    """One for each public default, or for all that one edit or one decision changes alike."""
    groups: list[list[tuple[ChangedDefault, Location]]] = []
    for changed in changed_defaults(project):
        if documented := _made_public(project, base, changed):
            group = next((each for each in groups if _is_one_decision(each[0][0], changed)), None)
            if group is None:
                groups.append(group := [])
            group.append((changed, documented))
    for (first, documented), *others in groups:
        message = f"{_subject(first)} changes from `{first.old}` to `{first.new}`"
        if elsewhere := {each.input.location[:2] for each, _ in others} - {first.input.location[:2]}:
            message += f", as in {counted(len(elsewhere), 'other place')}"
        words = dict.fromkeys(word for each, _ in ((first, documented), *others) for word in _words(each))
        subject = f"{first.input.owner} {first.input.name} default".strip()
        help = "keep the old default for a release, with a warning where the value is left out"
        yield Change("notable", subject, message, first.edit, (first.edit, subject), tuple(words), help, documented)


def _subject(changed: ChangedDefault) -> str:
    return f"`{changed.input.name}`" if changed.input.kind == "constant" else f"the default of {changed.input.title}"


def _made_public(project: Project, base: Project, changed: ChangedDefault) -> Location | None:
    if changed.input.is_deprecated:
        return None
    if documented := documented_at(base, changed.input):
        return documented
    stated = (each for each in stale_statements(project, changed) if is_for_users(project, each.document.path))
    return next((each.value.location() for each in stated), None)


def _is_one_decision(one: ChangedDefault, other: ChangedDefault) -> bool:
    """Whether one edit changes both, or they are one setting in several forms: `port`, `--port` and `SHOP_PORT`."""
    short, long = sorted((words_of(each.input.name) for each in (one, other)), key=len)
    is_one_name = short == long or (long[-len(short) :] == short and one.input.kind != other.input.kind)
    return one.edit == other.edit or (is_one_name and (one.old, one.new) == (other.old, other.new))


def _words(changed: ChangedDefault) -> list[str]:
    """What a note may call it: by its name, in plain words, or by the function that it belongs to."""
    declared = changed.input
    owner = [declared.owner.rpartition(".")[2]] if declared.kind == "parameter" else []
    words = words_of(declared.plain_name)
    return [*declared.names, " ".join(words), "_".join(words), "-".join(words), *owner]


def floor_changes(project: Project, base: Project) -> Iterator[Change]:
    """One for each rise of the oldest Python that is supported, however many distributions share it."""
    if not any(path.endswith(_PACKAGING_FILES) for path in project.changed_files()):
        return
    before = {each.name: supported_versions(each) for each in distributions(base) if each.name}
    for distribution in distributions(project):
        old, new = before.get(distribution.name or ""), supported_versions(distribution)
        place = distribution.locations.get("requires-python")
        if not (old and new and place) or new[0] <= old[0] or may_be_outside_product(place.path):
            continue
        dropped = [f"{major}.{minor}" for major, minor in old if (major, minor) < new[0]]
        floor = ".".join(map(str, new[0]))
        message = f"the oldest Python that `{distribution.name}` supports rises from {dropped[0]} to {floor}"
        words = (*(f"Python {each}" for each in dropped), *dropped, floor)
        words += tuple(f"{start}{each}" for each in (*dropped, floor) for start in ("python", "Python", "py"))
        yield Change("notable", f"{distribution.name} requires-python", message, place, (old[0], new[0]), words)
