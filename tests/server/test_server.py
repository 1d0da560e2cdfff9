"""The server as a child process, with pygls's client on the other end of its pipes."""

import asyncio
import contextlib
import subprocess
import sys

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from support.projects import COMMAND, truedoc, write_files

SHOP = '''\
"""See :class:`Cart`."""


class Cart:
    def total(self):
        """Unlike :meth:`clear`."""

    def clear(self): ...


def open_cart() -> Cart: ...
'''
PROJECT = {"pyproject.toml": '[project]\nname = "shop"\n', "shop/__init__.py": SHOP, "guide.md": "# Guide\n"}
COMMA = '# Größe \u2028 x\n\n```json\n{"😀é": 1,}\n```\n'
SPHINX = {
    "docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]\n',
    "docs/index.rst": ".. autofunction:: shop.open_cart\n",
}


class Editor:
    def __init__(self, root):
        self.root, self.client, self.version = root, LanguageClient("test", "1"), 0
        self.diagnostics, self.messages, self.watchers = {}, [], []
        self._news = asyncio.Event()

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.diagnostics[params.uri] = list(params.diagnostics)
            self._news.set()

        @self.client.feature(types.WINDOW_SHOW_MESSAGE)
        def shown(params):
            self.messages.append(params.message)

        @self.client.feature(types.CLIENT_REGISTER_CAPABILITY)
        def registered(params):
            self.watchers += params.registrations

    def uri(self, path):
        return (self.root / path).as_uri()

    def open(self, path, text=None):
        text = (self.root / path).read_bytes().decode() if text is None else text
        item = types.TextDocumentItem(self.uri(path), "markdown", self.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, path, text):
        self.version += 1
        document = types.VersionedTextDocumentIdentifier(version=self.version, uri=self.uri(path))
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close(self, path):
        self.client.text_document_did_close(
            types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(self.uri(path)))
        )

    async def sees(self, path, *rules):
        """Wait until the file's diagnostics are those of these rules."""
        while (found := self.diagnostics.get(self.uri(path))) is None or tuple(each.code for each in found) != rules:
            self._news.clear()
            await self._news.wait()
        return found

    async def actions(self, path, span, only=None):
        document, context = types.TextDocumentIdentifier(self.uri(path)), types.CodeActionContext([], only)
        return await self.client.text_document_code_action_async(types.CodeActionParams(document, span, context))

    async def definition(self, path, text, word):
        """The file and line of the definition of the last such word."""
        *lines, before = text[: text.rindex(word) + 1].split("\n")
        position = types.Position(len(lines), len(before.encode("utf-16-le")) // 2)
        request = types.DefinitionParams(types.TextDocumentIdentifier(self.uri(path)), position)
        found = await self.client.text_document_definition_async(request) or ()
        return [(each.uri.removeprefix(self.root.as_uri()), each.range.start.line + 1) for each in found]


@contextlib.asynccontextmanager
async def editing(root, files, **capabilities):
    editor = Editor(write_files(root / "pro ject é", PROJECT | files))
    client = editor.client
    await client.start_io(*COMMAND, "server")
    try:
        async with asyncio.timeout(60):
            await client.initialize_async(
                types.InitializeParams(types.ClientCapabilities(**capabilities), root_uri=editor.root.as_uri())
            )
            client.initialized(types.InitializedParams())
            yield editor
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()


def span(line, start, end):
    return types.Range(types.Position(line, start), types.Position(line, end))


@pytest.mark.parametrize(("encoding", "column"), [(None, 9), ("utf-8", 12), ("utf-32", 8)])
def test_findings_as_you_type_with_a_quick_fix(tmp_path, encoding, column):
    async def scenario():
        general = types.GeneralClientCapabilities(position_encodings=encoding and [encoding])
        async with editing(tmp_path, {}, general=general) as editor:
            editor.open("unsaved.md", "# Fine\n")
            await editor.sees("unsaved.md")
            editor.type("unsaved.md", COMMA.replace("\n", "\r\n"))
            (found,) = await editor.sees("unsaved.md", "invalid-json")
            assert (found.range, found.source) == (span(3, column, column + 1), "truedoc")

            quick, fix_all = await editor.actions("unsaved.md", found.range)
            removal = types.TextEdit(found.range, "")
            for action in (quick, fix_all):
                assert list(action.edit.changes[editor.uri("unsaved.md")]) == [removal]
            assert (quick.is_preferred, fix_all.kind) == (True, "source.fixAll.truedoc")
            assert not await editor.actions("unsaved.md", span(0, 0, 0), only=["quickfix"])

            editor.close("unsaved.md")
            await editor.sees("unsaved.md")
            assert editor.messages == []

    asyncio.run(scenario())


def test_a_page_follows_the_code_in_a_buffer_and_on_disk(tmp_path):
    renamed = SHOP.replace("open_cart", "open_carts")

    async def scenario():
        async with editing(tmp_path, SPHINX) as editor:
            editor.open("docs/index.rst")
            await editor.sees("docs/index.rst")
            editor.open("shop/__init__.py", renamed)
            await editor.sees("docs/index.rst", "unresolved-autodoc")
            editor.close("shop/__init__.py")
            await editor.sees("docs/index.rst")
            write_files(editor.root, {"shop/__init__.py": renamed})
            await editor.sees("docs/index.rst", "unresolved-autodoc")

    asyncio.run(scenario())


def test_an_editor_that_watches_files_is_asked_to(tmp_path):
    async def scenario():
        watching = types.DidChangeWatchedFilesClientCapabilities(dynamic_registration=True)
        workspace = types.WorkspaceClientCapabilities(did_change_watched_files=watching)
        async with editing(tmp_path, {"README.md": COMMA}, workspace=workspace) as editor:

            def changed(path):
                event = types.FileEvent(editor.uri(path), types.FileChangeType.Changed)
                editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))

            editor.open("README.md")
            await editor.sees("README.md", "invalid-json")
            assert [each.method for each in editor.watchers] == [types.WORKSPACE_DID_CHANGE_WATCHED_FILES]
            truedoc(editor.root, "baseline")
            changed(".truedoc-baseline")
            await editor.sees("README.md")

    asyncio.run(scenario())


