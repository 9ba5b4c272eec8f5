"""A small client of clangd, which speaks the Language Server Protocol."""

from __future__ import annotations

import json
import subprocess
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

TIMEOUT_SECONDS = 600

CAPABILITIES = {
    "general": {"positionEncodings": ["utf-8"]},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
}


class Client:
    """One run of a server. Use it in a `with` statement."""

    def __init__(
        self, command: Sequence[str | Path], folder: Path, flags: Sequence[str] = ()
    ) -> None:
        self.log = tempfile.TemporaryFile()
        self.server = subprocess.Popen(
            [*command, "--background-index=false", "--pch-storage=memory"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            cwd=folder,
        )
        self.watchdog = threading.Timer(TIMEOUT_SECONDS, self.server.kill)
        self.watchdog.daemon = True
        self.watchdog.start()
        self.serial = 0
        self.opened: set[Path] = set()
        self.request(
            "initialize",
            rootUri=folder.as_uri(),
            capabilities=CAPABILITIES,
            initializationOptions={"fallbackFlags": list(flags)},
        )
        self.notify("initialized")

    def __enter__(self) -> Client:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error:
            self.server.kill()
            return
        self.request("shutdown")
        self.notify("exit")
        if self.server.wait() != 0:
            raise ConnectionError("the server did not exit cleanly")
        self.watchdog.cancel()

    def send(self, **message: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Any:
        assert self.server.stdout
        header = self.server.stdout.readline()
        if not header:
            self.log.seek(0)
            raise ConnectionError("the server died:\n" + self.log.read().decode(errors="replace"))
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(header.split(b":")[1])))

    def notify(self, method: str, **params: Any) -> None:
        self.send(method=method, params=params)

    def request(self, method: str, **params: Any) -> Any:
        self.serial += 1
        self.send(id=self.serial, method=method, params=params)
        while True:
            message = self.receive()
            if message.get("id") == self.serial and "method" not in message:
                if "error" in message:
                    raise ConnectionError(f"the server refused {method}: {message['error']}")
                return message["result"]

    def show(self, path: Path, text: str, *, is_typed: bool = False) -> Any:
        """Opens the file with this text, or changes it, and returns its diagnostics.

        After a change that is typed, clangd first waits a moment for the next key.
        """
        self.serial += 1
        document = {"uri": path.as_uri(), "version": self.serial}
        if path in self.opened:
            self.notify(
                "textDocument/didChange",
                textDocument=document,
                contentChanges=[{"text": text}],
                **({} if is_typed else {"wantDiagnostics": True}),
            )
        else:
            self.opened.add(path)
            self.notify(
                "textDocument/didOpen",
                textDocument={**document, "languageId": "cuda-cpp", "text": text},
            )
        while True:
            message = self.receive()
            if message.get("method") == "textDocument/publishDiagnostics":
                if message["params"].get("version") == self.serial:
                    return message["params"]["diagnostics"]
