"""Reads a Jupyter notebook into one `Document`, whose positions point into the `.ipynb` file itself."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from truedoc.document.blocks import CodeBlock, Opaque
from truedoc.document.model import Document
from truedoc.document.page import Page
from truedoc.markup.builder import DocumentBuilder
from truedoc.markup.limits import require_within_limits
from truedoc.markup.markdown.page import PageReading
from truedoc.queries.project import Project
from truedoc.syntax.data.strict import json_refusal
from truedoc.syntax.values import mapping
from truedoc.text import Fragment, Unreadable
from truedoc.text.regex import regex

_DECODER = json.JSONDecoder()
_PUNCTUATION = regex(r"[\s,:]*")
_ESCAPE = regex(
    r"(?:\\r)?\\n|\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}|\\u[\da-fA-F]{4}|\\.",
)
_COMMON_ESCAPES = {"\\n": "\n", "\\r\\n": "\n", "\\r": "\n", '\\"': '"', "\\\\": "\\"}
_SUPPRESSION = regex(r"(?m)#[ \t]*(truedoc:.*)")


class _Cell(NamedTuple):
    data: dict[str, Any]
    source: Fragment


def read_file(project: Project, page: Page, text: Fragment) -> tuple[Document, ...]:
    if not text.text.strip():
        return (DocumentBuilder(page).build(text),)  # A clone may hold an empty file in place of a large one.
    notebook = _parsed(text.text)
    language = _language(notebook)
    builder = DocumentBuilder(page)
    reading = PageReading(builder)
    parts: list[Fragment] = []
    # Checked on the parsed text, since working out the positions is what costs.
    require_within_limits([text.replaced(source) for source in _sources(notebook)])
    for cell in _cells(text, notebook):
        kind = cell.data.get("cell_type")
        if not cell.source.text.strip():
            continue
        if kind == "markdown":
            reading.read_text(cell.source, None, has_front_matter=not parts)
        elif kind == "code":
            _add_code(builder, cell, language)
        else:
            builder.add(Opaque(cell.source, None))
        parts += (cell.source, cell.source[len(cell.source) :].replaced("\n\n"))
    reading.finish()
    return (builder.build(Fragment.join(parts) if parts else text[:0]),)


def _parsed(text: str) -> dict[str, Any]:
    if text.startswith("version https://git-lfs"):
        return {"cells": []}
    try:
        notebook = json.loads(text)
    except json.JSONDecodeError as error:
        message, line = json_refusal(error)
        raise Unreadable(f"the notebook is not valid JSON: {message}", line) from None
    except (RecursionError, ValueError):
        raise Unreadable("the notebook's JSON is nested too deeply, or holds a number that is too long") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells", notebook.get("worksheets")), list):
        raise Unreadable("the notebook has no list of cells")
    return notebook


def _at(data: Any, *keys: str) -> Any:
    """The value under these keys, or None where the data has another shape."""
    return mapping(data, *keys[:-1]).get(keys[-1])


def _sources(notebook: dict[str, Any]) -> Iterator[str]:
    for holder in [notebook] if "cells" in notebook else notebook["worksheets"]:
        cells = _at(holder, "cells")
        for cell in cells if isinstance(cells, list) else ():
            source = _at(cell, "source") or _at(cell, "input") or ""
            yield "".join(map(str, source)) + "\n" if isinstance(source, list) else f"{source}\n"


def _language(notebook: dict[str, Any]) -> str:
    stated = _at(notebook, "metadata", "kernelspec", "language") or _at(notebook, "metadata", "language_info", "name")
    kernel = str(_at(notebook, "metadata", "kernelspec", "name"))
    known = re.match(r"ir$|julia|bash|rust|scala|sql|deno|octave", kernel)
    language = str(stated or (known[0] if known else "python")).lower()
    return "python" if "python" in language else {"ir": "r", "deno": "typescript"}.get(language, language)


def _add_code(builder: DocumentBuilder, cell: _Cell, language: str) -> None:
    metadata = cell.data.get("metadata")
    own = _at(metadata, "vscode", "languageId") or _at(metadata, "polyglot_notebook", "kernelName")
    tags = _at(metadata, "tags")
    options = {"tags": ", ".join(map(str, tags))} if isinstance(tags, list) and tags else {}
    outputs = cell.data.get("outputs")
    for output in outputs if isinstance(outputs, list) else ():
        if _at(output, "output_type") == "error":
            options["raised"] = str(output.get("ename"))
        else:
            options["ran"] = ""
    source = cell.source
    builder.add(CodeBlock(source, None, source, str(own or language).lower(), "cell", options=options))
    builder.comments += [source.group(match, 1) for match in _SUPPRESSION.finditer(source.text)]


def _members(text: str, start: int) -> Iterator[tuple[Any, int, int]]:
    """Each key and value of the valid JSON object or array that opens at `start`, with its span."""
    position = _skip(text, start + 1)
    while text[position] not in "]}":
        value, end = _DECODER.raw_decode(text, position)
        yield value, position, end
        position = _skip(text, end)


def _skip(text: str, position: int) -> int:
    match = _PUNCTUATION.match(text, position)
    return match.end() if match else position


def _value_start(text: str, start: int, key: str) -> int | None:
    """Where the value of a key starts, in the object that opens at `start`."""
    for index, (value, _, end) in enumerate(_members(text, start)):
        if index % 2 == 0 and value == key:
            return _skip(text, end)
    return None


def _cells(file: Fragment, notebook: dict[str, Any]) -> Iterator[_Cell]:
    text = file.text
    holders = [_skip(text, 0)]
    if "cells" not in notebook and (sheets := _value_start(text, holders[0], "worksheets")) and text[sheets] == "[":
        holders = [start for sheet, start, _ in _members(text, sheets) if isinstance(sheet, dict)]
    for holder in holders:
        cells = _value_start(text, holder, "cells")
        for data, start, _ in _members(text, cells) if cells and text[cells] == "[" else ():
            if not isinstance(data, dict):
                raise Unreadable("a cell of the notebook is not a JSON object", file.source.line_of(start))
            if source := _value_start(text, start, "source" if "source" in data else "input"):
                yield _Cell(data, _source(file, source))


def _source(file: Fragment, start: int) -> Fragment:
    """A cell's source, which is one string or a list of them."""
    if file.text[start] == "[":
        strings = list(_members(file.text, start))
    else:
        value, end = _DECODER.raw_decode(file.text, start)
        strings = [(value, start, end)]
    if not all(isinstance(value, str) for value, _, _ in strings):
        raise Unreadable("the source of a notebook cell is not text", file.source.line_of(start))
    lines = [file[begin + 1 : end - 1].sub(_ESCAPE, _unescape) for _, begin, end in strings]
    return Fragment.join(lines) if lines else file[start:start]


def _unescape(match: re.Match[str]) -> str:
    text = _COMMON_ESCAPES.get(match[0]) or str(json.loads(f'"{match[0]}"'))
    return "\ufffd" if "\ud800" <= text <= "\udfff" else text
