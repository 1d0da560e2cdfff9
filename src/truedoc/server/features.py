"""What the server offers, and which part of it answers each message."""

from __future__ import annotations

import logging

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

import truedoc
from truedoc.engine.options import Options
from truedoc.server.actions import KINDS, code_actions
from truedoc.server.definition import definitions
from truedoc.server.places import Places
from truedoc.server.session import Session


def serve(options: Options) -> bool:
    """Talk to an editor on stdin and stdout. Returns whether it asked for a shutdown before it left."""
    logging.getLogger("pygls").setLevel(logging.ERROR)
    # pygls would apply partial changes by `str.splitlines`, which sees more line ends than an editor does.
    server = LanguageServer("truedoc", truedoc.__version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
    session = Session(server, options)
    _follow_changes(server, session)
    _answer_requests(server, session)
    shutdowns: list[None] = []

    @server.feature(types.SHUTDOWN)
    def shutdown(params: None) -> None:
        shutdowns.append(params)

    server.start_io()
    return bool(shutdowns)


def _follow_changes(server: LanguageServer, session: Session) -> None:
    @server.feature(types.INITIALIZED)
    async def initialized(params: types.InitializedParams) -> None:
        if not await _editor_watches_files(server):
            session.start_polling()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        session.edit(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        session.edit(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        session.invalidate()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)

    @server.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        session.invalidate()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
        if any("/.git/" not in change.uri and "/__pycache__/" not in change.uri for change in params.changes):
            session.invalidate()


async def _editor_watches_files(server: LanguageServer) -> bool:
    workspace = server.client_capabilities.workspace
    watching = workspace.did_change_watched_files if workspace else None
    if not (watching and watching.dynamic_registration):
        return False
    everything = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
    registration = types.Registration("truedoc-files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, everything)
    try:
        await server.client_register_capability_async(types.RegistrationParams([registration]))
    except JsonRpcException:
        return False
    return True


def _answer_requests(server: LanguageServer, session: Session) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(code_action_kinds=list(KINDS)))
    async def code_action(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        workspace = server.client_capabilities.workspace
        versioned = bool(workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes)
        return await session.ask(
            params.text_document.uri, lambda places, path: list(code_actions(places, path, params, versioned=versioned))
        )

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    async def definition(params: types.DefinitionParams) -> list[types.Location] | None:
        def locate(places: Places, path: str) -> list[types.Location]:
            found = definitions(places.opened.live.project, path, *places.point(path, params.position))
            return list(map(places.location, found))

        return await session.ask(params.text_document.uri, locate) or None
