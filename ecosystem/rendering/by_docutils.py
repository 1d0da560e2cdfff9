"""docutils, which renders reST for Sphinx, GitHub and PyPI alike."""

from __future__ import annotations

import io
import posixpath
import re
from collections.abc import Iterator

from docutils import nodes
from docutils.core import publish_doctree

from rendering.docutils_stand_ins import stand_ins
from rendering.model import Complaint, Renderer, lines_around
from truedoc.document.page import Page
from truedoc.markup.directives.names import KNOWN, KNOWN_ROLES
from truedoc.queries.project import Project, query

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "halt_level": 5,
    "report_level": 2,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "syntax_highlight": "none",
    "line_length_limit": 1_000_000,
}
_SWITCHED_OFF = re.compile(r"directive disabled|File and URL access deactivated")
_UNDEFINED = re.compile(r'(?:Unknown target name|Undefined substitution referenced): "(.*)"')
_PARTICULARS = re.compile(r'"[^\n]*"|\(.*\)|\d+|(?<=Anonymous hyperlink mismatch):.*')
_INCLUDE = re.compile(r"\.\. +include:: +(\S+)")
_JINJA_LINE = re.compile(r"(?m)^\{%-? *(?:for|if|set)\b")
_ADDED_OPTIONS = {"auto_pytabs.sphinx_ext": ("no-upgrade",)}
_SET_BY_SPHINX = ("release", "today", "translation progress", "version")
_ROLE = f"(?:{'|'.join(sorted(KNOWN_ROLES))})"
_LEAKS = {
    "backtick": re.compile(r"`"),
    "role": re.compile(rf":{_ROLE}:|\b{_ROLE}[:}}]\x01"),
    "link": re.compile(r"\x01[^\x02]*\s<(?:https?|mailto):"),
    "bold": re.compile(r"\*\*\w[^*\n]*\*\*"),
    "directive": re.compile(r"(?m)^\.\. ?(?:[\w-]+:|_[\w-]+:)"),
    "list item": re.compile(r"\n(?:[-*+]|[12][.)]|#\.) +[^\sa-z]|:\n[-*+] "),
    "underline": re.compile(r"(?m)^([-=~^#*+])\1{2,}$"),
    "table": re.compile(r"(?m)^(?:\+[-=]{3,}\+|={2,} +={2,}|\|? *:?-{3,}:? *\|)"),
    "doctest": re.compile(r"\n>>> "),
    "Markdown": re.compile(r"\]\((?:https?:|[\w./-]*(?:#|\.\w+\)))|(?m:^#{1,6} \w|^!!! )|<!--"),
    "conflict marker": re.compile(r"(?m)^(?:<{7}|>{7}) "),
}
_HIDDEN_DIRECTIVE = re.compile(rf"(?:{'|'.join(sorted(KNOWN))}) ?:|_[\w-]+(?:$|:\S)")
_SWALLOWED = re.compile(r"\w`+\w.*\s\S*`|\s``\S|^[^`]+`$", re.DOTALL)
"""Code that missed its own end, and ran on to that of the next."""
_VERBATIM = (nodes.literal, nodes.math, nodes.problematic, nodes.raw)


def complaints(project: Project, page: Page) -> Iterator[Complaint]:
    text = project.read(page.path).text
    lines = text.split("\n")
    with stand_ins():
        tree = publish_doctree(text, settings_overrides={**_SETTINGS, "warning_stream": io.StringIO()})
    messages = {id(each): each for each in (*tree.parse_messages, *tree.transform_messages) if each["level"] > 1}
    for message in messages.values():
        said = message[0].astext()
        if _SWITCHED_OFF.search(said):
            continue
        warning = _warning(message, tree, lines)
        if page.site is None and _JINJA_LINE.search(text):
            warning = warning._replace(source="left out", kind="the file is a template")
        elif _is_supplied(project, page, said):
            warning = warning._replace(source="left out", kind="the build supplies it")
        yield warning
    yield from _leaks(tree, lines)
    yield from _restarts(tree, lines)


def _warning(message: nodes.system_message, tree: nodes.document, lines: list[str]) -> Complaint:
    said = message[0].astext()
    about = [tree.ids[each] for each in message["backrefs"] if each in tree.ids]
    line = message.get("line") or next((_line_of(each) for each in about), 1)
    first, last = lines_around(lines, line)
    # The message about a directive or a table quotes all of it.
    quoted = sum(each.astext().count("\n") for each in message.findall(nodes.literal_block))
    if "directive" in said or "table" in said:
        last = max(last, line + quoted)
    kind = " ".join(_PARTICULARS.sub("", said.split("\n")[0]).split()).rstrip(".: ")
    return Complaint("warning", kind, line, (first, last), said[:200])


