"""Evidence that a block is meant to run as it stands. Most blocks show only what their section is about."""

from __future__ import annotations

import ast
from itertools import takewhile

from truedoc.context.omissions import notes_an_omission
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.examples.inventory import bound_names, take_inventory
from truedoc.examples.uses import CallUse, Uses
from truedoc.python.binding import Bound
from truedoc.queries.project import Project
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text import Fragment
from truedoc.text.regex import regex

_WORD = regex(r"\w+")
_COMMENT_FOR_A_BODY = regex(r"(?m):\n(?:[ \t]++#.*+\n)++[ \t]++pass$|:\n[ \t]++pass[ \t]++#")
_LINE_LEFT_OUT = regex(r"(?m)^(?:>>> |#.{0,80})?(?:\.\.\.|…)")
_FEWEST_STEPS_OF_A_PROGRAM = 2
_FARTHEST_COMMENT = 200


def is_whole(snippet: PythonSnippet) -> bool:
    """Whether it has imports, and shows no line as left out."""
    return bool(imports_of(snippet)) and is_unabridged(snippet)


def is_unabridged(snippet: PythonSnippet) -> bool:
    """Whether it shows no line as left out."""
    code = snippet.piece.code.text
    is_cut = notes_an_omission(code) or (not snippet.is_session and _LINE_LEFT_OUT.search(code))
    return snippet.is_exact and not is_cut and snippet.piece.origin != "diff"


def why_page_complete(project: Project, document: Document, uses: Uses, name: str) -> str | None:
    """What shows that a page's examples are a program which lacks only this name, and not a string of excerpts."""
    if any(each.name != name for each in uses.unbound):
        return None
    snippets, first = python_snippets(project, document), uses.unbound[0].setting.snippet
    if first not in snippets or not is_unabridged(first) or _is_outline(first):
        return None
    # An indented block is quoted from a longer program, as may be any block beside an included file.
    if first.piece.code.text[0] in " \t" or any(each.form != "toctree" for each in document.includes):
        return None
    so_far = snippets[: snippets.index(first) + 1]
    packages = {_package(module) for each in so_far for module in imports_of(each).values()}
    statements = [node for each in snippets for node in each.nodes if isinstance(node, ast.stmt)]
    steps = sum(not isinstance(each, (ast.Import, ast.ImportFrom)) for each in statements)
    if packages <= STANDARD_MODULES or steps < _FEWEST_STEPS_OF_A_PROGRAM:
        return None
    return "the page's examples bind every other name that they use"


def why_self_contained(project: Project, document: Document, snippet: PythonSnippet) -> str | None:
    """What shows that a block's imports are there to make it run, and not only to say where its subject lives."""
    # A fragment often imports the odd name of the standard library, and takes all others for granted.
    imports = [name for name, module in imports_of(snippet).items() if _package(module) not in STANDARD_MODULES]
    if _is_outline(snippet):
        return None
    for other in python_snippets(project, document):
        is_earlier = other.code.start < snippet.code.start
        if is_earlier and (repeated := imports_of(other).keys() & imports):
            return f"the example imports `{min(repeated)}` again, as one does that stands alone"
    subjects = _subjects(project, document, snippet)
    aside = next((name for name in imports if subjects.isdisjoint({name, *_attributes_read(snippet, name)})), None)
    return aside and f"the example imports `{aside}`, which its section isn't about"


def why_shorthand(document: Document, call: CallUse, bound: Bound) -> str | None:
    """Why a call that lacks a required argument may leave it out on purpose.

    A call is taken to be whole if it passes a positional or a required argument. If it passes nothing, or only options,
    it is whole only where its own block imports the callee, or the page defines it. A call on an object that only other
    examples bind is never whole, since outlines of how the project works drop arguments too.
    """
    snippet = call.setting.snippet
    if call.guess and call.guess.basis != "page" and call.root != call.name:
        return f"`{call.root}` is known only from other examples, so this one may be a sketch"
    if _spells_signature(call, bound):
        return "it names the method's parameters, as a signature does"
    if any(isinstance(key, int) or slot.is_required for key, slot in bound.slots.items()):
        return None
    if not call.arguments and ("(...)" in snippet.piece.code.text or _has_comment_for_arguments(call.text)):
        return "the example leaves arguments to the reader"
    is_the_pages = call.callee is None or call.root == "self"
    is_at_hand = document.owner is not None or is_the_pages or call.root in _bound_anywhere(snippet)
    return None if is_at_hand else f"the example doesn't import or define `{call.root}`, so it may be a sketch"


