"""Finds the cases and controls, and reads what each declares in its opening comment."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from . import behaviour
from .files import SUPPORT, SuiteError
from .program import Program

MAIN_FILE = "main.cu"
TWIN_SUFFIX = ".twin"

# The ones that support/probe.cu prints.
DEVICE_PROPERTIES = (
    "concurrentManagedAccess",
    "managedMemory",
    "memoryPoolsSupported",
    "pageableMemoryAccess",
)

_DIRECTIVE = re.compile(r"([a-z]+): *(.*)")
_DIRECTIVE_VALUES = {
    "fails": behaviour.FAILURE,
    "sanitizer": behaviour.SANITIZER_REPORT,
    "requires": re.compile(rf"(({'|'.join(DEVICE_PROPERTIES)})=[01] *)+"),
    "flags": re.compile(r"-.+"),
    "libraries": re.compile(r"\w+( +\w+)*"),
}


@dataclass(frozen=True)
class Declaration:
    check: str
    name: str
    summary: str
    fails: str | None
    sanitizer: str | None
    requires: list[str]
    flags: list[str]
    libraries: list[str]

    @property
    def id(self) -> str:
        return f"{self.check}/{self.name}"

    @property
    def is_control(self) -> bool:
        return self.fails is None and self.sanitizer is None


@dataclass(frozen=True)
class Case:
    declared: Declaration
    program: Program
    twin: Program | None


def _read_program(path: Path) -> Program:
    files = Program.read(path).files if path.is_dir() else {MAIN_FILE: path.read_bytes()}
    if MAIN_FILE not in files:
        raise SuiteError(f"{path}: a program in a folder needs a {MAIN_FILE}")
    return Program({**files, "validation.h": (SUPPORT / "validation.h").read_bytes()})


def _read_declaration(path: Path, program: Program) -> Declaration:
    summary: list[str] = []
    values: dict[str, str] = {}
    for line in program.files[MAIN_FILE].decode(errors="replace").splitlines():
        if not line.startswith("//"):
            break
        text = line[2:].strip()
        directive = _DIRECTIVE.fullmatch(text)
        if not directive:
            summary.append(text)
            continue
        key, value = directive.groups()
        if key not in _DIRECTIVE_VALUES:
            raise SuiteError(f"{path}: '{key}:' is not one of {', '.join(_DIRECTIVE_VALUES)}")
        if key in values:
            raise SuiteError(f"{path}: '{key}:' is given twice")
        if not _DIRECTIVE_VALUES[key].fullmatch(value):
            raise SuiteError(
                f"{path}: '{key}: {value}' must match {_DIRECTIVE_VALUES[key].pattern}"
            )
        values[key] = value
    if not any(summary):
        raise SuiteError(f"{path}: open the file with a comment that says what it shows")
    return Declaration(
        check=path.parent.name,
        name=path.name.removesuffix(".cu"),
        summary=" ".join(filter(None, summary)),
        fails=values.get("fails"),
        sanitizer=values.get("sanitizer"),
        requires=values.get("requires", "").split(),
        flags=values.get("flags", "").split(),
        libraries=values.get("libraries", "").split(),
    )


def _read_case(path: Path, twin: Path | None) -> Case:
    program = _read_program(path)
    declared = _read_declaration(path, program)
    among_controls = path.parent.parent.name == "controls"
    if among_controls and (twin or not declared.is_control):
        raise SuiteError(f"{path}: a control has neither a failure nor a twin")
    if declared.is_control and not among_controls:
        raise SuiteError(f"{path}: declare the failure with '// fails:' or '// sanitizer:'")
    return Case(declared, program, _read_program(twin) if twin else None)


def _read_folder(folder: Path) -> list[Case]:
    paths = {}
    for path in sorted(folder.glob("[!.]*")):
        name = path.name.removesuffix(".cu")
        if not (path.is_dir() or path.suffix == ".cu") or name in paths:
            raise SuiteError(f"{path}: a program is either NAME.cu or a folder NAME")
        paths[name] = path
    cases = []
    for name, path in paths.items():
        if not name.endswith(TWIN_SUFFIX):
            cases.append(_read_case(path, paths.get(name + TWIN_SUFFIX)))
        elif name.removesuffix(TWIN_SUFFIX) not in paths:
            raise SuiteError(f"{path}: this twin has no case")
    return cases


def discover(suite: Path) -> list[Case]:
    """Returns every case and control: by check, cases first."""
    folders = [*suite.glob("cases/[!.]*"), *suite.glob("controls/[!.]*")]
    cases: dict[str, Case] = {}
    for folder in sorted(folders, key=lambda folder: folder.name):
        if not folder.is_dir():
            raise SuiteError(f"{folder}: programs belong in a folder named after their check")
        for case in _read_folder(folder):
            if cases.setdefault(case.declared.id, case) is not case:
                raise SuiteError(f"{case.declared.id} names both a case and a control")
    if not cases:
        raise SuiteError(f"there are no cases under {suite}")
    return list(cases.values())


def select(ids: Sequence[str], globs: Sequence[str]) -> set[str]:
    """Returns the ids that match a glob over CHECK or CHECK/NAME; all, given none."""
    chosen = set() if globs else set(ids)
    for glob in globs:
        pattern = glob if "/" in glob else f"{glob}/*"
        matches = {id_ for id_ in ids if fnmatchcase(id_, pattern)}
        if not matches:
            raise SuiteError(f"no case matches '{glob}'")
        chosen |= matches
    return chosen


def coverage_gaps(cases: Sequence[Case], checks: Sequence[str]) -> list[str]:
    proven = {case.declared.check for case in cases if not case.declared.is_control}
    named = {case.declared.check for case in cases}
    return [f"{check} has no case" for check in checks if check not in proven] + [
        f"{check} has a folder, but is not a check" for check in sorted(named - set(checks))
    ]
