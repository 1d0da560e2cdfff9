"""Python that doesn't parse.

An example with a syntax error fails before its first line runs. This checks Python blocks, doctests, notebook cells,
`python -c`, heredocs, the new side of a diff, and unlabelled blocks that evidently are Python: those with an import, a
`def`, a `class`, a loop, or a line that calls into one of the project's packages. A block that is valid in another
language draws one warning, about its label.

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

A label only colours a block, which may as well hold output or a sketch. So a finding is `likely` only where a few small
repairs make the whole block parse, and leave an ordinary statement. A repair is of a comma, bracket, quote, colon,
keyword, continuation or indentation. It is `proved` where the code is also run, as a cell, a heredoc or an example
script is.

Anything else that doesn't parse is `possible`. So are data under a Python label where many pages have that, a line that
breaks off with `...`, and a block that stops among the indented items of an open bracket.

It stays silent on the following, though a mistake beside them is still found:

- prompts and their output, `...`, `<placeholders>`, templates, and lines marked `-` and `+`;
- a value that a comment leaves to the reader, as in `price = # look it up`;
- signatures without a body, and excerpts from inside a block or a call;
- top-level `await`, and the syntax of every Python up to 3.15;
- magics, and whatever else IPython may run, such as a magic without its `%`.

A cell whose saved output shows that it ran is left alone.
"""

import ast
from collections.abc import Iterator

from truedoc.context.stand_ins import is_made_up
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem
from truedoc.queries.project import Project
from truedoc.references.shown import is_shown
from truedoc.rules.base import Rule
from truedoc.rules.snippet._verdicts import MOST_FLAWS, grounds_of, mislabelled, problem_of, without_flaws
from truedoc.snippets.alternatives import are_set_apart
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.shorthand import PLACEHOLDER
from truedoc.snippets.python.snippet import Failure, PythonSnippet
from truedoc.snippets.repairs.python import is_python_slip
from truedoc.snippets.repairs.truncation import may_be_cut_short
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.scanner import mask
from truedoc.text.regex import regex

RULE = Rule("error", "syntax", needs=("code_blocks",), yields_to=("unclosed-fence", "broken-shell"))

_REFLOWED = regex(r"(?m)^[ \t]*+>>> [^\n#]{1,300}? (>>>|\.\.\.(?<=[,(\[{] \.\.\.)(?= [\w\"']))(?= |$)")
_BREAKS_OFF = regex(r"[^\s>] *+(?:\.\.\.|…) *+(?:#.*)?$")
_KEYWORD = regex(r"[(,]\s*+(?:#.*\s*+)*+(\w++) ?=(?!=)")
_LAST_ARGUMENT = regex(r",\s*+(\w++),?\s*+\)")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for snippet in python_snippets(project, document):
        problems = [*_syntax_errors(project, document, snippet), *_repeated_keywords(snippet)]
        yield from problems
        if not problems:
            yield without_flaws(snippet.piece, snippet.doubt)


def _syntax_errors(project: Project, document: Document, snippet: PythonSnippet) -> Iterator[Problem]:
    piece = snippet.piece
    if not snippet.failures:
        return
    if snippet.is_session and (prompt := _REFLOWED.search(piece.code.text)):
        message = "this prompt is in the middle of a line, as if the session had been wrapped like prose"
        yield problem_of(piece, Flaw(piece.code.group(prompt, 1), message), grounds_of(piece, is_slip=True))
    elif problem := mislabelled(piece, snippet.flaws):
        yield problem
    else:
        for failure in snippet.failures[:MOST_FLAWS]:
            is_abridged = (
                _trails_off(failure) or _is_at_an_ellipsis(failure.flaw) or may_be_cut_short(piece, failure.code)
            )
            grounds = grounds_of(piece, is_slip=not is_abridged and is_python_slip(*failure))
            if _is_broken_by_an_escape(failure.flaw) and not is_shown(project, document):
                grounds = grounds.doubted("context", "it reads well in the source, and no page shows this docstring")
            yield problem_of(piece, failure.flaw, grounds)


def _trails_off(failure: Failure) -> bool:
    """Whether the flaw is that a stand-in takes the place of further arguments, as in `brew(minutes=3, xxx)`."""
    if "follows keyword" not in failure.flaw.message:
        return False
    return any(name == PLACEHOLDER or is_made_up(name) for name in _LAST_ARGUMENT.findall(mask(failure.code.text)))


def _is_at_an_ellipsis(flaw: Flaw) -> bool:
    """Whether the flaw's line breaks off with `...`, which may stand for the very mark that is missing."""
    return _BREAKS_OFF.search(flaw.text.source.line_text(flaw.text.line)) is not None


def _is_broken_by_an_escape(flaw: Flaw) -> bool:
    """Whether a `\\n` in a docstring that isn't raw has split a string."""
    return "unterminated string" in flaw.message and "\\n" in flaw.text.source.line_text(flaw.text.line)


def _repeated_keywords(snippet: PythonSnippet) -> Iterator[Problem]:
    """A problem for each keyword that a call passes twice, which Python finds only when it compiles."""
    names = _KEYWORD.findall(snippet.code.text)
    if snippet.tree is None or len(set(names)) == len(names):
        return
    for node in snippet.nodes:
        if isinstance(node, ast.Call):
            seen: dict[str, ast.keyword] = {}
            for keyword in node.keywords:
                name = keyword.arg
                if not name or PLACEHOLDER in name:
                    continue
                if name in seen:
                    text = snippet.text_of(keyword)
                    grounds = grounds_of(snippet.piece, is_slip=not are_set_apart(snippet.text_of(seen[name]), text))
                    flaw = Flaw(text[: len(name)], f"this call passes `{name}` twice")
                    yield problem_of(snippet.piece, flaw, grounds)
                seen[name] = keyword
