"""The names that executed blocks lack. Such blocks leave nothing to the reader, but much can bind a name unseen."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from truedoc.context.lexicon.python_names import KERNEL_NAMES, PLAIN_MAGICS
from truedoc.discovery.checked import checked_files
from truedoc.discovery.sites import all_sites
from truedoc.document.model import Document
from truedoc.examples.completeness import imports_of
from truedoc.examples.execution import is_meant_to_pass, runner_of
from truedoc.examples.inventory import take_inventory
from truedoc.examples.unbound.reads import Read, free_reads
from truedoc.examples.uses import Unbound
from truedoc.generators.base.model import Runner
from truedoc.generators.catalogue import generator_of
from truedoc.markup.documents import documents
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.text import Unreadable
from truedoc.text.regex import regex

_WORD = regex(r"[^\W\d]\w*")
_MAGIC = regex(r"(?m)^[ \t]*+(?:In ?\[\d*\]: )?%%?(?:(?:re)?load_ext +)?([A-Za-z]\w*)(.*)")
_BINDS_ANY_NAME = regex(
    r"import\s+\*|\b(?:exec|globals|locals|vars)\(|\bget_ipython\(\)\.|= ?[\w.]*get_ipython\(|\bbuiltins\b|\b__main__\."
)
_GIVES_DOCTESTS_NAMES = regex(r"doctest_namespace|Sybil|globs")
_PLOT = regex(r"[\s.`~:{]*plot(?:::|\})")
_MAY_BE_RUN = regex(r">>>|(?:testsetup|testcode|doctest|ipython)(?:::|\})")


class Lack(NamedTuple):
    """A name that an executed block reads, and that is unbound when the blocks are run in order."""

    use: Unbound
    is_bound_later: bool
    is_reached: bool
    """It stands in no function, or in one that the blocks go on to use."""


def lacks(project: Project, document: Document) -> Iterator[Lack]:
    """The unbound names in the page's executed blocks. None are given where something unseen may bind names."""
    snippets = python_snippets(project, document)
    for runner in dict.fromkeys(filter(None, map(runner_of, snippets))):
        run = _run_by(runner, snippets)
        given = _given(project, document, runner)
        if given is not None and any(map(imports_of, run)):
            yield from _lacks_in(document, run, given)


def _run_by(runner: str, snippets: Iterable[PythonSnippet]) -> list[PythonSnippet]:
    # Doctest runs a bare `>>>` paragraph along with its directives.
    return [each for each in snippets if runner_of(each) == runner or (runner == "doctest" and each.is_session)]


def _lacks_in(document: Document, run: list[PythonSnippet], given: set[str]) -> Iterator[Lack]:
    whole = take_inventory(run)
    # Doctest runs the set-up first, wherever it stands.
    setups = [each for each in run if "testsetup" in each.piece.block.text.text.partition("\n")[0]]
    bound = given | whole.shared | take_inventory(setups).globals
    for snippet in run:
        if runner_of(snippet) and not snippet.flaws and is_meant_to_pass(document, snippet.piece.block):
            for read in free_reads(snippet):
                name = read.use.name
                is_bound_later = name in whole.globals
                # Doctest's directives test that a function can be defined, and so allow any sketch in its body.
                if read.use.setting.is_deferred and runner_of(snippet) == "doctest":
                    continue
                if name not in bound and not name.startswith("_") and (read.is_prompt or not is_bound_later):
                    yield Lack(read.use, is_bound_later, _is_reached(read, whole.reads))
        bound |= take_inventory([snippet]).globals


def _is_reached(read: Read, names_read: Container[str]) -> bool:
    setting = read.use.setting
    is_function = isinstance(setting.statement, (ast.FunctionDef, ast.AsyncFunctionDef))
    return not setting.is_deferred or (is_function and getattr(setting.statement, "name", None) in names_read)


