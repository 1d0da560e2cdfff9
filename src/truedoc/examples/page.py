"""One pass over all the Python of a document."""

from __future__ import annotations

import ast
from bisect import bisect_right

from truedoc.context.showings import is_shown_on_a_page
from truedoc.document.blocks import Block, CodeBlock, Directive
from truedoc.document.claims import Code
from truedoc.document.model import Document
from truedoc.examples.expressions import Evaluator
from truedoc.examples.included import IncludedFile, included_files
from truedoc.examples.inventory import take_inventory
from truedoc.examples.programs import concerns_project, keep_what_concerns_project
from truedoc.examples.statements import Follower
from truedoc.examples.uses import Setting, Uses
from truedoc.queries.project import Project, query
from truedoc.snippets.pieces import Piece
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.parse import parse
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.text import Fragment
from truedoc.text.regex import regex

_TABS = frozenset({"tab", "tab-item", "tabitem", "group-tab", "code-tab", "tabbed", "hfoption", "md-tab-item"})
_INLINE_CALL = regex(r"(?s)@?(?:await |[\w.]{1,80} = )?[A-Za-z_][\w.]{0,200}\(.{0,400}\)(?:\.[\w.]{1,80})?")
_REBINDING = regex(r"\b(\w++)(?=[\w, ]{0,80}(?:=(?!=)| in ))|\b(?:as|def|class|import) (\w+)")
_NO_STATEMENT = ast.Pass()
_LONGEST_UNPARSED = 20_000


@query
def example_uses(project: Project, document: Document) -> Uses:
    """All that the document's Python uses: its blocks, its inline calls and the files that it includes, in order."""
    is_script = document.page.kind == "script"
    if is_script and not concerns_project(project, document):
        return Uses()
    written = [Setting(each, each.piece.block, _NO_STATEMENT) for each in python_snippets(project, document)]
    written += filter(None, map(_inline, document.inline_code))
    placed = [(each.snippet.piece.code.start, each) for each in written]
    included = included_files(project, document)
    placed += [
        (each.include.target.start, Setting(each.snippet, each.include.block, _NO_STATEMENT)) for each in included
    ]
    if not placed:
        return Uses()
    state = Evaluator(project, document, take_inventory(each.snippet for _, each in placed if not each.is_inline))
    follower = Follower(state)
    headings = [each.text.start for each in document.headings]
    for position, setting in sorted(placed, key=lambda each: each[0]):
        snippet = setting.snippet
        state.section = bisect_right(headings, position)
        state.tabs = _tabs_around(setting.block)
        if snippet.tree is None or snippet.flaws:
            state.page.forget(_may_rebind(snippet))
        if setting.is_inline:
            _follow_inline(state, setting)
        else:
            follower.follow(setting)
    if included:
        _keep_what_is_shown(state.uses, {each.snippet: each for each in included})
    if is_script and document.code_blocks[0].language == "python" and (tree := written[0].snippet.tree):
        keep_what_concerns_project(project, state.uses, tree)
        if state.uses.unbound and is_shown_on_a_page(project, document.path):
            # The page may bind what its excerpt leaves out, and is checked for that.
            state.uses.unbound.clear()
    return state.uses


def _may_rebind(snippet: PythonSnippet) -> list[str]:
    """The names that a block which doesn't parse seems to bind, by its text."""
    found = _REBINDING.findall(snippet.piece.code.text[:_LONGEST_UNPARSED])
    return [assigned or defined for assigned, defined in found]


def _keep_what_is_shown(uses: Uses, files: dict[PythonSnippet, IncludedFile]) -> None:
    """Drops the uses in those parts of an included file that the page leaves out."""

    def is_shown(setting: Setting, text: Fragment) -> bool:
        return setting.snippet not in files or files[setting.snippet].shows(text)

    uses.names = [each for each in uses.names if is_shown(each.setting, each.text)]
    uses.calls = [each for each in uses.calls if is_shown(each.setting, each.text)]
    uses.unbound = [each for each in uses.unbound if is_shown(each.setting, each.text)]
    uses.misuses = [each for each in uses.misuses if is_shown(each.setting, each.text)]
    uses.classes = [each for each in uses.classes if is_shown(each.setting, each.cls.snippet.text_of(each.cls.node))]
    uses.environment = [each for each in uses.environment if is_shown(each.setting, each.text)]


def _follow_inline(state: Evaluator, setting: Setting) -> None:
    """Evaluates inline code, which reads the page's names but binds none."""
    for statement in setting.snippet.statements:
        if isinstance(statement, (ast.Expr, ast.Assign)):
            state.setting = setting._replace(statement=statement)
            state.evaluate(statement.value)


def _inline(code: Code) -> Setting | None:
    """The setting of inline code that is a call, such as `cart.add("tea")`. None for any other."""
    text = code.text
    if "(" not in text.text or not _INLINE_CALL.fullmatch(text.text):
        return None
    # A lone `name()` is a mention of the name.
    if text.text.endswith("()") and text.text.count("(") == 1 and "." not in text.text:
        return None
    attempt = parse(text[1:] if text.text.startswith("@") else text)
    if attempt.tree is None:
        return None
    piece = Piece(text, "python", "unlabelled", CodeBlock(text, code.block, text, "python", "literal"))
    return Setting(PythonSnippet(piece, attempt.code, attempt.tree), code.block, _NO_STATEMENT, is_inline=True)


def _tabs_around(block: Block | None) -> tuple[Block, ...]:
    """The tabs that a block is or stands in, innermost first."""
    if block is None:
        return ()
    own = [block] if isinstance(block, CodeBlock) and "tab" in block.options else []
    return (*own, *(each for each in block.ancestors() if isinstance(each, Directive) and each.name in _TABS))
