"""Python that doesn't parse.

An example with a syntax error fails before its first line runs. This checks Python blocks, doctests, notebook cells,
`python -c`, heredocs, the new side of a diff, and unlabelled blocks that evidently are Python: those with an import, a
`def`, a `class` or a loop. A block that is valid in another language draws one warning, about its label.

Wrong:

    -- README.md --
    ```python
    order = dict(sku="tea" count=2)
    ```

Right:

    -- README.md --
    ```python
    order = dict(sku="tea", count=2)
    ```

It stays silent on shorthand: prompts and their output, `...`, `<placeholders>`, templates, magics, top-level `await`,
signatures without a body, excerpts from inside a block or a call, and a keyword's values listed with a comment each.
A mistake beside these is still found. It also leaves alone a log, a test report or a printed object, lines marked `-`
and `+`, syntax newer than Python 3.11, and an example that the page calls wrong or shows with its `SyntaxError`.
Nor does it judge a command's output, another notation in Python's colours, or the copies in `versioned_docs`.
"""

import ast
from collections.abc import Iterator
from dataclasses import replace

from truedoc.document.model import Document
from truedoc.findings import Outcome, Unverified
from truedoc.queries.project import Project
from truedoc.references.shown import is_shown
from truedoc.rules.base import Rule
from truedoc.rules.snippet._verdicts import verdicts
from truedoc.snippets.intent import are_annotated_choices
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.trees import all_nodes
from truedoc.text.regex import regex

RULE = Rule("error", "syntax", needs=("code_blocks",), yields_to=("unclosed-fence", "broken-shell"))

_REFLOWED = regex(r"(?m)^[ \t]*+>>> [^\n#]{1,300}? (>>>|\.\.\.(?<=[,(\[{] \.\.\.)(?= [\w\"']))(?= |$)")
_PROSE = regex(r"`|^\s*[A-Z][a-z]*(?: [a-z]+){3}")
_KEYWORD = regex(r"[(,]\s*+(?:#.*\s*+)*+(\w++) ?=(?!=)")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for snippet in python_snippets(project, document):
        if document.page.is_history and any("parentheses in call" in flaw.message for flaw in snippet.flaws):
            # Python 2 was right when this was written.
            continue
        if snippet.flaws and _reads_well_in_source(snippet) and not is_shown(project, document):
            yield Unverified(snippet.flaws[0].text.location(), "no page shows this docstring")
            continue
        if snippet.flaws and snippet.is_session and (prompt := _REFLOWED.search(snippet.piece.code.text)):
            message = "this prompt is in the middle of a line, as if the session had been wrapped like prose"
            snippet = replace(snippet, flaws=(Flaw(snippet.piece.code.group(prompt, 1), message),))
        repeats = tuple(_repeated_keywords(snippet))
        yield from verdicts(replace(snippet, flaws=snippet.flaws + repeats) if repeats else snippet, document)


def _reads_well_in_source(snippet: PythonSnippet) -> bool:
    """Whether only rendering breaks it: a `\\n` in a docstring that isn't raw, or prose that is indented like code."""
    flaw = snippet.flaws[0]
    line = flaw.text.source.line_text(flaw.text.line)
    if "unterminated string" in flaw.message and "\\n" in line:
        return True
    return not snippet.is_session and not snippet.piece.block.is_labelled and _PROSE.search(line) is not None


def _repeated_keywords(snippet: PythonSnippet) -> Iterator[Flaw]:
    """A flaw for each keyword that a call passes twice, which Python finds only when it compiles."""
    names = _KEYWORD.findall(snippet.code.text)
    if snippet.tree is None or len(set(names)) == len(names):
        return
    for node in all_nodes(snippet.tree):
        if isinstance(node, ast.Call):
            seen: dict[str, ast.keyword] = {}
            for keyword in node.keywords:
                name = keyword.arg
                if not name or PLACEHOLDER in name:
                    continue
                if name in seen and not are_annotated_choices(snippet.text_of(seen[name]), snippet.text_of(keyword)):
                    yield Flaw(snippet.text_of(keyword)[: len(name)], f"this call passes `{name}` twice")
                seen[name] = keyword
