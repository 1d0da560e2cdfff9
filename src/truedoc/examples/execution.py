"""Which blocks a kernel, the docs build or doctest runs, and whether anyone would hear of an error in them."""

from __future__ import annotations

from truedoc.discovery.strict_builds import stops_at_error
from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Document
from truedoc.generators.base.model import Runner
from truedoc.queries.project import Project
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.values import mapping
from truedoc.text.regex import regex

_RUNNERS: dict[str, Runner] = {
    "code-cell": "notebook",
    "doctest": "doctest",
    "ipython": "ipython",
    "jupyter-execute": "jupyter-execute",
    "testcode": "doctest",
    "testsetup": "doctest",
}
_DIRECTIVE = regex(rf"[\s.`~:{{]*({'|'.join(_RUNNERS)})(?:::|\}})")
_WRITES_A_FILE = regex(r"\s*%%(?:write)?file\b")
_NOT_RUN = regex(r"\+SKIP|@verbatim|skip-execution")
_MAY_FAIL = regex(r"@okexcept|raises-exception")


def runner_of(snippet: PythonSnippet) -> Runner | None:
    """What runs blocks of this kind. A bare `>>>` paragraph has none, since most projects never run theirs."""
    block = snippet.piece.block
    if snippet.piece.origin != "block" or _WRITES_A_FILE.match(block.code.text):
        return None
    if block.form == "cell":
        return "notebook"
    directive = _DIRECTIVE.match(block.text.text)
    return _RUNNERS[directive[1]] if directive else None


def is_meant_to_pass(document: Document, block: CodeBlock) -> bool:
    """Whether a runner's block is neither skipped nor allowed to raise, by its own options or those of its page."""
    options, said = block.options, f"{block.text.text} {block.options.get('tags', '')}"
    if options.keys() & {"skipif", "verbatim", "okexcept", "raises"} or _NOT_RUN.search(said) or _MAY_FAIL.search(said):
        return False
    site = document.page.site
    defaults = mapping(site.settings if site else {}, "execute") | mapping(document.front_matter or {}, "execute")
    evaluates, tolerates = (str(options.get(key, defaults.get(key))).lower() for key in ("eval", "error"))
    return evaluates != "false" and tolerates != "true"


def why_build_stops(project: Project, document: Document, block: CodeBlock) -> str | None:
    """Why an error in a directive's block would have failed the project's own build or tests."""
    directive, site = _DIRECTIVE.match(block.text.text), document.page.site
    if directive is None or not is_meant_to_pass(document, block):
        return None
    if site and not stops_at_error(project, site, _RUNNERS[directive[1]]):
        return None
    return f"the docs build runs each `{directive[1]}` block"
