"""Programs that have OmegaConf merge their command line into a dataclass, which refuses the keys that it lacks."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from truedoc.evidence.lookup import Unknown
from truedoc.queries.project import Project, query
from truedoc.settings.hydra.applying import apply
from truedoc.settings.hydra.model import Answer, Refused
from truedoc.settings.hydra.nodes import Node, at
from truedoc.settings.hydra.overrides import Override
from truedoc.settings.hydra.structured import merge_target
from truedoc.syntax.python.trees import all_nodes, dotted_name, node_location, syntax_tree
from truedoc.vocabulary.by_file_kind import is_in_a_module_or_config
from truedoc.vocabulary.words import bare_code


@query
def schema_of(project: Project, path: str) -> Node | None:
    """The dataclass in a file's one `OmegaConf.merge(OmegaConf.structured(Config), ..., OmegaConf.from_cli())`."""
    source = project.source(path)
    is_likely = source is not None and all(word in source.text for word in (".structured(", ".from_cli("))
    tree = syntax_tree(project, path) if is_likely else None
    if source is None or tree is None or "set_struct" in source.text:
        return None
    nodes = list(all_nodes(tree))
    schemas: list[ast.expr] = []
    for merge in (each for each in nodes if isinstance(each, ast.Call) and _calls(each, "merge") and each.args):
        first, *others = (_first_value(each, nodes) for each in merge.args)
        if isinstance(first, ast.Call) and _calls(first, "structured"):
            schemas += first.args[:1] if any(_calls(each, "from_cli") for each in others) else []
    if len(schemas) != 1:
        return None
    root = merge_target(project, path, schemas[0], node_location(source, schemas[0]))
    return root if root.kind == "mapping" else None


def _calls(node: ast.AST, method: str) -> bool:
    return isinstance(node, ast.Call) and (dotted_name(node.func) or "").endswith(f"OmegaConf.{method}")


def _first_value(expression: ast.expr, nodes: list[ast.AST]) -> ast.expr:
    """For a variable, what the file first assigns to it."""
    name = dotted_name(expression)
    assignments = [
        each for each in nodes if name and isinstance(each, ast.Assign) and dotted_name(each.targets[0]) == name
    ]
    return min(assignments, key=lambda each: each.lineno).value if assignments else expression


def judge_by_schema(project: Project, path: str, root: Node, overrides: Sequence[Override]) -> Iterator[Answer]:
    """The answer to each override of a dataclass. `path` is the program's file, which may take a key out first."""
    for override in overrides:
        answer, _ = apply(root, override._replace(prefix=""))
        if override.prefix:
            answer = Unknown(f"OmegaConf gives `{override.prefix}` no meaning")
        elif isinstance(answer, Refused) and answer.missing:
            name = answer.missing.name
            holder = at(root, override.path[: override.path.index(name)])
            if holder is None or holder.kind != "mapping":
                answer = Unknown("it lies below a field that may hold anything")
            elif holder is root and name in bare_code(project, path):
                answer = Unknown(f"the program may take `{name}` out before it merges the rest")
            elif not is_in_a_module_or_config(project, name):
                answer = answer._replace(grounds=answer.grounds.witnessed("source", f"no module spells `{name}`"))
        yield answer
