"""The mandatory values, written `???`, that a recipe leaves unset.

Hydra minds one only when the program reads it, and many are read only in some modes. So the evidence is that nearly all
the program's other recipes set it.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence

from truedoc.discovery.scripts import scripts_by_place
from truedoc.document.model import Document
from truedoc.findings.grounds import CERTAIN
from truedoc.queries.project import Project, stored_query
from truedoc.settings.hydra.model import Refused
from truedoc.settings.hydra.nodes import Node, at, walk
from truedoc.text import Location

_FEWEST_SETTING = 5
_FEWEST_SETTING_FOR_EACH_THAT_DOESNT = 4


def unset_values(
    project: Project, document: Document, program: str, roots: Sequence[Node], location: Location
) -> Iterator[Refused]:
    """A refusal for each `???` that this script leaves unset, while nearly all the program's other scripts set it.

    `program` is the path of the program's file, and `roots` are the configs that the command may give it.
    """
    for path, node in walk(roots[0]):
        key = ".".join(path)
        is_unset = node.kind == "mandatory" and all((at(each, path) or each).kind == "mandatory" for each in roots)
        if not is_unset or _sets(document.text.text, key):
            continue
        setting, others = _recipes_that_set(project, program, key)
        if setting >= max(_FEWEST_SETTING, _FEWEST_SETTING_FOR_EACH_THAT_DOESNT * others):
            grounds = CERTAIN.doubted("namespace", "the program may not read it in every mode")
            grounds = grounds.witnessed("source", f"{setting} of its {setting + others} recipes set it")
            yield Refused("unset", location, key, where=node.location, grounds=grounds)


@stored_query
def _recipes_that_set(project: Project, program: str, key: str) -> tuple[int, int]:
    """Of the shell scripts that name the program, how many set the key, and how many don't."""
    stem = posixpath.basename(program).removesuffix(".py")
    names = re.compile(rf"[./ ]{re.escape(stem)}(?:\.py)?[\s\\]")
    sources = (
        project.source(each) for each in scripts_by_place(project) if not each.endswith((".py", ".yaml", ".yml"))
    )
    setting = [_sets(each.text, key) for each in sources if each and names.search(each.text)]
    return setting.count(True), setting.count(False)


def _sets(text: str, key: str) -> bool:
    return f"{key}=" in text
