"""What a page's path and the settings say of it. Only migration guides are read, so it may be asked of every file."""

from __future__ import annotations

from truedoc.config.patterns import verdict
from truedoc.context.lexicon.roles import AGENT_PATH, CONTRIBUTORS_PATH, CONTRIBUTORS_TOPIC
from truedoc.discovery.past import is_history
from truedoc.queries.project import Project
from truedoc.text.path_kinds import PYTHON_SUFFIXES


def is_marked_past(project: Project, path: str) -> bool:
    """Whether the `history` setting, or else its name, says that a page isn't about today's code."""
    return not path.endswith(PYTHON_SUFFIXES) and is_history(project, path)


def is_marked_current(project: Project, path: str) -> bool:
    """Whether a `!pattern` of the `history` setting says that a page is about today's code, whatever it looks like."""
    return verdict(project.config.history, path) is False


def is_marked_handwritten(project: Project, path: str) -> bool:
    """Whether a `!pattern` of the `generated` setting says that people write a file, whatever it looks like."""
    return verdict(project.config.generated, path) is False


def is_for_contributors(path: str) -> bool:
    """Whether a page is surely for those who work on the project, as `CONTRIBUTING.md` is."""
    return bool(CONTRIBUTORS_PATH.search(path))


def may_be_for_contributors(path_or_heading: str) -> bool:
    """Whether a path or a heading sounds like work on the project, as `docs/developing.md` does."""
    return bool(CONTRIBUTORS_TOPIC.search(path_or_heading))


def is_for_agents(path: str) -> bool:
    """Whether it lies where a coding agent looks for instructions, as `AGENTS.md` does."""
    return bool(AGENT_PATH.search(path))
