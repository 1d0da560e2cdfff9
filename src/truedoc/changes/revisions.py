"""The inputs that a change may have altered, as each revision declares them."""

from __future__ import annotations

from truedoc.changes.edited import affected_files, is_product_code
from truedoc.changes.inputs import Input, inputs_in, options_of
from truedoc.changes.programs import suspect_programs
from truedoc.queries.project import Project, query

_DECLARING_FILES = (".py", ".json", ".yaml", ".yml", ".toml")


@query
def compared_inputs(project: Project) -> tuple[tuple[Input, ...], tuple[Input, ...]]:
    """The inputs that the affected files declare, at the base and now. Both are empty without a base."""
    base = project.base
    if base is None:
        return (), ()
    paths = [path for path in affected_files(project) if path.endswith(_DECLARING_FILES)]
    targets = suspect_programs(project)

    def declared(side: Project) -> tuple[Input, ...]:
        own = (path for path in paths if not path.endswith(".py") or is_product_code(side, path))
        options = (each for target in targets for each in options_of(side, target))
        return (*options, *(each for path in own for each in inputs_in(side, path)))

    return declared(base), declared(project)
