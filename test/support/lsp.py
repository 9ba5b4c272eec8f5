"""An editor that talks to cuda-memcheck-clangd."""

from benchmarking.language_server import Client


class Editor(Client):
    def __init__(self, folder, flags=(), server="cuda-memcheck-clangd"):
        super().__init__([server], folder, flags)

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
