"""One mapping sets a key twice.

Most parsers keep the last value without a word, so the reader who pastes the block gets only one of the settings that
it shows. This checks JSON, YAML, TOML and Python's dictionary displays.

Wrong:

    -- README.md --
    ```yaml
    opens: 9
    closes: 17
    opens: 10
    ```

Right:

    -- README.md --
    ```yaml
    opens: 9
    closes: 17
    ```

A block may also list the values that a key can take. So a finding is `likely` only with a sign of an accident: no
comment or blank line parts the two settings, or a key with no value stands right above the second, whose indentation is
lost. Settings are read as a list where there are three of one key, where the mapping has no other key, and where they
directly follow each other outside braces. A list is `possible`, and so is the same value twice, which does no harm.
JSON is never read as a list: it has no way to comment out all settings but one, so the block can't be pasted.

It stays silent on separate YAML documents, on a key that overrides a merge, on the branches of a template, and where a
`...` may hide the start of another mapping.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Related
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.snippets.alternatives import are_set_apart, text_between
from truedoc.snippets.data import data_snippets
from truedoc.snippets.python.find import python_snippets
from truedoc.syntax.data.tree import Mapping, walk
from truedoc.text import Fragment
from truedoc.text.regex import regex

RULE = Rule("warning", "syntax", needs=("code_blocks",), yields_to=("unclosed-fence",))

_BRANCH = regex(r"\{[{%]-? *(?:else|elif|end)")
_ELLIPSIS_LINE = regex(r"(?m)^[ \t#]*+(?:\.\.\.|…)")
_COMMENT_KEY = regex(r"(?i)[_$/#]+(?:comment|note)?|comment")
_FEWEST_OF_A_LIST = 3
_MAY_BE_CHOICES = CERTAIN.doubted("referent", "the block may list alternatives")


class _Setting(NamedTuple):
    name: object
    key: Fragment
    value: str
    """As written."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for settings, is_open, is_json in _mappings(document, project):
        last_at: dict[object, int] = {}
        judged: set[object] = set()
        for index, (name, key, _) in enumerate(settings):
            earlier, last_at[name] = last_at.get(name), index
            if earlier is None or name in judged or _COMMENT_KEY.fullmatch(key.text):
                continue
            first = settings[earlier].key
            between = text_between(first, key)
            if _BRANCH.search(between) or (is_open and _ELLIPSIS_LINE.search(between)):
                continue
            judged.add(name)
            yield Problem(
                key.location(),
                f"`{key.text}` is set twice in one mapping",
                key.text,
                "remove one; if they are alternatives, say so in a comment or show each in its own block",
                (Related(first.location(), "first set here"),),
                grounds=_grounds(settings, earlier, index, is_open=is_open, is_json=is_json),
            )


def _grounds(settings: list[_Setting], earlier: int, later: int, *, is_open: bool, is_json: bool) -> Grounds:
    first, above, second = settings[earlier], settings[later - 1], settings[later]
    is_adjacent = above is first
    if not is_adjacent and not above.value and above.key.line + 1 == second.key.line:
        return _MAY_BE_CHOICES.witnessed("slip", f"`{above.key.text}` above it has no value, as if an indent were lost")
    # A TOML table's text is only its name.
    if first.value == second.value != first.key.text:
        return CERTAIN.doubted("context", "both have the same value, so nothing is lost")
    uses = sum(each.name == first.name for each in settings)
    is_a_list = uses == len(settings) or uses >= _FEWEST_OF_A_LIST or (is_adjacent and is_open)
    if (is_a_list and not is_json) or are_set_apart(first.key, second.key):
        return _MAY_BE_CHOICES
    return _MAY_BE_CHOICES.witnessed("slip", "no comment or blank line sets them apart")


def _mappings(document: Document, project: Project) -> Iterator[tuple[list[_Setting], bool, bool]]:
    """The settings of each mapping that repeats a key, whether it lacks brackets around it, and whether it is JSON."""
    for data in data_snippets(project, document):
        for _, node in walk(data.roots):
            if isinstance(node, Mapping) and len({entry.name for entry in node.entries}) < len(node.entries):
                settings = [_Setting(entry.name, entry.key, entry.value.text.text) for entry in node.entries]
                yield settings, node.text.text[:1] != "{", data.piece.language == "json"
    for python in python_snippets(project, document):
        for display in python.nodes if "{" in python.code.text else ():
            if isinstance(display, ast.Dict):
                items = [
                    (key, value)
                    for key, value in zip(display.keys, display.values, strict=True)
                    if isinstance(key, ast.Constant) and key.value not in (..., "...")
                ]
                if len({key.value for key, _ in items}) < len(items):
                    settings = [
                        _Setting(key.value, python.text_of(key).strip("\"'"), python.text_of(value).text)
                        for key, value in items
                    ]
                    yield settings, False, False
