"""Which Python and config files spell a word. Scripts that only pass an override don't make its key exist."""

from __future__ import annotations

import re

from truedoc.queries.project import Project, query, stored_query
from truedoc.text.path_kinds import YAML_SUFFIXES, is_in_tests, is_test_file
from truedoc.text.regex import regex
from truedoc.vocabulary.lookups import occurs
from truedoc.vocabulary.shards import shard_files, source_shards
from truedoc.vocabulary.words import bare_code, shard_words

_YAML_KEY = regex(r"""(?m)(?:^[ \t-]*+|[{,] *+)["']?([\w-]++)["']? *+:""")


@stored_query
def python_files_with(project: Project, word: str) -> tuple[str, ...]:
    """The modules, tests and examples too, that have the word outside their comments and docstrings."""
    return _files_with(project, word, (".py",))


@stored_query
def is_key_in_a_config(project: Project, word: str) -> bool:
    """Whether a YAML file has the word as a key, if only an example's. A workflow that passes `word=1` doesn't."""
    return word in _yaml_keys(project)


@query
def _yaml_keys(project: Project) -> frozenset[str]:
    sources = (project.source(path) for path in project.files() if path.endswith(YAML_SUFFIXES))
    return frozenset(key for each in sources if each for key in _YAML_KEY.findall(each.text))


@stored_query
def first_module_matching(project: Project, word: str, template: str) -> str | None:
    """The first module, other than a test, in which a pattern matches with this word in the place of `WORD`."""
    pattern = re.compile(template.replace("WORD", re.escape(word)))
    paths = (each for each in python_files_with(project, word) if not is_in_tests(each) and not is_test_file(each))
    return next((each for each in paths if pattern.search(bare_code(project, each))), None)


@stored_query
def is_in_a_module_or_config(project: Project, word: str) -> bool:
    """Whether a module, or a YAML, JSON or TOML file, has the word. A single letter isn't indexed, so it always may."""
    if len(word) < 2 or python_files_with(project, word):
        return True
    return is_key_in_a_config(project, word) or bool(_files_with(project, word, (".json", ".toml")))


def _files_with(project: Project, word: str, suffixes: tuple[str, ...]) -> tuple[str, ...]:
    if not occurs(project, word):
        return ()
    whole = re.compile(rf"{re.escape(word)}(?<!\w{re.escape(word)})(?!\w)")
    shards = [shard.name for shard in source_shards(project) if f" {word} " in shard_words(project, shard.name)]
    paths = (path for shard in shards for path in shard_files(project, shard) if path.endswith(suffixes))
    sources = (source for path in paths if (source := project.source(path)) and word in source.text)
    return tuple(sorted(each.path for each in sources if whole.search(bare_code(project, each.path))))
