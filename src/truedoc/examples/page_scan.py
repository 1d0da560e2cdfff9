"""Where the docs get each name from. It scans their text: evaluating every page for the sake of one is too slow."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from truedoc.context.lexicon.python_names import STANDARD_NAMES
from truedoc.discovery.checked import checked_files
from truedoc.discovery.pages import page_at
from truedoc.queries.project import Project, ask_each, focused_query, query, stored_query
from truedoc.syntax.python.import_lines import import_lines
from truedoc.text.regex import regex

# Each pattern opens with fixed text, which the regex engine finds fast. A line may start with a prompt or a quote.
_LINE = r"""\n[ \t>."]*+"""
_DOTTED = r"[A-Za-z_][\w.]{0,200}+"
_STATEMENT = regex(
    rf"{_LINE}(?:(?:async )?(?:class|def) (?P<defined>\w++)"
    rf"|(?:async )?with (?P<entered>{_DOTTED})\([^\n]{{0,300}}\) as (?P<alias>\w++):"
    rf"|(?P<name>\w++)(?:: [\w.]++)? = (?:await )?(?P<callee>{_DOTTED})\()"
)
_ANNOTATION = regex(r": (?<=\w: )((?:\w++\.){0,9}[A-Z]\w*+)(?=[,)\[]| =| \| None)")
_LAST_WORD = regex(r"(?<![\w.])[a-z_]\w*\Z")
_PROMPTED_LINE = regex(r">>> [^\n]*+")
_LONGEST_NAME = 60


class Origin(NamedTuple):
    """One way in which a page binds a name."""

    kind: Literal["import", "call", "annotation", "definition"]
    dotted: str
    """What it imports, calls or names as the type, through the page's imports. Empty for what the page defines."""
    is_absolute: bool
    """Otherwise the page doesn't say what the first name is."""


_DEFINED = Origin("definition", "", is_absolute=False)


@stored_query
def page_origins(project: Project, path: str) -> dict[str, tuple[Origin, ...]]:
    """How the examples of one file bind each name. Of a module, only the sessions in its docstrings count."""
    text = "\n" + _examples_text(project, path)
    found: defaultdict[str, dict[Origin, None]] = defaultdict(dict)
    imported: dict[str, str] = {}
    for name, dotted in _imports(text):
        imported[name] = dotted
        found[name][Origin("import", dotted, is_absolute=True)] = None
    statements = list(_STATEMENT.finditer(text))
    defined = {each["defined"] for each in statements if each["defined"]}

    def origin(kind: Literal["call", "annotation"], written: str) -> Origin:
        first, dot, rest = written.partition(".")
        if first in defined:
            return _DEFINED
        return Origin(kind, imported.get(first, first) + dot + rest, is_absolute=first in imported)

    for name in sorted(defined):
        found[name][_DEFINED] = None
    for each in statements:
        if not each["defined"]:
            found[each["name"] or each["alias"]][origin("call", each["callee"] or each["entered"])] = None
    for each in _ANNOTATION.finditer(text):
        if parameter := _LAST_WORD.search(text, max(0, each.start() - _LONGEST_NAME), each.start()):
            found[parameter[0]][origin("annotation", each[1])] = None
    return {name: tuple(origins) for name, origins in found.items()}


def _examples_text(project: Project, path: str) -> str:
    page = page_at(project, path)
    source = project.source(path) if page else None
    if page is None or source is None:
        return ""
    if page.kind == "module":
        return "".join(f"\n{line}" for line in _PROMPTED_LINE.findall(source.text))
    return source.text.replace('\\n",\n', "\n") if page.kind == "notebook" else source.text


def _imports(text: str) -> Iterator[tuple[str, str]]:
    """Each name that the text imports, with its dotted name."""
    for line in import_lines(text, "page"):
        yield from line.bindings()


def _binds_otherwise(name: str, old: dict[str, tuple[Origin, ...]], new: dict[str, tuple[Origin, ...]]) -> bool:
    return old.get(name) != new.get(name)


@focused_query(page_origins, _binds_otherwise)
def origins_of(project: Project, name: str) -> list[tuple[Origin, int]]:
    """Each way in which the docs bind a name, with the number of files that do so, commonest first."""
    return Counter(_all_origins(project).get(name, ())).most_common()


@query
def _all_origins(project: Project) -> dict[str, list[Origin]]:
    found: defaultdict[str, list[Origin]] = defaultdict(list)
    for origins in ask_each(project, page_origins, _current_files(project)).values():
        for name, each in origins.items():
            found[name] += each
    return found


@query
def _current_files(project: Project) -> tuple[str, ...]:
    pages = (page_at(project, path) for path in checked_files(project))
    return tuple(page.path for page in pages if page and not page.is_history)


@stored_query
def methods_called_on(project: Project, owner: str) -> list[str]:
    """The methods that the docs call on anything that is written as this dotted name."""
    pattern = re.compile(rf"{re.escape(owner)}\.(?<![\w./-]{re.escape(owner)}\.)([a-z]\w*+)\(")
    return sorted({name for text in _texts(project) for name in pattern.findall(text)})


@stored_query
def files_using_names_of(project: Project, module: str) -> tuple[int, int]:
    """How many files' examples import from a standard module, and how many use its names with no such import."""
    names = "|".join(STANDARD_NAMES[module])
    use = re.compile(rf"(?<![\w.])(?:{names})[\[(]|(?:: |-> )(?:{names})(?=[,):]| =)")
    texts = _texts(project)
    others = [text for text in texts if f"from {module} import " not in text]
    return len(texts) - len(others), sum(bool(use.search(text)) for text in others)


@query
def _texts(project: Project) -> list[str]:
    return [text for path in _current_files(project) if (text := _examples_text(project, path))]
