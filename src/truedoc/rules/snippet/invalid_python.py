"""Python that doesn't parse.

An example with a syntax error fails before its first line runs. This checks Python blocks, doctests, notebook cells,
`python -c`, heredocs, the new side of a diff, and unlabelled blocks that evidently are Python: those with an import, a
`def`, a `class` or a loop. A block that is valid in another language is reported as mislabelled.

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
signatures without a body, and excerpts from inside a block or a call. A mistake beside these is still found. It also
leaves alone a log or a printed object, syntax newer than Python 3.11, and an example that the page calls wrong or shows
with its `SyntaxError`.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace

from truedoc.analysis.snippets.pieces import Flaw
from truedoc.analysis.snippets.python import PLACEHOLDER, PythonSnippet, python_snippets
from truedoc.findings import Outcome
from truedoc.model.document import Document
from truedoc.model.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.snippet._verdicts import verdicts

RULE = Rule("error", needs=("code_blocks",), yields_to=("unclosed-fence", "broken-shell"))

_KEYWORD = re.compile(r"[(,]\s*+(?:#.*\s*+)*+(\w++) ?=(?!=)")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for snippet in python_snippets(project, document):
        if document.page.is_history and any("parentheses in call" in flaw.message for flaw in snippet.flaws):
            # Python 2 was right when this was written.
            continue
        repeats = tuple(_repeated_keywords(snippet))
        yield from verdicts(replace(snippet, flaws=snippet.flaws + repeats) if repeats else snippet, document)


def _repeated_keywords(snippet: PythonSnippet) -> Iterator[Flaw]:
    """Python finds these when it compiles, not when it parses."""
    names = _KEYWORD.findall(snippet.code.text)
    if snippet.tree is None or len(set(names)) == len(names):
        return
    for node in ast.walk(snippet.tree):
        if isinstance(node, ast.Call):
            seen = set()
            for keyword in node.keywords:
                if keyword.arg and keyword.arg in seen and PLACEHOLDER not in keyword.arg:
                    yield Flaw(snippet.text_of(keyword)[: len(keyword.arg)], f"this call passes `{keyword.arg}` twice")
                seen.add(keyword.arg)
