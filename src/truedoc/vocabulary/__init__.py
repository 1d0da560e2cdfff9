"""The words of the repository's source, in any language.

Source files are grouped into shards, so that an edit redoes one shard and each word is stored only a few times.
"""
