"""The words of the repository's source, in any language. `analysis.vocabulary` answers questions with them.

Source files are grouped into shards, so that an edit redoes one shard and each word is stored only a few times.
"""

from __future__ import annotations

from typing import NamedTuple

from truedoc.model.project import Project, declared_fact, declared_query

LONGEST_WORD = 80


class Shard(NamedTuple):
    name: str
    is_core: bool
    """It holds the product itself, not tests, examples, benchmarks or tooling for the docs."""


@declared_fact
def source_shards(project: Project) -> tuple[Shard, ...]:
    raise NotImplementedError


@declared_fact
def shard_files(project: Project, shard: str) -> tuple[str, ...]:
    """Code, scripts and settings: no docs, media, lock files or minified bundles."""
    raise NotImplementedError


@declared_fact
def shard_words(project: Project, shard: str) -> str:
    """The distinct words outside comments and docstrings, sorted, with a space before and after each.

    A word is a run of ASCII letters, digits and underscores. Words that hyphens join are also listed as one.
    """
    raise NotImplementedError


@declared_query
def bare_code(project: Project, path: str) -> str:
    """A source file without its comments and docstrings, every line in its place. Empty for bulk data."""
    raise NotImplementedError
