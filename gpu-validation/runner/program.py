"""The files of one program, held in memory."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from pathlib import Path

SOURCE_SUFFIXES = (".cu", ".cpp", ".c")


@dataclass(frozen=True)
class Program:
    files: dict[str, bytes]

    @staticmethod
    def read(folder: Path) -> Program:
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        return Program({p.relative_to(folder).as_posix(): p.read_bytes() for p in paths})

    def write(self, folder: Path) -> None:
        for name, contents in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(contents)

    def sources(self) -> list[str]:
        return sorted(name for name in self.files if name.endswith(SOURCE_SUFFIXES))

    def sha256(self) -> str:
        """Records hold this value, so its definition must not change."""
        digest = hashlib.sha256()
        for name, contents in sorted(self.files.items()):
            digest.update(f"{name}\0{len(contents)}\0".encode() + contents)
        return digest.hexdigest()
