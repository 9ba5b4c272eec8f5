"""A source tree, which is only ever read, and the scratch copy that gets the plants."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from . import PlantingError, database
from .database import Command

_UNIT_SUFFIXES = (".cu", ".cpp", ".cc", ".cxx", ".c")
_HEADER_SUFFIXES = (".cuh", ".h", ".hpp", ".hh", ".hxx", ".inl")
_INCLUDE = re.compile(r'^\s*#\s*include\s*["<](?:[^">\n]*/)?([^">\n]+)[">]', re.MULTILINE)
# One character for each byte, so that any file survives an edit.
_ENCODING = "latin-1"


@dataclass(frozen=True)
class Source:
    """What the user named. Files are known by their paths below the root."""

    root: str
    database: str | None
    flags: list[str]

    @property
    def name(self) -> str:
        return Path(self.root).name


class Project:
    def __init__(self, source: Source, scratch: Path) -> None:
        self.source = source
        self.name = source.name
        self.scratch = scratch / self.name
        self._root = Path(source.root)
        self._copy = self.scratch / "tree"
        if not self._root.is_dir():
            raise PlantingError(f"{self._root} is not a folder")
        if scratch.is_relative_to(self._root):
            raise PlantingError(f"the scratch folder {scratch} may not be inside {self._root}")

    def _walk(self) -> Iterator[Path]:
        """Files and links. Links to folders are not followed."""
        for folder, folders, files in os.walk(self._root):
            folders[:] = sorted(name for name in folders if name != ".git")
            links = [name for name in folders if Path(folder, name).is_symlink()]
            yield from (Path(folder, name) for name in sorted(files + links))

    @cached_property
    def files(self) -> list[str]:
        return [
            path.relative_to(self._root).as_posix()
            for path in self._walk()
            if path.suffix in _UNIT_SUFFIXES + _HEADER_SUFFIXES
            and path.is_file()
            and not path.is_symlink()
        ]

    def text(self, file: str) -> str:
        return (self._root / file).read_bytes().decode(_ENCODING)

    @cached_property
    def _commands(self) -> dict[str, Command]:
        extra = self.source.flags
        if self.source.database is None:
            units = [file for file in self.files if file.endswith(_UNIT_SUFFIXES)]
            return dict.fromkeys(units, Command("nvcc", extra))
        known = database.read(Path(self.source.database))
        commands = {
            file: Command(command.compiler, command.flags + extra)
            for file in self.files
            if (command := known.get(self._root / file))
        }
        if not commands:
            raise PlantingError(f"{self.source.database} compiles no file of {self._root}")
        return commands

    @property
    def units(self) -> list[str]:
        return list(self._commands)

    @cached_property
    def _includers(self) -> dict[str, list[str]]:
        includers: dict[str, list[str]] = {}
        for file in self.files:
            for name in _INCLUDE.findall(self.text(file)):
                includers.setdefault(name, []).append(file)
        return includers

    def units_for(self, file: str) -> list[str]:
        """The translation units that may compile the file, by name alone; nearest first."""
        if file in self._commands:
            return [file]
        reached = [file]
        for each in reached:
            reached += [f for f in self._includers.get(Path(each).name, []) if f not in reached]
        units = [each for each in reached if each in self._commands]
        return sorted(units, key=lambda unit: -len(os.path.commonprefix([unit, file])))

    def _moved(self, path: Path) -> Path:
        return (
            self._copy / path.relative_to(self._root) if path.is_relative_to(self._root) else path
        )

    def copy_of(self, file: str) -> Path:
        if not self._copy.exists():
            self._make_copy()
        return self._copy / file

    def command_line(self, unit: str) -> list[str]:
        if unit not in self._commands:
            raise PlantingError(f"{self.name} has no command for {unit}")
        return [*self._commands[unit].moved(self._moved), "-c", str(self.copy_of(unit))]

    def _make_copy(self) -> None:
        for path in self._walk():
            copy = self._moved(path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if path.is_symlink():
                copy.symlink_to(self._moved(Path(os.path.realpath(path))))
            elif path.suffix in _UNIT_SUFFIXES + _HEADER_SUFFIXES:
                shutil.copyfile(path, copy)
            else:
                # Data can be most of a tree, and only sources are ever edited.
                copy.symlink_to(path)

    def write_copy(self, file: str, text: str) -> None:
        copy = self.copy_of(file)
        if not copy.parent.resolve().is_relative_to(self._copy):
            raise PlantingError(f"{file} is not inside {self._root}")
        copy.unlink()  # Never write through a link.
        copy.write_bytes(text.encode(_ENCODING))

    @contextmanager
    def edited(self, texts: Mapping[str, str]) -> Iterator[None]:
        for file, text in texts.items():
            self.write_copy(file, text)
        yield
        for file in texts:
            self.write_copy(file, self.text(file))