def _given(project: Project, document: Document, runner: Runner) -> set[str] | None:
    """The names that something other than plain statements may bind for a runner. None where that may be any."""
    preamble = _preamble(project, document, runner)
    blocks = [each for each in document.code_blocks if each.form in ("cell", "directive", "doctest")]
    code = "\n".join([preamble or "", *(each.code.text for each in blocks)])
    magics = _MAGIC.findall(code)
    if preamble is None or _BINDS_ANY_NAME.search(code) or any(name not in PLAIN_MAGICS for name, _ in magics):
        return None
    if _has_unseen_blocks(document):
        return None
    timed = ("time", "timeit", "prun")
    words = _WORD.findall(" ".join([preamble, *(rest for name, rest in magics if name not in timed)]))
    return {*words, *(() if runner == "doctest" else KERNEL_NAMES)}


def _has_unseen_blocks(document: Document) -> bool:
    """Whether the page pulls in markup or code that may be run with its own."""
    is_included = any(each.form not in ("toctree", "literalinclude") for each in document.includes)
    is_loaded = any("load" in each.options for each in document.code_blocks) or any(
        each.name in ("code-cell", "jupyter-execute", "jupyter-kernel") for each in document.directives
    )
    return is_included or is_loaded or bool(document.templates) or "\n{{ " in f"\n{document.text.text}"


def is_preloaded(project: Project, document: Document, use: Unbound) -> bool:
    """Whether the project's set-up for its examples may bind the name."""
    snippet = use.setting.snippet
    # A plot is run too, but its options decide what it shares with others, so only its set-up is read.
    runner = "plot" if _PLOT.match(snippet.piece.block.text.text) else runner_of(snippet)
    if runner is None and not snippet.is_session:
        return use.name in _WORD.findall(_fixtures(project))
    preamble = _preamble(project, document, runner or "doctest")
    if preamble is None:
        return runner is not None
    return use.name in _WORD.findall(preamble) or (runner is not None and bool(_BINDS_ANY_NAME.search(preamble)))


def _preamble(project: Project, document: Document, runner: Runner) -> str | None:
    """The code that the site and the fixtures run before a runner's blocks. None where some of it can't be read."""
    sites = [document.page.site] if document.page.site else all_sites(project)
    parts = [generator_of(each).preamble(each, runner) for each in sites]
    if None in parts:
        return None
    return "\n".join([*filter(None, parts), _fixtures(project) if runner == "doctest" else ""])


@query
def _fixtures(project: Project) -> str:
    """The text of each `conftest.py` that gives names to the examples which pytest runs."""
    texts = (text_of(project, path) for path in _conftests(project))
    return "\n".join(filter(_GIVES_DOCTESTS_NAMES.search, texts))


@stored_query
def _conftests(project: Project) -> tuple[str, ...]:
    return tuple(path for path in project.files() if posixpath.basename(path) == "conftest.py")


def why_shared(project: Project, document: Document, use: Unbound) -> str | None:
    """Why the blocks of another file may bind the name.

    IPython's shell lasts for the whole build, and doctest runs a page together with the docstrings that it shows.
    """
    runner = runner_of(use.setting.snippet)
    is_shared = runner == "ipython" or (runner == "doctest" and bool(document.owner or document.api_entries))
    path = _file_that_binds(project, use.name, str(runner)) if is_shared else None
    return path and f"an example in {path} binds `{use.name}`, and may run before this one"


@stored_query
def _file_that_binds(project: Project, name: str, runner: str) -> str | None:
    for path in checked_files(project):
        text = text_of(project, path)
        may_bind = name in text and _MAY_BE_RUN.search(text)
        if may_bind and name in _bound_in(project, path, runner):
            return path
    return None


@stored_query
def _bound_in(project: Project, path: str, runner: str) -> list[str]:
    try:
        snippets = [each for document in documents(project, path) for each in python_snippets(project, document)]
    except Unreadable:
        return []
    return sorted(take_inventory(_run_by(runner, snippets)).globals)
