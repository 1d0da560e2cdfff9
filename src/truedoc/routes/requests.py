"""The requests that a page shows: `GET /path`, rows of endpoint tables, and calls of a server on this machine."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from truedoc.commands.steps import Step, steps
from truedoc.context.lexicon.routes import ENDPOINT_COLUMN, REFUSES_A_REQUEST
from truedoc.document.blocks import Table
from truedoc.document.model import Document
from truedoc.queries.project import Project
from truedoc.routes.model import METHODS, Request
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment
from truedoc.text.regex import regex

_METHOD = rf"(?:{'|'.join(METHODS)})"
_LOCAL = r"(?:https?://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?P<port>:[\w${}<>]+)?"
_PATH = r"(?P<path>/(?!/)(?:[\w/.:~@%$+…-]|\\_|\{[^{}\s]*\}|<[\w:-]+>|\[[\w-]+\]|(?<=/)\([\w:]+\)|(?<=/)\*(?!\*))*+)"
_ANY_METHOD = regex(rf"\b{_METHOD}\b")
_METHOD_AND_PATH = regex(
    rf"(?<![\w-])(?P<methods>{_METHOD}(?: ?[/,|] ?{_METHOD})*)[`*]* +[`*]*(?:{_LOCAL})?(?!/ {_METHOD}\b){_PATH}"
)
_DIRECTIVE = regex(rf"http:(?P<methods>get|post|put|patch|delete):: +{_PATH}")
_PYTHON_CALL = regex(rf"\.(?P<methods>get|post|put|patch|delete)\(\s*(?:url=)?f?[\"']{_LOCAL}{_PATH}(?=[?\"'](?! ?\+))")
_CALL_FROM_BASE = regex(
    rf"\.(?P<methods>get|post|put|patch|delete)\(\s*(?:url=)?f[\"']\{{(?P<base>\w+)\}}{_PATH}(?=[?\"'](?! ?\+))"
)
_BASE = regex(rf"(?m)^[ \t]*(?:\$ )?(?:export )?(?P<base>\w+) ?= ?f?[\"']?(?:{_LOCAL}(?=[\"']|$))?")
_URL_FROM_BASE = regex(rf"\$\{{?(?P<base>\w+)\}}?{_PATH}")
_LOCAL_URL = regex(_LOCAL + _PATH)
_SHORT_URL = regex(rf"(?P<port>:\d+){_PATH}")
"""HTTPie's way of writing localhost."""
_HAS_SHORT_URL = regex(r" :\d+/")
_ANSWER_REACH = 300
_CELL = regex(rf"[`*\s]*(?:{_LOCAL})?{_PATH}(?:\?\S*)?[`*\s]*")
_LOGGED = regex(r"\S* (?:HTTP/[\d.]+\"? +)?[-(]? ?\d{3}\b")
_CLIENTS = ("curl", "wget", "http", "xh")
_CURL_BODY = regex(r"--(?:data[\w-]*|form[\w-]*|json)|-[sSkLvif]*[dF].*")
_CURL_METHOD = regex(r"(?:--request=?|-[sSkLvif]*X)(\w*)")
_CURL_OTHER_METHOD = regex(r"--(?:get|head|upload-file|config|next|proxy)|-[sSkLvif]*[GITKx].*")
_MOST_SEGMENTS = 20


def requests_in(project: Project, document: Document) -> list[Request]:
    """The requests that a page shows, in reading order. A path that is given several methods makes one for each."""
    text = document.text
    found: list[Request] = []
    if "/" not in text.text:
        return found
    is_local = any(host in text.text for host in ("localhost", "127.0.0.1", "0.0.0.0", "[::1]"))
    has_method = any(method in text.text for method in METHODS)
    patterns = ((_METHOD_AND_PATH, has_method), (_DIRECTIVE, ".. http:" in text.text), (_PYTHON_CALL, is_local))
    for pattern in (pattern for pattern, may_match in patterns if may_match):
        for match in pattern.finditer(text.text):
            if not _LOGGED.match(text.text, match.end()):
                found += _requests(text, match, re.findall(r"\w+", match["methods"].upper()))
    found += [request for table in document.tables for request in _in_table(table)]
    bases = _local_bases(text.text) if is_local else {}
    found += _sent_from_bases(text, bases)
    if is_local or _HAS_SHORT_URL.search(text.text):
        clients = [step for step in steps(project, document) if step.launch.word.value in _CLIENTS]
        found += [request for step in clients for request in _sent_by(step, bases)]
        refused = [step.command.text for step in clients if _is_shown_to_fail(step)]
        found = [each for each in found if not any(at.start <= each.path.start < at.end for at in refused)]
    distinct = {(each.path.start, each.method): each for each in found if each.path.text.count("/") <= _MOST_SEGMENTS}
    return sorted(distinct.values(), key=lambda each: each.path.start)


