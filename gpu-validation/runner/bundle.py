"""A folder with the prepared programs and the runner: all that a GPU machine needs."""

from __future__ import annotations

import shutil
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .cases import Declaration
from .files import HOME, SuiteError, read_document, write_document
from .program import Program

MANIFEST = "bundle.json"
FORMAT = "gpu-validation-bundle"
VERSION = 2

TWIN = "twin"


@dataclass(frozen=True)
class Prepared:
    declared: Declaration
    original: Program  # The faulty program, or the control.
    fixed: Program | None = None
    fixed_by: str | None = None  # "--fix", "--fix-notes" or TWIN.
    problem: str | None = None  # Why the case has failed already.
    log: str = ""
    skipped: str | None = None  # Why the case could not even be linted here.


@dataclass(frozen=True)
class Bundle:
    checker_version: str
    suite_size: int  # More than len(cases) where a filter was applied.
    cases: list[Prepared]


def check_destination(folder: Path) -> None:
    """Writing replaces the folder, so it may hold nothing but an earlier bundle."""
    if not folder.exists() or not any(folder.iterdir()):
        return
    try:
        read_document(folder / MANIFEST, FORMAT, VERSION)
    except SuiteError as error:
        raise SuiteError(f"{folder} is neither empty nor a bundle; name another folder") from error


def write(bundle: Bundle, folder: Path) -> None:
    check_destination(folder)
    for part in ("programs", "runner", "support"):
        shutil.rmtree(folder / part, ignore_errors=True)
    entries = [
        {
            "declared": asdict(case.declared),
            "fixed_by": case.fixed_by,
            "problem": case.problem,
            "log": case.log,
            "skipped": case.skipped,
            "original_sha256": case.original.sha256(),
            "fixed_sha256": case.fixed.sha256() if case.fixed else None,
        }
        for case in bundle.cases
    ]
    body = {"checker": bundle.checker_version, "suite_size": bundle.suite_size, "cases": entries}
    write_document(folder / MANIFEST, FORMAT, VERSION, body)
    for case in bundle.cases:
        case.original.write(folder / "programs" / case.declared.id / "original")
        if case.fixed:
            case.fixed.write(folder / "programs" / case.declared.id / "fixed")
    for part in ("runner", "support"):
        shutil.copytree(HOME / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(HOME / "validate", folder)


def _read_case(folder: Path, entry: dict[str, Any]) -> Prepared:
    declared = Declaration(**entry["declared"])

    def read_program(role: str) -> Program:
        place = folder / "programs" / declared.id / role
        program = Program.read(place)
        if program.sha256() != entry[f"{role}_sha256"]:
            raise SuiteError(f"{place} is not what the checker saw; prepare the bundle again")
        return program

    return Prepared(
        declared,
        read_program("original"),
        read_program("fixed") if entry["fixed_by"] else None,
        entry["fixed_by"],
        entry["problem"],
        entry["log"],
        entry["skipped"],
    )


def read(folder: Path) -> Bundle:
    if not (folder / MANIFEST).is_file():
        raise SuiteError(f"{folder} is not a bundle; make one with 'validate prepare'")
    manifest = read_document(folder / MANIFEST, FORMAT, VERSION)
    try:
        cases = [_read_case(folder, entry) for entry in manifest["cases"]]
        return Bundle(manifest["checker"], manifest["suite_size"], cases)
    except (KeyError, TypeError) as error:
        raise SuiteError(f"{folder / MANIFEST} is damaged: {error!r}") from error
