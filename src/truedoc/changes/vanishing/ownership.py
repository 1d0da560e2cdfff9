"""Whether a word that the code spelled was the project's own to take away."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.changes.vanishing.in_strings import VARIABLE
from truedoc.changes.vanishing.model import PYTHON_NAMES, Spelling
from truedoc.changes.vanishing.spellings import spellings
from truedoc.context.lexicon.variables import COMMON_VARIABLES, PREFIXES_OF_OTHERS
from truedoc.packaging.import_names import modules_of
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import is_in_a_package, module_name, packages
from truedoc.python.modules import readable_module
from truedoc.queries.project import Project, query
from truedoc.settings.environment import is_used_as_variable, own_prefixes
from truedoc.settings.passing import is_dependency
from truedoc.sites.tooling import submodules
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text.paths import is_within
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import names_starting

FILE_SUFFIX = regex(
    r"\.(?:py[ci]?|sh|md|rst|txt|jsonl?|ya?ml|toml|ipynb|log|csv|pth?|bin|go|cpp|h|so|cfg|ini|html|js|css|png|lock"
    r"|safetensors|pkl|db|zip|gz|com|org|io)\b"
)


@query
def other_packages(project: Project) -> frozenset[str]:
    """The modules of Python and of the project's dependencies, in lower case."""
    own = distributions(project)
    needs = [need for each in own for group in (each.dependencies, *each.extras.values()) for need in group]
    modules = {module for need in needs for module in modules_of(need.name)}
    return frozenset((modules | STANDARD_MODULES) - {package.name.lower() for package in packages(project)})


def has_own_prefix(project: Project, word: str) -> bool:
    return VARIABLE.fullmatch(word) is not None and word.startswith(own_prefixes(project))


def is_out_of_reach(base: Project, lost: Spelling) -> bool:
    """Whether docs can't have meant it: a script's function, a private function's parameter, a file's name."""
    if lost.role in PYTHON_NAMES or lost.role == "parameter":
        is_private = lost.role == "parameter" and lost.owner.rpartition(".")[2].startswith("_")
        is_in_a_script = bool(packages(base)) and not is_in_a_package(base, lost.path) and lost.role != "field"
        return is_private or is_in_a_script
    parent, dot, _ = lost.word.replace(":", ".").rpartition(".")
    if not dot or lost.role in ("route", "option"):
        return False
    is_import_path = parent.partition(".")[0] in other_packages(base) or readable_module(base, parent) is not None
    return is_import_path or FILE_SUFFIX.search(lost.word) is not None


def has_left_for_another_repository(project: Project, lost: Spelling) -> bool:
    """Whether its file lay where a submodule now is, or in a package that is now a dependency."""
    if project.kind(lost.path) is not None:
        return False
    if any(is_within(lost.path, folder) for folder in submodules(project)):
        return True
    module = module_name(project.base or project, lost.path)
    return module is not None and module.partition(".")[0].lower() in other_packages(project) - STANDARD_MODULES


def was_shared(base: Project, places: Sequence[Spelling]) -> bool:
    """Whether a file that offered the word also took it from another package, or passed it on."""
    word = places[0].word
    roles = {each.role for path in {each.path for each in places} for each in spellings(base, path)[word]}
    return not roles.isdisjoint(("borrowed", "passed")) and not has_own_prefix(base, word)


def is_surely_ours(base: Project, lost: Spelling) -> bool:
    """Whether the word was the project's own, with no rename to show that.

    Code may read `CUDA_VISIBLE_DEVICES` without owning it.
    """
    if has_own_prefix(base, lost.word):
        return True
    # A private class may be a stand-in for another package's.
    if lost.role in PYTHON_NAMES and lost.owner.startswith("_"):
        return False
    return lost.is_firm and (lost.role != "variable" or _is_named_like_our_variables(base, lost.word))


def _is_named_like_our_variables(base: Project, name: str) -> bool:
    first = name.partition("_")[0]
    if name in COMMON_VARIABLES or first in PREFIXES_OF_OTHERS or first == name:
        return False
    if first.lower() in other_packages(base) - STANDARD_MODULES or is_dependency(base, first.lower()):
        return False
    # Where the project's variables carry its name, one that doesn't is another's, unless that is a short form of it.
    is_short_form = any(prefix.startswith(first) for prefix in own_prefixes(base))
    prefixed = (each for prefix in own_prefixes(base) for each in names_starting(base, prefix))
    return is_short_form or not any(is_used_as_variable(base, each) for each in prefixed)
