"""Drives headless Chromium over its debugging pipe."""

import contextlib
import itertools
import json
import os
import shutil
import signal
import socket
import subprocess

from support.tools import require

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)

_FLAGS = (
    "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --disable-sync "
    "--disable-background-networking --disable-component-update --window-size=1280,1000"
)


class Tab:
    def __init__(self, channel):
        self._channel, self._received, self._numbers, self._session = channel, b"", itertools.count(1), {}
        self.events = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def call(self, method, **params):
        number = next(self._numbers)
        self._channel.sendall(
            json.dumps({"id": number, "method": method, "params": params, **self._session}).encode() + b"\0"
        )
        while (message := self._receive()).get("id") != number:
            pass
        return message["result"]

    def _receive(self):
        while b"\0" not in self._received:
            data = self._channel.recv(1 << 20)
            assert data, "the browser has gone"
            self._received += data
        data, self._received = self._received.split(b"\0", 1)
        message = json.loads(data)
        self.events.append(message.get("method"))
        return message

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while "Page.loadEventFired" not in self.events:
            self._receive()

    def prefer(self, scheme):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def value(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")


@contextlib.contextmanager
def browser_tab(profile):
    flags = [*_FLAGS.split(), f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    ours, theirs = socket.socketpair()
    ours.settimeout(120)
    # Chromium reads commands from descriptor 3 and answers on 4.
    command = ["sh", "-c", 'exec "$@" 3<&0 4<&0 </dev/null', "sh", require(CHROMIUM, "Chromium"), *flags]
    with (
        ours,
        theirs,
        subprocess.Popen(command, stdin=theirs, stderr=subprocess.DEVNULL, start_new_session=True) as process,
    ):
        theirs.close()
        try:
            yield Tab(ours)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
