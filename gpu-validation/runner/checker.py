"""Runs cuda-memcheck-lint on a program."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import process
from .files import SuiteError
from .program import Program

_WARNING = re.compile(r"^.+:\d+:\d+: (?:warning|error): .* \[(cuda-[a-z-]+)[\],]", re.MULTILINE)


@dataclass(frozen=True)
class Linted:
    status: int | None
    output: str
    checks: list[str]  # Those that warned.
    program: Program  # As the checker left it.

    @property
    def analysed(self) -> bool:
        return self.status in (0, 1)

    @property
    def clean(self) -> bool:
        return self.status == 0 and not self.checks


@dataclass(frozen=True)
class Checker:
    path: Path

    def version(self) -> str:
        return self._ask("--version").strip().partition("\n")[0]

    def list_checks(self) -> list[str]:
        return re.findall(r"^\S+", self._ask("--list-checks"), re.MULTILINE)

    def lint(self, program: Program, flags: Sequence[str], *options: str) -> Linted:
        # Away from the repository, whose configuration the checker would pick up.
        with tempfile.TemporaryDirectory(prefix="gpu-validation-") as scratch:
            folder = Path(scratch)
            program.write(folder)
            done = process.run([self.path, *options, *program.sources(), "--", *flags], folder)
            after = Program({name: (folder / name).read_bytes() for name in program.files})
        return Linted(done.status, done.output, sorted(set(_WARNING.findall(done.output))), after)

    def _ask(self, option: str) -> str:
        done = process.run([self.path, option])
        if done.status != 0:
            raise SuiteError(f"{self.path} {option} failed:\n{done.output}")
        return done.output
