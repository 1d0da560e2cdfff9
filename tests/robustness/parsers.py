"""Each parser and reader of one file, as a function of text that asserts what must hold of its result."""

import contextlib
import dataclasses
from functools import partial

from robustness.file_readers import FILE_READERS, file_seeds
from robustness.samples import CASES

from truedoc.commands.help.commands import command_in
from truedoc.commands.help.sections import split_help
from truedoc.document.model import Owner
from truedoc.document.page import Page
from truedoc.markup import notebook
from truedoc.markup.docstrings.reader import read_docstring
from truedoc.markup.rst import reader as rst
from truedoc.snippets.data import parse_data
from truedoc.snippets.python.parse import parse as parse_python
from truedoc.snippets.shell import parse_shell
from truedoc.text import Fragment, Source, Unreadable

from support.markdown import read_markdown

_DIALECTS = ("github", "mkdocs", "myst", "mdx", "jekyll", "quarto", "doc-builder")
_LANGUAGES = ("json", "yaml", "toml")


def _whole(text):
    return Fragment.of(Source("page", text))


def _fragments(value, seen):
    if isinstance(value, Fragment):
        yield value
    elif id(value) not in seen:
        seen[id(value)] = value
        if dataclasses.is_dataclass(value):
            value = [getattr(value, field.name) for field in dataclasses.fields(value)]
        for item in value if isinstance(value, tuple | list) else ():
            yield from _fragments(item, seen)


def _assert_spans_hold(result, *, is_escaped=False):
    """Every span lies in the file, and one that is a single word slices to that word."""
    for fragment in _fragments(result, {}):
        whole = fragment.source.text
        assert 0 <= fragment.start <= fragment.end <= len(whole), fragment
        if fragment.text.isalnum() and fragment.end - fragment.start == len(fragment) and not is_escaped:
            assert whole[fragment.start : fragment.end].lower() == fragment.text.lower(), fragment


def _markdown(dialect, text):
    _assert_spans_hold(read_markdown(text, dialect))


def _rst(text):
    _assert_spans_hold(rst.read_file(None, Page("page.rst", "text", "rst"), _whole(text)))


def _docstring(dialect, text):
    page, owner = Page("shop.py", "module", dialect), Owner("shop", "f", "function", 1)
    _assert_spans_hold(read_docstring(page, owner, _whole(text)))


def _notebook(text):
    _assert_spans_hold(notebook.read_file(None, Page("a.ipynb", "notebook", "github"), _whole(text)), is_escaped=True)


def _data(language, text):
    _assert_spans_hold(parse_data(_whole(text), language), is_escaped=True)


def _help(text):
    if page := split_help(text):
        command_in(page)


PARSERS = {
    **{dialect: partial(_markdown, dialect) for dialect in _DIALECTS},
    "rst": _rst,
    **{f"{dialect} docstring": partial(_docstring, dialect) for dialect in ("rst", "mkdocs", "plain")},
    "notebook": _notebook,
    **{language: partial(_data, language) for language in _LANGUAGES},
    "python": lambda text: _assert_spans_hold(parse_python(_whole(text)), is_escaped=True),
    "bash": lambda text: _assert_spans_hold(parse_shell(_whole(text))),
    "help": _help,
    **FILE_READERS,
}


def seeds():
    """The pages, docstrings and code blocks of the cases, each with the name of its parser."""
    yield "help", "usage: shop [-h] {buy,sell} FILE\n\noptions:\n  -n N, --count N  how many\n\nCommands:\n  buy  Buy\n"
    yield from file_seeds()
    files = [(path, data.decode(errors="ignore")) for case in CASES.values() for path, data in case.files.items()]
    for index, (path, text) in enumerate(files):
        if path.endswith((".md", ".mdx", ".qmd")):
            yield _DIALECTS[index % len(_DIALECTS)], text
            with contextlib.suppress(Unreadable):
                blocks = read_markdown(text).code_blocks
                yield from ((block.language, block.code.text) for block in blocks if block.language in PARSERS)
        elif path.endswith((".rst", ".ipynb")):
            yield "rst" if path.endswith(".rst") else "notebook", text
        elif path.endswith(".py"):
            dialect = ("rst", "mkdocs", "plain")[index % 3]
            yield from ((f"{dialect} docstring", part) for part in text.split('"""')[1::2] if "\n" in part)
