"""Splits source into words. It passes over every source file, so each step runs in C, without a parser."""

from __future__ import annotations

from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.text.regex import regex
from truedoc.text.words import ascii_words
from truedoc.vocabulary.example_uses import is_example_source, without_uses
from truedoc.vocabulary.shards import shard_files

LONGEST_WORD = 80

_HYPHEN, _NINE = b"-9"
_LARGEST_DATA = 200_000
_LONGEST_MEAN_LINE = 500

# Each pattern opens with fixed text, which the regex engine finds at the speed of a substring search.
_HASH_COMMENT = regex(r"#(?<![^\s]#)[ :#][^\n]*")
_SLASH_COMMENT = regex(r"//(?<![^\s]//)[^\n]*")
_BLOCK_COMMENT = regex(r"/\*(?<![^\s]/\*)[*!\s](?:[^*]++|\*(?!/))*+(?:\*/|\Z)")
_OWN_SETTINGS = regex(r"(?m)\[tool\.truedoc[].].*(?:\n(?![ \t]*\[).*)*+")
"""truedoc's own tables, where a name is allowed or banned precisely because the source lacks it."""
_HASH_LANGUAGES = (".py", ".pyi", ".pyx", ".sh", ".bash", ".yaml", ".yml", ".toml", ".cfg", ".rb", ".cmake", "file")
_SLASH_LANGUAGES = (
    *(".c", ".h", ".cc", ".cpp", ".hpp", ".cu", ".cuh", ".go", ".rs", ".java", ".kt", ".cs", ".swift", ".proto"),
    *(".js", ".jsx", ".mjs", ".ts", ".tsx"),
)
_DATA = (".json", ".yaml", ".yml", ".xml")
_SMALLEST_BULK = 20_000


@stored_query
def shard_words(project: Project, shard: str) -> str:
    """The distinct words outside comments and docstrings, sorted, with a space before and after each.

    A word is a run of ASCII letters, digits and underscores. Words that hyphens join are also listed as one.
    """
    found: set[bytes] = set()
    for path in shard_files(project, shard):
        found.update(ascii_words(_stripped(project, path, keep_lines=False)))
    for joined in [word for word in found if _HYPHEN in word]:
        found.remove(joined)
        found.update(joined.split(b"-"), (joined.strip(b"-"),))
    words = sorted([word for word in found if 1 < len(word) <= LONGEST_WORD and word[0] > _NINE])
    return f" {b' '.join(words).decode()} "


@query
def bare_code(project: Project, path: str) -> str:
    """A source file without its comments and docstrings, every line in its place. Empty for bulk data."""
    return _stripped(project, path, keep_lines=True)


def _stripped(project: Project, path: str, *, keep_lines: bool) -> str:
    """A file's text without comments and docstrings. Dropping the line breaks of block comments saves time."""
    text = text_of(project, path)
    if len(text) > _SMALLEST_BULK and _is_bulk(path, text):
        return ""
    if path.endswith((".py", ".pyi", ".pyx")):
        text = _without_docstrings(_without_docstrings(text, '"""'), "'''")
    if path.endswith("pyproject.toml"):
        text = _OWN_SETTINGS.sub(lambda match: "\n" * match[0].count("\n"), text)
    if is_example_source(project, path):
        return without_uses(project, path, _HASH_COMMENT.sub("", text))
    if path.endswith(_HASH_LANGUAGES):
        return _HASH_COMMENT.sub("", text)
    if path.endswith(_SLASH_LANGUAGES):
        text = _SLASH_COMMENT.sub("", text)
        return _BLOCK_COMMENT.sub((lambda match: "\n" * match[0].count("\n")) if keep_lines else " ", text)
    return text


def _is_bulk(path: str, text: str) -> bool:
    """Whether it is minified, or a large file of data that is no schema."""
    is_large_data = len(text) > _LARGEST_DATA and path.endswith(_DATA) and "$schema" not in text[:2000]
    return is_large_data or text.count("\n") * _LONGEST_MEAN_LINE < len(text)


def _without_docstrings(text: str, quotes: str) -> str:
    """Reduces each triple-quoted string that is a statement of its own to its line breaks.

    `syntax.python.structure` is more exact, but running it on every test and script too costs 3% of a cold run.
    """
    parts = text.split(quotes)
    if len(parts) % 2 == 0:
        # A stray delimiter, as in a string that quotes one, leaves no telling code from text.
        return text
    for index in range(1, len(parts), 2):
        before, _, indent = parts[index - 1][-300:].rpartition("\n")
        if indent.strip() in ("", "r", "u") and not before.rstrip().endswith(("(", ",", "[", "\\", "=")):
            parts[index] = "\n" * parts[index].count("\n")
    return quotes.join(parts)
