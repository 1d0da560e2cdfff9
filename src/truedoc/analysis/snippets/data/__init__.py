"""JSON, YAML and TOML as one kind of tree."""

from truedoc.analysis.snippets.data.find import data_snippets, parse_data, unlabelled_data
from truedoc.analysis.snippets.data.tree import (
    DataSnippet,
    Entry,
    Mapping,
    Node,
    Parsed,
    Scalar,
    Sequence,
    Unstated,
    walk,
)

__all__ = [
    "DataSnippet",
    "Entry",
    "Mapping",
    "Node",
    "Parsed",
    "Scalar",
    "Sequence",
    "Unstated",
    "data_snippets",
    "parse_data",
    "unlabelled_data",
    "walk",
]
