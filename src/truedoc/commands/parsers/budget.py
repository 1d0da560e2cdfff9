"""Shares out the steps of evaluation that one run may spend on programs.

A program's share rests only on how many programs the project has. So what is found of it is the same whichever pages
are checked, in whatever order, and by whichever worker.
"""

from __future__ import annotations

from truedoc.evaluation.machine import MAX_STEPS
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import packages
from truedoc.queries.project import SITE_PACKAGES, Project, stored_query
from truedoc.text.path_kinds import is_in_tests

_STEPS_FOR_ALL = 4_000_000
"""For the programs in the project's packages, and as many again for the scripts outside them."""
_FEWEST_STEPS = 50_000
"""Enough for a long script that declares hundreds of options."""


def steps_for(project: Project, path: str) -> int:
    """The budget of the program that starts in this file."""
    for_commands, for_scripts = _shares(project)
    is_script = not path.startswith((*_package_folders(project), SITE_PACKAGES))
    return for_scripts if is_script else for_commands


def _package_folders(project: Project) -> tuple[str, ...]:
    return tuple(each.path if each.path.endswith(".py") else f"{each.path}/" for each in packages(project))


@stored_query
def _shares(project: Project) -> tuple[int, int]:
    """The steps for each console script, and for each script outside the packages."""
    folders = _package_folders(project)
    modules = [path for path in project.files() if path.endswith(".py") and not is_in_tests(path)]
    scripts = sum(not path.startswith(folders) for path in modules)
    commands = {
        entry.target for own in distributions(project) for entry in own.entry_points if entry.group == "console_scripts"
    }
    return _share(len(commands)), _share(scripts)


def _share(programs: int) -> int:
    """The steps for each of so many programs.

    The share falls by halves, so that adding one script seldom has all the others evaluated again.
    """
    steps = MAX_STEPS
    while steps * programs > _STEPS_FOR_ALL and steps > _FEWEST_STEPS:
        steps //= 2
    return steps