def test_wrong_settings_are_told_once_and_exclusions_hold(tmp_path):
    async def scenario():
        async with editing(tmp_path, {"truedoc.toml": "exlude = []", "a.md": COMMA, "old.md": COMMA}) as editor:
            editor.open("a.md")
            await editor.sees("a.md")
            editor.open("old.md")
            await editor.sees("old.md")
            write_files(editor.root, {"truedoc.toml": 'exclude = ["old.md"]'})
            await editor.sees("a.md", "invalid-json")
            assert not await editor.actions("old.md", span(3, 0, 20))
            (message,) = editor.messages
            assert "did you mean `exclude`" in message

    asyncio.run(scenario())


def test_go_to_definition(tmp_path):
    imports = "```python\nimport shop as s\nfrom shop import open_cart\n"
    pages = [
        ("a.md", "😀😀😀😀😀😀 `shop.Cart.total()`", "total", 5),
        ("a.md", "Use `shop.Cart.total`.", "Cart", 4),
        ("a.md", "Use `Cart.clear`.", "clear", 8),
        ("a.md", imports + "```\n", "open_cart", 11),
        ("a.md", imports + "s.Cart().clear()\n```\n", "clear", 8),
        ("a.md", imports + "cart = open_cart()\n```\n\n```python\ncart.total()\n```\n", "total", 5),
        ("a.rst", ".. currentmodule:: shop\n\n.. class:: Cart\n\n   See :meth:`clear`.\n", "clear", 8),
        ("shop/__init__.py", SHOP, "clear`", 8),
        ("a.md", "Use `os.path`, or nothing.", "path", None),
    ]

    async def scenario():
        async with editing(tmp_path, {}) as editor:
            for path, text, word, line in pages:
                editor.open(path, text)
                assert await editor.definition(path, text, word) == ([("/shop/__init__.py", line)] if line else []), (
                    text
                )
                editor.close(path)

    asyncio.run(scenario())


def test_without_pygls_the_error_names_the_extra():
    program = "import sys; sys.modules['pygls'] = None; from truedoc.cli import main; sys.exit(main(['server']))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, "the extra `lsp`" in done.stderr) == (2, "", True)


def test_an_example_script_is_checked_as_you_type(tmp_path):
    async def scenario():
        async with editing(tmp_path, {"examples/a.py": "import shop\n", "tools/a.py": ""}) as editor:
            editor.open("tools/a.py", "from shop import gone\n")
            editor.open("examples/a.py", "from shop import gone\n")
            await editor.sees("examples/a.py", "unknown-import")
            await editor.sees("tools/a.py")
            editor.type("examples/a.py", "from shop import Cart\n")
            await editor.sees("examples/a.py")

    asyncio.run(scenario())
