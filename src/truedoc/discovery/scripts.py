"""Which Python, shell and YAML files are examples, by where they lie."""

from __future__ import annotations

from truedoc.config.patterns import matches, verdict
from truedoc.document.languages import script_language
from truedoc.packaging.packages import module_name, packages
from truedoc.queries.project import Project, stored_query
from truedoc.text import Unreadable
from truedoc.text.path_kinds import is_outside_product, is_template, is_test_file, recipe_folder
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

# In a package, `recipes/` and `samples/` are as likely to be part of the product.
_EXAMPLE_SUBPACKAGE = regex(r"(?:^|/)examples/")
_TOOLING = regex(
    r"(?:^|/)(?:\.|(?:ci|conda|conda[._-]recipe)/|(?:setup|conf|noxfile)\.py$|meta\.ya?ml$|[\w-]+[.-]lock\.ya?ml$)"
)
_LONGEST_EXAMPLE = 300_000


@stored_query
def scripts_by_place(project: Project) -> tuple[str, ...]:
    """The files of example and recipe folders, and those that `example-scripts` names; none that is excluded."""
    config = project.config
    found = (path for path in project.files() if is_example_script(project, path) and not matches(config.exclude, path))
    kept = (path for path in found if matches(config.example_scripts, path) or not is_bulk(project, path))
    return tuple(path for path in kept if not _is_alias(project, path))


@stored_query
def is_bulk(project: Project, path: str) -> bool:
    """Whether a file is data rather than something that people read: very long, or no text."""
    try:
        return len(project.read(path).text) > _LONGEST_EXAMPLE
    except Unreadable:
        return True


def is_example_script(project: Project, path: str) -> bool:
    """Whether `example-scripts` names the file, or it lies among the project's own examples and isn't taken out."""
    if script_language(path) is None:
        return False
    if (stated := verdict(project.config.example_scripts, path)) is not None:
        return stated
    if not recipe_folder(path) or is_no_example(project, path):
        return False
    around = [each.path for each in packages(project) if each.path and is_within(path, each.path)]
    return all(_EXAMPLE_SUBPACKAGE.search(path[len(each) :]) or recipe_folder(f"{each}/") for each in around)


def is_no_example(project: Project, path: str) -> bool:
    """Whether a file is a test, a template, a tool's settings or someone else's, wherever it lies."""
    if matches(project.config.include, path):
        return False
    return is_outside_product(path) or is_template(path) or is_test_file(path) or bool(_TOOLING.search(path))


def _is_alias(project: Project, path: str) -> bool:
    """Whether it is a symbolic link to a file that is checked under its own name."""
    real = project.real_path(path)
    return real is None or (real != path and bool(module_name(project, real) or is_example_script(project, real)))
