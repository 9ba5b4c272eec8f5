"""Reads a compile database, keeping only the flags that decide how a file parses.

Dropping the others is what keeps a compiler from writing into the user's folders.
"""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from . import PlantingError

_LAUNCHERS = ("ccache", "sccache", "distcc")
_MAX_RESPONSE_FILE_DEPTH = 16

_PATH_OPTIONS = {
    "-I": "-I",
    "--include-path": "-I",
    "-isystem": "-isystem",
    "--system-include": "-isystem",
    "-iquote": "-iquote",
    "-include": "-include",
    "--pre-include": "-include",
}
_VALUE_OPTIONS = {
    "-D": "-D",
    "--define-macro": "-D",
    "-U": "-U",
    "--undefine-macro": "-U",
    "-std": "-std=",
    "--std": "-std=",
    "-rdc": "-rdc=",
    "--relocatable-device-code": "-rdc=",
}
_LANGUAGE_OPTIONS = ("-x", "--x")
_RESPONSE_OPTIONS = ("-optf", "--options-file")
_HOST_OPTIONS = ("-Xcompiler", "--compiler-options")
_SWITCHES = re.compile(r"--?((expt-)?extended-lambda|expt-relaxed-constexpr)")
_OPTIONS = (*_PATH_OPTIONS, *_VALUE_OPTIONS, *_LANGUAGE_OPTIONS, *_RESPONSE_OPTIONS, *_HOST_OPTIONS)


@dataclass(frozen=True)
class Command:
    compiler: str
    flags: list[str]

    def moved(self, move: Callable[[Path], Path]) -> list[str]:
        """The command line, with each path option's value passed through `move`."""
        words = [self.compiler]
        for flag in self.flags:
            words.append(str(move(Path(flag))) if words[-1] in _PATH_OPTIONS else flag)
        return words


def _options(words: list[str]) -> Iterator[tuple[str, str]]:
    rest = iter(words)
    for word in rest:
        name, equals, value = word.partition("=")
        if name in _OPTIONS:
            yield name, value if equals else next(rest, "")
        elif word.startswith(("-I", "-D", "-U")):
            yield word[:2], word[2:]
        elif word.startswith("-isystem"):
            yield "-isystem", word.removeprefix("-isystem")
        elif word.startswith("@"):
            yield "-optf", word[1:]
        else:
            yield word, ""


def parsing_flags(words: list[str], folder: Path, nvcc: bool, depth: int = 0) -> list[str]:
    if depth > _MAX_RESPONSE_FILE_DEPTH:
        raise PlantingError(f"the response files in {folder} include each other")
    flags = []
    for name, value in _options(words):
        values = value.split(",") if nvcc else [value]
        if name in _PATH_OPTIONS:
            for path in values:
                flags += [_PATH_OPTIONS[name], str((folder / path).resolve())]
        elif name in _VALUE_OPTIONS:
            flags.append(_VALUE_OPTIONS[name] + value)
        elif name in _LANGUAGE_OPTIONS:
            flags += ["-x", value]
        elif name in _RESPONSE_OPTIONS:
            for path in values:
                inner = shlex.split((folder / path).read_text())
                flags += parsing_flags(inner, folder, nvcc, depth + 1)
        elif name in _HOST_OPTIONS:
            flags += parsing_flags(re.split("[, ]", value), folder, nvcc, depth + 1)
        elif name == "-fopenmp":
            flags.append("-Xcompiler=-fopenmp" if nvcc else name)
        elif _SWITCHES.fullmatch(name):
            flags.append(name)
    return flags


def read(path: Path) -> dict[Path, Command]:
    """Returns the first command for each file."""
    if path.is_dir():
        path = path / "compile_commands.json"
    commands: dict[Path, Command] = {}
    try:
        for entry in json.loads(path.read_text(encoding="utf-8")):
            folder = path.parent / entry["directory"]
            compiler, *words = entry.get("arguments") or shlex.split(entry["command"])
            if Path(compiler).name in _LAUNCHERS:
                compiler, *words = words
            if "/" in compiler:
                compiler = str(folder / compiler)
            flags = parsing_flags(words, folder, "nvcc" in Path(compiler).name)
            commands.setdefault((folder / entry["file"]).resolve(), Command(compiler, flags))
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise PlantingError(f"cannot use {path} as a compile database: {error!r}") from error
    return commands
