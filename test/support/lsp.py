"""A small client that speaks the Language Server Protocol to cuda-memcheck-clangd."""

import json
import subprocess
import tempfile
import threading

TIMEOUT_SECONDS = 600

CAPABILITIES = {
    "general": {"positionEncodings": ["utf-8"]},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    },
}


class Editor:
    """One session with the server. Use it in a `with` statement."""

    def __init__(self, folder, flags=(), server="cuda-memcheck-clangd"):
        self.log = tempfile.TemporaryFile()
        self.server = subprocess.Popen(
            [server, "--background-index=false", "--pch-storage=memory"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.log,
            cwd=folder,
        )
        self.watchdog = threading.Timer(TIMEOUT_SECONDS, self.server.kill)
        self.watchdog.daemon = True
        self.watchdog.start()
        self.serial = 0
        self.opened = set()
        self.request(
            "initialize",
            rootUri=folder.as_uri(),
            capabilities=CAPABILITIES,
            initializationOptions={"fallbackFlags": list(flags)},
        )
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        if error:
            self.server.kill()
            return
        self.request("shutdown")
        self.notify("exit")
        assert self.server.wait() == 0, "the server did not exit cleanly"
        self.watchdog.cancel()

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        header = self.server.stdout.readline()
        if not header:
            self.log.seek(0)
            raise RuntimeError("the server died:\n" + self.log.read().decode(errors="replace"))
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(header.split(b":")[1])))

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def request(self, method, **params):
        self.serial += 1
        self.send(id=self.serial, method=method, params=params)
        while True:
            message = self.receive()
            if message.get("id") == self.serial and "method" not in message:
                assert "error" not in message, message
                return message["result"]

    def show(self, path, text):
        """Opens the file with this text, or changes it, and returns its diagnostics."""
        self.serial += 1
        document = {"uri": path.as_uri(), "version": self.serial}
        if path in self.opened:
            self.notify(
                "textDocument/didChange",
                textDocument=document,
                contentChanges=[{"text": text}],
                wantDiagnostics=True,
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

    def quick_fixes(self, path, diagnostic):
        """Returns the quick fixes of a diagnostic, each as a list of edits."""
        actions = self.request(
            "textDocument/codeAction",
            textDocument={"uri": path.as_uri()},
            range=diagnostic["range"],
            context={"diagnostics": [diagnostic], "only": ["quickfix"]},
        )
        return [
            edits
            for action in actions
            if action.get("diagnostics")
            for edits in action["edit"]["changes"].values()
        ]


def ours(diagnostics):
    return [d for d in diagnostics if str(d.get("code")).startswith("cuda-")]


def errors(diagnostics):
    return [d for d in diagnostics if d["severity"] == 1]


def apply_edits(text, edits):
    """Applies edits whose columns count bytes. Insertions at one place keep their order."""
    data = text.encode()
    lines = data.splitlines(keepends=True)

    def offset(position):
        return sum(map(len, lines[: position["line"]])) + position["character"]

    spans = [(offset(e["range"]["start"]), offset(e["range"]["end"]), e["newText"]) for e in edits]
    for begin, end, new in reversed(sorted(spans, key=lambda span: span[:2])):
        data = data[:begin] + new.encode() + data[end:]
    return data.decode()