def _requests(text: Fragment, match: re.Match[str], methods: list[str], port: str = "") -> list[Request]:
    """A request to the matched path for each method. With no methods, a single request that states none."""
    path = text.group(match, "path")
    # A full stop or a colon at its end belongs to the sentence.
    if not path.text.endswith("..."):
        path = path[: len(path.text.rstrip(".:"))]
    port = match.groupdict().get("port") or port
    return [Request(path, method, port) for method in methods] or [Request(path, None, port)]


def _in_table(table: Table) -> Iterator[Request]:
    """The requests of the rows that have one path, and either a method or that path in a column of endpoints."""
    for row in table.rows:
        cells = [(index, match) for index, cell in enumerate(row) if (match := _CELL.fullmatch(cell.text))]
        if len(cells) != 1:
            continue
        index, match = cells[0]
        lists = (each.text for each in row if not _ANY_METHOD.sub("", each.text).strip(" `*,/|\\"))
        methods = [method for each in lists for method in _ANY_METHOD.findall(each)]
        if methods or (index < len(table.header) and ENDPOINT_COLUMN.search(table.header[index].text)):
            yield from _requests(row[index], match, methods)


def _local_bases(text: str) -> dict[str, str]:
    """The variables that the page sets only to one port of this machine, each with that port."""
    ports: dict[str, set[str]] = {}
    for match in _BASE.finditer(text):
        ports.setdefault(match["base"], set()).add(match["port"] or "")
    return {name: min(each) for name, each in ports.items() if len(each) == 1 and all(each)}


def _sent_from_bases(text: Fragment, bases: dict[str, str]) -> Iterator[Request]:
    """Calls such as `get(f"{BASE}/orders")`."""
    for match in _CALL_FROM_BASE.finditer(text.text) if bases else ():
        if match["base"] in bases:
            yield from _requests(text, match, [match["methods"].upper()], bases[match["base"]])


def _is_shown_to_fail(step: Step) -> bool:
    """Whether the rest of the command's line, or the output below it, says that the server refuses it."""
    command, script = step.command.text, step.script
    end = script.block.text.end if script.block else command.end
    following = command.source.text[command.end : min(end, command.end + _ANSWER_REACH)]
    return bool(REFUSES_A_REQUEST.search(re.split(rf"\n\s*(?:\n|\$ |(?:{'|'.join(_CLIENTS)}) )", following)[0]))


def _sent_by(step: Step, bases: dict[str, str]) -> Iterator[Request]:
    client, words = step.launch.word.value, step.launch.arguments
    for word in words:
        based = _URL_FROM_BASE.match(word.value)
        port = bases.get(based["base"], "") if based else ""
        short = _SHORT_URL.match(word.value) if client in ("http", "xh") else None
        if match := based if port else _LOCAL_URL.match(word.value) or short:
            # A request whose answer is thrown away only asks whether the server is up.
            is_meant = step.script.origin != "inline" and "/dev/null" not in step.command.text.text
            method = _curl_method(words) if client == "curl" and is_meant else None
            stated = [each.value for each in words if each.value in METHODS]
            yield from _requests(word.content, match, stated[:1] or ([method] if method else []), port)


def _curl_method(words: Sequence[Word]) -> str | None:
    """The method that curl picks for these arguments; None where they may say otherwise."""
    values = [word.value for word in words]
    for value in values:
        if match := _CURL_METHOD.fullmatch(value):
            return match[1] if match[1] in METHODS else None
    if any(map(_CURL_OTHER_METHOD.fullmatch, values)):
        return None
    if any(_CURL_BODY.fullmatch(value.partition("=")[0].partition("\n")[0]) for value in values):
        return "POST"
    return "GET" if not any(word.has_ellipsis or word.value.startswith("$") for word in words) else None
