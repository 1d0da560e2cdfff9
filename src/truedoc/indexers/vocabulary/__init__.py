"""Answers the queries of `model.vocabulary`."""

from truedoc.indexers.vocabulary.shards import shard_files, source_shards
from truedoc.indexers.vocabulary.words import bare_code, shard_words

__all__ = ["bare_code", "shard_files", "shard_words", "source_shards"]
