"""One mapping sets a key twice.

Most parsers keep the last value without a word, so the reader who pastes the block gets only one of the settings that
it shows. This checks JSON, YAML, TOML and Python's dictionary displays. It is a warning because the block may be a list
of alternatives: the evidence is that no comment says so. TOML refuses such a file, so there it is an error.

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
    # or, on Saturdays
    opens: 10
    ```

It stays silent where a comment marks the alternatives, on separate YAML documents, on a key that overrides a merge, on
the branches of a template, and where a `...` may hide the start of another mapping.
"""

import ast
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Related
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.snippets.data import data_snippets
from truedoc.snippets.intent import are_annotated_choices, shows_a_mistake
from truedoc.snippets.pieces import Piece
from truedoc.snippets.python.find import python_snippets
from truedoc.syntax.data.tree import Mapping, walk
from truedoc.syntax.python.trees import all_nodes
from truedoc.text import Fragment
from truedoc.text.regex import regex

RULE = Rule("warning", "syntax", needs=("code_blocks",), yields_to=("unclosed-fence",))

_COMMENT = regex(r"(?m)(?:^|[ \t,])(?:#|//|/\*)(.*)")
_ALTERNATIVE = regex(
    r"(?i)^\W*(?:or|if|for|when|with|without|on|to|using|use|before|after|old|new|good|bad|now|then|same|also)\b"
    r"|\b(?:alternativ\w+|either|instead|otherwise|equivalent\w*|variants?|examples?|e\.g|one of|choose|pick"
    r"|(?:option|case|method|way) \w\b)|\bor\W*$|\w\.(?:ya?ml|json|toml)\b|或"
)
_BRANCH = regex(r"\{[{%]-? *(?:else|elif|end)")
_ELLIPSIS_LINE = regex(r"(?m)^[ \t#]*+(?:\.\.\.|…)")
_COMMENT_KEY = regex(r"(?i)[_$/#]+(?:comment|note)?|comment")
_REACH = 20_000

_Key = tuple[object, Fragment]


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for piece, keys, is_open in _mappings(document, project):
        first_of: dict[object, Fragment] = {}
        judged: set[object] = set()
        for name, key in keys:
            first = first_of.setdefault(name, key)
            if first is key or name in judged or _COMMENT_KEY.fullmatch(key.text):
                continue
            if _are_alternatives(piece, first, key, is_open) or are_annotated_choices(first, key):
                first_of[name] = key
            elif not shows_a_mistake(document, piece.block):
                judged.add(name)
                yield Problem(
                    key.location(),
                    f"`{key.text}` is set twice in one mapping",
                    key.text,
                    "remove one; if they are alternatives, say so in a comment or show each in its own block",
                    (Related(first.location(), "first set here"),),
                    severity="error" if piece.language == "toml" else None,
                )


def _mappings(document: Document, project: Project) -> Iterator[tuple[Piece, list[_Key], bool]]:
    """Each mapping's keys, and whether it lacks brackets to show where it ends."""
    for data in data_snippets(project, document):
        for _, node in walk(data.roots):
            if isinstance(node, Mapping) and len({entry.name for entry in node.entries}) < len(node.entries):
                yield data.piece, [(entry.name, entry.key) for entry in node.entries], node.text.text[:1] != "{"
    for python in python_snippets(project, document):
        for display in all_nodes(python.tree) if python.tree and "{" in python.code.text else ():
            if isinstance(display, ast.Dict):
                keys = [key for key in display.keys if isinstance(key, ast.Constant) and key.value not in (..., "...")]
                if len({key.value for key in keys}) < len(keys):
                    yield python.piece, [(key.value, python.text_of(key).strip("\"'")) for key in keys], False


def _are_alternatives(piece: Piece, first: Fragment, second: Fragment, is_open: bool) -> bool:
    source = first.source
    end = min(source.offset(second.line + 1), piece.code.end)
    between = source.text[max(first.start, end - _REACH) : end]
    if _BRANCH.search(between) or (is_open and _ELLIPSIS_LINE.search(between)):
        return True
    above = source.line_text(first.line - 1) if first.line > piece.code.line else ""
    comments = _COMMENT.findall(between) + (_COMMENT.findall(above) if above.lstrip()[:1] in "#/" else [])
    return any(_ALTERNATIVE.search(comment) for comment in comments)