def _line_of(node: nodes.Node) -> int:
    while node.line is None and node.parent is not None:
        node = node.parent
    return node.line or 1


def _is_supplied(project: Project, page: Page, said: str) -> bool:
    """Whether a warning is about a name that the page's build defines elsewhere."""
    extensions = page.site.extensions if page.site else {}
    if any(f'unknown option: "{option}"' in said for name in extensions for option in _ADDED_OPTIONS.get(name, ())):
        return True
    undefined = _UNDEFINED.match(said)
    if undefined is None:
        return False
    name = r"\s+".join(map(re.escape, undefined[1].split()))
    if page.site and (undefined[1] in _SET_BY_SPHINX or _conf_defines(project, page.site.config, name)):
        return True
    definition = re.compile(rf"(?im)\.\. +(?:_`?{name}`?:|\|{name}\||\[#?{name}\])|`{name}\s+<|^{name}\n[^\w\s]{{3}}")
    sources = (project.source(path) for path in _joined_with(project, page) - {page.path})
    return any(source and definition.search(source.text) for source in sources)


def _conf_defines(project: Project, config: str, name: str) -> bool:
    return re.search(rf"(?i)\.\. +_`?{name}`?:|[|\"']{name}[|\"']", project.read(config).text) is not None


@query
def _includes(project: Project) -> dict[str, set[str]]:
    """For each file, the base names of those that it includes."""
    sources = (project.source(path) for path in project.files() if path.endswith((".rst", ".txt", ".inc", "conf.py")))
    return {each.path: set(map(posixpath.basename, _INCLUDE.findall(each.text))) for each in sources if each}


def _joined_with(project: Project, page: Page) -> set[str]:
    """The pages that include a page, and all that it, they or its `conf.py` include."""
    includes = _includes(project)
    name = posixpath.basename(page.path)
    hosts = {page.path, *(path for path, names in includes.items() if name in names)}
    if page.site:
        hosts.add(page.site.config)
    joined: set[str] = set()
    while fresh := hosts - joined:
        joined |= fresh
        included = {each for host in fresh for each in includes.get(host, ())}
        hosts |= {path for path in project.files() if posixpath.basename(path) in included}
    return joined


def _leaks(tree: nodes.document, lines: list[str]) -> Iterator[Complaint]:
    for block in tree.findall(lambda node: isinstance(node, nodes.paragraph | nodes.title | nodes.term | nodes.line)):
        if isinstance(block.parent, nodes.system_message):
            continue
        text = _shown_as_text(block)
        for kind, pattern in _LEAKS.items():
            if match := pattern.search(text):
                line = _line_of(block) + text.count("\n", 0, match.end() - 1)
                excerpt = text[max(0, match.start() - 40) : match.end() + 40].translate({0: "", 1: "`", 2: "`"})
                yield Complaint("leak", kind, line, lines_around(lines, line), excerpt)
    for comment in tree.findall(nodes.comment):
        opening = comment.astext().split("\n")[0]
        if _HIDDEN_DIRECTIVE.match(opening):
            for number in (number for number, line in enumerate(lines, 1) if line.strip() == f".. {opening}"):
                yield Complaint("leak", "directive read as a comment", number, (number, number), opening)


def _restarts(tree: nodes.document, lines: list[str]) -> Iterator[Complaint]:
    """The numbered lists that start again at 1, with no text between them and the one before."""
    for later in tree.findall(nodes.enumerated_list):
        above = reversed(later.parent.children[: later.parent.index(later)])
        nearest = next((each for each in above if isinstance(each, (nodes.enumerated_list, nodes.paragraph))), None)
        if isinstance(nearest, nodes.enumerated_list) and "start" not in later:
            line = _line_of(next(later.findall(nodes.paragraph), later))
            yield Complaint("leak", "list that restarts", line, lines_around(lines, line), later.astext()[:80])


def _shown_as_text(node: nodes.Node) -> str:
    """A node's text, with code and escaped characters blanked out, and `\\x01` and `\\x02` around a default role."""
    if isinstance(node, nodes.Text):
        return re.sub(r"\0.", "\0", str(node))
    if isinstance(node, nodes.title_reference):
        return f"\x01{node.astext()}\x02"
    if isinstance(node, nodes.literal) and _SWALLOWED.search(node.astext()):
        return node.astext()
    if isinstance(node, _VERBATIM):
        return "\0" + "\n\0" * node.astext().count("\n")
    return "".join(map(_shown_as_text, node.children))


RENDERER = Renderer(lambda page: page.dialect == "rst", complaints, other_rules=("duplicate-label", "undefined-label"))
