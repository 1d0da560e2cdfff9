"""The requests that a page shows: `GET /path`, rows of endpoint tables, and calls of a server on this machine."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from truedoc.commands.steps import steps
from truedoc.document.blocks import Table
from truedoc.document.model import Document
from truedoc.queries.project import Project
from truedoc.routes.model import METHODS, Request
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment
from truedoc.text.regex import regex

_METHOD = rf"(?:{'|'.join(METHODS)})"
_LOCAL = r"(?:https?://)?(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?P<port>:[\w${}<>]+)?"
_PATH = r"(?P<path>/(?!/)(?:[\w/.:~@%$+…-]|\\_|\{[^{}\s]*\}|<[\w:-]+>|\[[\w-]+\]|(?<=/)\*(?!\*))*+)"
_ANY_METHOD = regex(rf"\b{_METHOD}\b")
_METHOD_AND_PATH = regex(rf"(?<![\w-])(?P<methods>{_METHOD}(?: ?[/,|] ?{_METHOD})*)[`*]* +[`*]*(?:{_LOCAL})?{_PATH}")
_DIRECTIVE = regex(rf"http:(?P<methods>get|post|put|patch|delete):: +{_PATH}")
_PYTHON_CALL = regex(rf"\.(?P<methods>get|post|put|patch|delete)\(\s*(?:url=)?f?[\"']{_LOCAL}{_PATH}(?=[?\"'](?! ?\+))")
_LOCAL_URL = regex(_LOCAL + _PATH)
_CELL = regex(rf"[`*\s]*(?:{_LOCAL})?{_PATH}(?:\?\S*)?[`*\s]*")
_LOGGED = regex(r"\S* (?:HTTP/[\d.]+\"? +)?[-(]? ?\d{3}\b")
_ENDPOINT_COLUMN = regex(r"(?i)endpoint|route")
_CLIENTS = ("curl", "wget", "http", "xh")
_CURL_BODY = regex(r"--(?:data[\w-]*|form[\w-]*|json)|-[sSkLvif]*[dF].*")
_CURL_METHOD = regex(r"(?:--request=?|-[sSkLvif]*X)(\w*)")
_CURL_OTHER_METHOD = regex(r"--(?:get|head|upload-file|config|next|proxy)|-[sSkLvif]*[GITKx].*")
_MOST_SEGMENTS = 20


def requests_in(project: Project, document: Document) -> list[Request]:
    """In reading order, each place once for each method."""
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
    if is_local:
        found += _sent_by_commands(project, document)
    distinct = {(each.path.start, each.method): each for each in found if each.path.text.count("/") <= _MOST_SEGMENTS}
    return sorted(distinct.values(), key=lambda each: each.path.start)


def _requests(text: Fragment, match: re.Match[str], methods: list[str]) -> list[Request]:
    """One for each method, or else one without any."""
    path = text.group(match, "path")
    # A full stop or a colon at its end belongs to the sentence.
    if not path.text.endswith("..."):
        path = path[: len(path.text.rstrip(".:"))]
    port = match.groupdict().get("port") or ""
    return [Request(path, method, port) for method in methods] or [Request(path, None, port)]


def _in_table(table: Table) -> Iterator[Request]:
    """A cell that is a path, where its row has a method or its column is one of endpoints."""
    for row in table.rows:
        cells = [(index, match) for index, cell in enumerate(row) if (match := _CELL.fullmatch(cell.text))]
        if len(cells) != 1:
            continue
        index, match = cells[0]
        lists = (each.text for each in row if not _ANY_METHOD.sub("", each.text).strip(" `*,/|\\"))
        methods = [method for each in lists for method in _ANY_METHOD.findall(each)]
        if methods or (index < len(table.header) and _ENDPOINT_COLUMN.search(table.header[index].text)):
            yield from _requests(row[index], match, methods)


def _sent_by_commands(project: Project, document: Document) -> Iterator[Request]:
    for step in steps(project, document):
        client, words = step.launch.word.value, step.launch.arguments
        for word in words if client in _CLIENTS else ():
            if match := _LOCAL_URL.match(word.value):
                # A request whose answer is thrown away only asks whether the server is up.
                is_meant = step.script.origin != "inline" and "/dev/null" not in step.command.text.text
                method = _curl_method(words) if client == "curl" and is_meant else None
                stated = [each.value for each in words if each.value in METHODS]
                yield from _requests(word.content, match, stated[:1] or ([method] if method else []))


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
