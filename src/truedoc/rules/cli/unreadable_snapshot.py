"""A file under `.truedoc/commands` can't be read, so its program's commands weren't checked against it.

A merge conflict or an edit may have corrupted it, in which case `truedoc snapshot` writes it again. Or a newer truedoc
wrote it, in a format that this one doesn't know.

Wrong:

    -- README.md --
    Run `shop --help`.
    -- .truedoc/commands/shop.json --
    {"format": 1, "program": "shop",

Right:

    -- .truedoc/commands/shop.json --
    {"format": 1, "program": "shop", "style": "cobra", "commands": {"shop": {}}}

It stays silent on a snapshot that is merely out of date, which `truedoc snapshot --check` finds.
"""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.programs import unreadable_snapshots
from truedoc.findings import Problem
from truedoc.queries.project import Project
from truedoc.rules.base import Rule

RULE = Rule("error", "policy")


def check_project(project: Project) -> Iterator[Problem]:
    for location, cause in unreadable_snapshots(project):
        yield Problem(location, f"this snapshot was not used: {cause}", subject="")
