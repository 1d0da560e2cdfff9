"""Programs that load a YAML file by themselves, and have OmegaConf merge `a.b=c` from the command line into it."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

from truedoc.commands.places import locate
from truedoc.commands.steps import Step
from truedoc.context.lexicon.names import IMPORTING_KEYS
from truedoc.discovery.file_names import paths_ending
from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.modules import module_at
from truedoc.queries.project import Project, query, stored_query
from truedoc.settings.hydra.applying import apply
from truedoc.settings.hydra.model import Accepted, Answer, Refused
from truedoc.settings.hydra.nodes import Node, merged, nested
from truedoc.settings.hydra.overrides import Override, override_in
from truedoc.settings.hydra.sources import config_file
from truedoc.settings.hydra.unspelled import unspelled
from truedoc.syntax.python.trees import all_nodes, syntax_tree
from truedoc.syntax.shell.model import Word
from truedoc.text.path_kinds import YAML_SUFFIXES, is_in_tests
from truedoc.text.regex import regex
from truedoc.vocabulary.by_file_kind import python_files_with
from truedoc.vocabulary.words import bare_code

_MERGING = ("from_cli", "from_dotlist", "merge_with_cli", "merge_with_dotlist")
_HYDRAS_APPLIER = "_apply_overrides_to_config"
_CONFIG_OPTION = regex(r"-c|(?:--)?(?:cfg|config)(?:[-_](?:file|path|name))?")
_YAML_LITERAL = regex(r"""["']([\w./-]+\.ya?ml)["']""")
_MOST_FILES = 50

Merging = Literal["strict", "lenient", "perhaps"]
"""How a program takes overrides: by Hydra's own code, which refuses an unknown key, or by OmegaConf's, which adds it.
`perhaps` is for one that only shares a package with such code."""


class Loaded(NamedTuple):
    root: Node
    is_whole: bool
    """Every file that it builds on was found."""
    is_named: bool
    """The line names it. Otherwise it is the only one that the program's source names."""


@stored_query
def merging_of(project: Project, path: str) -> Merging | None:
    source = project.source(path)
    code = source.text if source else ""
    appliers = _files_that_call(project, _HYDRAS_APPLIER)
    if any(re.search(rf"\b{name}\(", code) for each in appliers for name in _functions_that_apply(project, each)):
        return "strict"
    mergers = [each for word in _MERGING for each in _files_that_call(project, word)]
    modules = [module_at(project, each).name for each in mergers]
    if path in mergers or _imports_any(code, modules):
        return "lenient"
    packages = {name.partition(".")[0] for name in modules if "." in name}
    return "perhaps" if _imports_any(code, packages) else None


def _imports_any(code: str, modules: Collection[str]) -> bool:
    return any(re.search(rf"(?m)^[ \t]*(?:from|import) {re.escape(name)}\b", code) for name in modules)


def _files_that_call(project: Project, word: str) -> list[str]:
    paths = (each for each in python_files_with(project, word) if not is_in_tests(each))
    return [each for each in paths if "omegaconf" in bare_code(project, each)]


def _functions_that_apply(project: Project, path: str) -> Iterator[str]:
    tree = syntax_tree(project, path)
    for function in tree.body if tree else ():
        if isinstance(function, ast.FunctionDef):
            names = {node.attr for node in all_nodes(function) if isinstance(node, ast.Attribute)}
            yield from [function.name] if {_HYDRAS_APPLIER, "set_struct"} <= names else []


def dotlist_of(words: Sequence[Word]) -> list[Override]:
    """The words that are overrides, and neither the value of an option nor the name of the config."""
    found = []
    for before, word in zip([None, *words], words, strict=False):
        is_value = before is not None and before.value.startswith("-") and "=" not in before.value
        override = None if is_value else override_in(word)
        if override and not _CONFIG_OPTION.fullmatch(override.key) and not {"/", "@"} & set(override.key):
            found.append(override)
    return found


def loaded_by(project: Project, step: Step, program: str) -> Loaded | None:
    """The config that a line has the program in this file load, with those that it builds on."""
    named = list(_config_arguments(step.launch.arguments))
    if named:
        paths = [_file_named(project, step, each) for each in named]
    elif any(word.has_expansion and not override_in(word) for word in step.launch.arguments):
        return None
    else:
        literals = set(_YAML_LITERAL.findall(bare_code(project, program)))
        paths = [_only_file(project, literals.pop().lstrip("./"), program)] if len(literals) == 1 else []
    if len(paths) != 1 or paths[0] is None:
        return None
    found = _with_bases(project, paths[0])
    return found._replace(is_named=bool(named)) if found else None


def _config_arguments(words: Sequence[Word]) -> Iterator[str]:
    for before, word in zip([None, *words], words, strict=False):
        name, equals, value = word.value.partition("=")
        if equals and _CONFIG_OPTION.fullmatch(name):
            yield value
        elif before and before.value.startswith("-") and "=" not in before.value:
            yield from [word.value] if _CONFIG_OPTION.fullmatch(before.value) else []
        elif not equals and name.endswith(YAML_SUFFIXES):
            yield name


def _file_named(project: Project, step: Step, name: str) -> str | None:
    """The file of a path, or of a name such as `small/lora` by which the program finds one of its own."""
    if not name.endswith(YAML_SUFFIXES):
        return _only_file(project, f"{name}.yaml", "")
    found = locate(project, step.place, name)
    return found.value if isinstance(found, Found) else None


def _only_file(project: Project, ending: str, beside: str) -> str | None:
    folder = posixpath.join("/", posixpath.dirname(beside), "")
    paths = [each for each in paths_ending(project, ending) if f"/{each}".startswith(folder) and not is_in_tests(each)]
    return paths[0] if len(paths) == 1 else None


@query
def _with_bases(project: Project, path: str) -> Loaded | None:
    """A file, merged over the YAML files that its `defaults`, or any other key at its top, names."""
    root, is_whole = None, True
    pending, seen = [path], {path}
    while pending:
        file = pending.pop()
        found = config_file(project, file)
        if not isinstance(found, Found) or found.value.content.kind != "mapping" or len(seen) > _MOST_FILES:
            return None
        content, defaults, _ = found.value
        root = content if root is None else merged(content, root)
        for node in (*content.children.values(), *([defaults] if defaults else [])):
            for item in node.children.values() if node.kind == "list" else [node]:
                base = posixpath.normpath(posixpath.join(posixpath.dirname(file), str(item.value)))
                is_base = base.endswith(YAML_SUFFIXES) and project.kind(base) == "file"
                is_whole &= is_base or node is not defaults
                if is_base and base not in seen:
                    seen.add(base)
                    pending.append(base)
    return Loaded(root, is_whole, is_named=True) if root else None


def strictly(loaded: Loaded, overrides: Sequence[Override]) -> Iterator[Answer]:
    root = loaded.root
    for override in overrides:
        answer, root = apply(root, override)
        yield answer


def leniently(
    project: Project, loaded: Loaded, overrides: Sequence[Override], others: Collection[tuple[str, ...]]
) -> Iterator[Answer]:
    """A key that the file lacks is added, so it is wrong only if nothing could read it."""
    root = loaded.root
    for override in overrides:
        answer, after = apply(root, override._replace(prefix=""))
        if isinstance(answer, Refused):
            answer, after = apply(root, override._replace(prefix="++"))
            holder = answer.added[1] if isinstance(answer, Accepted) and answer.added else None
            if override.prefix == "~":
                answer, after = Unknown("the file doesn't have the key that it removes"), root
            elif not (holder and holder.children.keys() & IMPORTING_KEYS):
                reason = "the program adds a key that its config file lacks"
                answer = unspelled(project, override, others, holder, reason) if holder else Unknown(reason)
        elif isinstance(answer, Accepted) and override.prefix != "~":
            after = _with_component_replaced(root, override) or after
        root = after
        yield answer


def _with_component_replaced(root: Node, override: Override) -> Node | None:
    """The config after `model=shop.models.small`, which is short for setting the `_component_` of `model`."""
    old = root.children.get(override.key)
    key = next((each for each in IMPORTING_KEYS if old and each in old.children), None)
    value = Node("value", override.value_location(), value=override.value)
    return merged(root, nested((override.key, key), value)) if key else None
