import sys
from pathlib import Path

import lsp

file = Path(sys.argv[1])
lines = file.read_text().splitlines(keepends=True)
alarms = []
with lsp.Editor(file.parent) as editor:
    assert editor.show(file, "".join(lines)) == []
    for number, line in enumerate(lines):
        before, after = "".join(lines[:number]), "".join(lines[number + 1 :])
        indent = len(line) - len(line.lstrip())
        half = line[: (indent + len(line)) // 2]
        texts = [before, before + half]
        # Half a comment or a directive would be another program, not an unfinished one.
        if not line.lstrip().startswith(("//", "#")):
            texts.append(before + half + "\n" + after)
        for text in texts:
            alarms += [(number + 1, d["message"]) for d in lsp.ours(editor.show(file, text))]

    # The silence means something only if the checks ran.
    wrong = "".join(lines).replace("cudaMallocManaged", "cudaMalloc")
    assert lsp.ours(editor.show(file, wrong))
assert not alarms, alarms
