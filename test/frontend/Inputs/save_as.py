"""Writes one program in many encodings: save_as.py FOLDER SIZE_EXPRESSION."""

import sys
from pathlib import Path

SOURCE = """__global__ void k(float *p) { p[threadIdx.x] = 0; }
void f() {
  int n = 256;
  float *d; // COMMENT
  cudaMalloc(&d, SIZE);
  k << <1, n >> > (d);
}
""".replace("SIZE", sys.argv[2])

FORMS = {
    "plain": SOURCE.encode(),
    "crlf": SOURCE.replace("\n", "\r\n").encode(),
    "marked": SOURCE.encode("utf-8-sig"),
    "unterminated": SOURCE.rstrip().encode(),
    "latin1": SOURCE.replace("COMMENT", "Größe").encode("latin-1"),
    "gbk": SOURCE.replace("COMMENT", "设备内存").encode("gbk"),
    # The second byte of this character is that of a backslash.
    "sjis": SOURCE.replace("COMMENT", "表").encode("shift_jis"),
}

folder = Path(sys.argv[1])
folder.mkdir()
for name, content in FORMS.items():
    (folder / f"{name}.cu").write_bytes(content)