def _spells_signature(call: CallUse, bound: Bound) -> bool:
    """Whether it is like `Cart.add(sku)`: a method of a class, with its own parameters as names that nothing binds."""
    parameters = [each.name for each in bound.signature.slots]
    written = [getattr(each.value, "id", None) for each in call.arguments if isinstance(each.key, int)]
    is_spelled = bool(written) and ["self", *written] == parameters[: len(written) + 1]
    return is_spelled and _bound_anywhere(call.setting.snippet).isdisjoint(written)


def continues_page(project: Project, document: Document, snippet: PythonSnippet) -> bool:
    """Whether it reads a name that an earlier block binds."""
    earlier = takewhile(lambda each: each is not snippet, python_snippets(project, document))
    return not take_inventory(earlier).globals.isdisjoint(take_inventory([snippet]).reads)


def elides_arguments(snippet: PythonSnippet) -> bool:
    """Whether a call has `...` for all its arguments, as no code has that is meant to run."""
    nodes = snippet.nodes
    # In `sku: str = Field(...)`, it is a value that marks the field as required.
    defaults = {each.value for each in nodes if isinstance(each, ast.AnnAssign)}
    defaults |= {value for each in nodes if isinstance(each, ast.arguments) for value in each.defaults}
    calls = (each for each in nodes if isinstance(each, ast.Call))
    return any(snippet.text_of(each).text.endswith("(...)") for each in calls if each not in defaults)


def _is_outline(snippet: PythonSnippet) -> bool:
    """Whether a comment or `...` stands in place of a call's arguments, a comment for a body, or a type for a value."""
    if elides_arguments(snippet):
        return True
    if any(isinstance(each, ast.AnnAssign) and each.value is None for each in snippet.statements):
        return True
    calls = [each for each in snippet.nodes if isinstance(each, ast.Call) and not each.args and not each.keywords]
    lacks_arguments = any(_has_comment_for_arguments(snippet.text_of(each.func)) for each in calls)
    return lacks_arguments or bool(_COMMENT_FOR_A_BODY.search(snippet.piece.code.text))


def imports_of(snippet: PythonSnippet) -> dict[str, str]:
    """The names that the block's top level imports, each with the module that it is or comes from."""
    found = {}
    for statement in snippet.statements:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            for alias in statement.names:
                module = alias.name if isinstance(statement, ast.Import) else statement.module or ""
                found[alias.asname or alias.name.partition(".")[0]] = module
    return found


def _package(module: str) -> str:
    return module.partition(".")[0]


def _has_comment_for_arguments(callee: Fragment) -> bool:
    """Whether the brackets after a callee open with a comment, as in `Item(  # your fields`."""
    after = callee.source.text[callee.end : callee.end + _FARTHEST_COMMENT]
    return after.startswith("(") and after[1:].lstrip(' \t\n>."').startswith("#")


def _subjects(project: Project, document: Document, snippet: PythonSnippet) -> set[str]:
    """The words that the block's section has in its heading and its inline code."""
    shape = outline(project, document)
    section = shape.section_at(snippet.code.start)
    texts = [each.text.text for each in document.inline_code if shape.section_at(each.text.start) is section]
    return set(_WORD.findall(" ".join([section.heading.plain if section else "", *texts])))


def _attributes_read(snippet: PythonSnippet, name: str) -> set[str]:
    attributes = (each for each in snippet.nodes if isinstance(each, ast.Attribute))
    return {each.attr for each in attributes if isinstance(each.value, ast.Name) and each.value.id == name}


def _bound_anywhere(snippet: PythonSnippet) -> set[str]:
    nodes = snippet.nodes
    statements = [each for each in nodes if isinstance(each, ast.stmt)]
    return {*bound_names(statements), *(each.arg for each in nodes if isinstance(each, ast.arg))}
