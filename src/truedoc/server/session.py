"""Keeps the findings of the open files current. One thread does all the checking, so the protocol never waits."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from truedoc.config.errors import internal_error
from truedoc.engine.options import Options
from truedoc.server.diagnostics import diagnostic, plain
from truedoc.server.places import Places
from truedoc.server.polling import DiskState
from truedoc.server.projects import Buffer, Projects

T = TypeVar("T")

_TYPING_PAUSE_S = 0.02
_POLL_S = 1.0
_POLL_SHARE = 0.02
"""The most of its time that an idle server spends on looking at the disk."""


class Session:
    def __init__(self, server: LanguageServer, options: Options) -> None:
        self._server = server
        self._projects = Projects(options)
        self._worker = ThreadPoolExecutor(1)
        self._turn = asyncio.Lock()
        self._buffers: dict[str, Buffer] = {}
        self._published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self._complaints: list[str] = []
        self._is_stale = self._is_disk_stale = False
        self._started_ns = 0
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def edit(self, uri: str) -> None:
        """Takes in a file that was opened or changed, unless it has no place on disk and so no project."""
        if uri.startswith("file:") and (file := to_fs_path(uri)):
            document = self._server.workspace.get_text_document(uri)
            is_typing = uri in self._buffers
            self._buffers[uri] = Buffer(uri, Path(file), document.source, document.version)
            self.invalidate(is_typing=is_typing)

    def close(self, uri: str) -> None:
        self._buffers.pop(uri, None)
        self._published.pop(uri, None)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self.invalidate()

    def invalidate(self, *, is_typing: bool = False) -> None:
        """Schedules a new check.

        Typing needs no new look at the disk, whose changes the watcher or the polling tells of.
        """
        self._is_stale = True
        self._is_disk_stale |= not is_typing
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_TYPING_PAUSE_S, lambda: self._start(self._catch_up))

    def start_polling(self) -> None:
        self._start(self._poll)

    async def ask(self, uri: str, question: Callable[[Places, str], T]) -> T | None:
        """Put a question about an open file to its project, as the project stands after the last edit."""
        async with self._turn:
            await self._refresh()
            found = self._projects.holding(uri)
            return await self._work(lambda: question(Places(found[0], self._encoding), found[1])) if found else None

    def _start(self, job: Callable[[], Coroutine[None, None, None]]) -> None:
        task = asyncio.create_task(job())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _work(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    async def _catch_up(self) -> None:
        async with self._turn:
            await self._refresh()

    async def _refresh(self) -> None:
        if not self._is_stale:
            return
        only_typed = not self._is_disk_stale
        self._is_stale = self._is_disk_stale = False
        if not only_typed:
            self._started_ns = time.time_ns()
        buffers, folders = list(self._buffers.values()), self._folders()
        try:
            complaints = await self._work(lambda: self._projects.check(buffers, folders, only_typed=only_typed))
            found = await self._work(self._diagnostics)
        except Exception as error:
            complaints, found = [internal_error(error)], {}
        for complaint in complaints:
            if complaint not in self._complaints:
                message = plain(f"truedoc: {complaint}")
                self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        self._complaints = complaints
        for buffer in buffers:
            state = buffer.version, found.get(buffer.uri, [])
            if self._buffers.get(buffer.uri) is buffer and self._published.get(buffer.uri) != state:
                self._published[buffer.uri] = state
                published = types.PublishDiagnosticsParams(buffer.uri, state[1], version=buffer.version)
                self._server.text_document_publish_diagnostics(published)

    def _diagnostics(self) -> dict[str, list[types.Diagnostic]]:
        found: dict[str, list[types.Diagnostic]] = {}
        for opened in self._projects.open.values():
            places = Places(opened, self._encoding)
            for finding in opened.findings:
                if buffer := opened.buffers.get(finding.path):
                    found.setdefault(buffer.uri, []).append(diagnostic(finding, places))
        return found

    async def _poll(self) -> None:
        state, of_check, pause = None, 0, _POLL_S
        while True:
            await asyncio.sleep(pause)
            async with self._turn:
                if state is None or of_check != self._started_ns:
                    of_check = self._started_ns
                    state = await self._work(partial(DiskState, self._projects, of_check))
                started = time.monotonic()
                if await self._work(partial(state.has_changed, time.time_ns())):
                    self.invalidate()
                pause = max(_POLL_S, (time.monotonic() - started) / _POLL_SHARE)

    @property
    def _encoding(self) -> str:
        return types.PositionEncodingKind(self._server.workspace.position_encoding or "utf-16").value

    def _folders(self) -> list[Path]:
        workspace = self._server.workspace
        named = [*map(to_fs_path, workspace.folders), workspace.root_path]
        return [Path(os.path.realpath(folder)) for folder in named if folder]
