"""Which Python and config files spell a word. Scripts that only pass an override don't make its key exist."""

from __future__ import annotations

import re

from truedoc.queries.project import Project, stored_query
from truedoc.text.path_kinds import is_in_tests, is_test_file
from truedoc.vocabulary.lookups import occurs
from truedoc.vocabulary.shards import shard_files, source_shards
from truedoc.vocabulary.words import bare_code, shard_words

_PYTHON = (".py",)
_CONFIGS = (".yaml", ".yml", ".json", ".toml")


@stored_query
def python_files_with(project: Project, word: str) -> tuple[str, ...]:
    """The modules, tests and examples too, that have the word outside their comments and docstrings."""
    return _files_with(project, word, _PYTHON)


@stored_query
def is_key_in_a_config(project: Project, word: str) -> bool:
    """Whether a config file has the word as a key. A workflow that passes `word=1` to a program doesn't."""
    key = re.compile(rf"""(?m)(?:^[ \t-]*|[{{,] *)["']?{re.escape(word)}["']? *:""")
    return any(key.search(bare_code(project, path)) for path in _files_with(project, word, _CONFIGS))


@stored_query
def first_module_matching(project: Project, word: str, template: str) -> str | None:
    """The first module, other than a test, in which a pattern matches with this word in the place of `WORD`."""
    pattern = re.compile(template.replace("WORD", re.escape(word)))
    paths = (each for each in python_files_with(project, word) if not is_in_tests(each) and not is_test_file(each))
    return next((each for each in paths if pattern.search(bare_code(project, each))), None)


def is_spelled(project: Project, word: str) -> bool:
    """Whether any module or config knows a key of this name. One too short for the vocabulary may be anywhere."""
    return len(word) < 2 or bool(python_files_with(project, word)) or is_key_in_a_config(project, word)


def _files_with(project: Project, word: str, suffixes: tuple[str, ...]) -> tuple[str, ...]:
    if not occurs(project, word):
        return ()
    whole = re.compile(rf"{re.escape(word)}(?<!\w{re.escape(word)})(?!\w)")
    shards = [shard.name for shard in source_shards(project) if f" {word} " in shard_words(project, shard.name)]
    paths = (path for shard in shards for path in shard_files(project, shard) if path.endswith(suffixes))
    sources = (source for path in paths if (source := project.source(path)) and word in source.text)
    return tuple(sorted(each.path for each in sources if whole.search(bare_code(project, each.path))))
