"""What a run saw. The committed record is the last whole run on a GPU that passed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .behaviour import MEMCHECK, TOOLS, Behaviour, Sanitized
from .bundle import Prepared
from .cases import Declaration
from .files import SuiteError, read_document, write_document
from .toolkit import Machine

FORMAT = "gpu-validation-record"
VERSION = 2

PASSED = "passed"
FAILED = "failed"
SKIPPED = "skipped"


@dataclass(frozen=True)
class Subject:
    sha256: str
    seen: Behaviour | None  # None where the program did not run.


@dataclass(frozen=True)
class Result:
    declared: Declaration
    status: str
    reason: str  # Why it failed or was skipped.
    fixed_by: str | None
    original: Subject
    fixed: Subject | None
    log: str  # The output of whatever failed.


@dataclass(frozen=True)
class Record:
    date: str
    checker: str
    machine: Machine | None  # None without a GPU.
    suite_size: int
    results: list[Result]

    def count(self, status: str) -> int:
        return sum(result.status == status for result in self.results)


def write(record: Record, path: Path) -> None:
    write_document(path, FORMAT, VERSION, asdict(record))


def _read_behaviour(entry: dict[str, Any]) -> Behaviour:
    if "sanitizer_report" in entry:  # Version 1 ran memcheck alone.
        runs = {MEMCHECK: Sanitized(entry["sanitized"], entry["sanitizer_report"])}
    else:
        runs = {tool: Sanitized(**run) for tool, run in entry["sanitized"].items()}
    return Behaviour(entry["plain"], runs)


def _read_subject(entry: dict[str, Any]) -> Subject:
    return Subject(entry["sha256"], _read_behaviour(entry["seen"]) if entry["seen"] else None)


def _read_result(entry: dict[str, Any]) -> Result:
    return Result(
        declared=Declaration(**entry["declared"]),
        status=entry["status"],
        reason=entry["reason"],
        fixed_by=entry["fixed_by"],
        original=_read_subject(entry["original"]),
        fixed=_read_subject(entry["fixed"]) if entry["fixed"] else None,
        log=entry["log"],
    )


def read(path: Path) -> Record:
    document = read_document(path, FORMAT, VERSION)
    try:
        return Record(
            date=document["date"],
            checker=document["checker"],
            machine=Machine(**document["machine"]) if document["machine"] else None,
            suite_size=document["suite_size"],
            results=[_read_result(entry) for entry in document["results"]],
        )
    except (AttributeError, KeyError, TypeError) as error:
        raise SuiteError(f"{path} is damaged: {error!r}") from error


def objection_to_keeping(record: Record) -> str | None:
    """Says why this run cannot be the committed record."""
    if record.machine is None:
        return "it had no GPU"
    if len(record.results) != record.suite_size:
        return f"it covers {len(record.results)} of {record.suite_size} programs"
    if failures := record.count(FAILED):
        return f"{failures} of its programs failed"
    for result in record.results:
        seen = (result.fixed or result.original).seen
        if seen and (missing := [tool for tool in TOOLS if tool not in seen.sanitized]):
            return f"it did not run {result.declared.id} under {', '.join(missing)}"
    faulty = [result for result in record.results if not result.declared.is_control]
    unproven = {result.declared.check for result in faulty}
    unproven -= {result.declared.check for result in faulty if result.status == PASSED}
    if unproven:
        return f"its GPU could run no case of {', '.join(sorted(unproven))}"
    return None


def _difference(case: Prepared, recorded: Result | None) -> str | None:
    if recorded is None:
        return "is not in the record"
    if case.original.sha256() != recorded.original.sha256:
        return "has changed"
    if case.problem or case.skipped:
        return case.problem or case.skipped
    if case.fixed_by != recorded.fixed_by:
        return f"is now fixed by {case.fixed_by}, not {recorded.fixed_by}"
    if case.fixed and recorded.fixed and case.fixed.sha256() != recorded.fixed.sha256:
        return "its fixed program has changed"
    return None


def differences(record: Record, cases: Sequence[Prepared]) -> list[str]:
    """Lists what the record does not vouch for in today's cases and fixes."""
    recorded = {result.declared.id: result for result in record.results}
    found = []
    if objection := objection_to_keeping(record):
        found.append(f"the record proves nothing: {objection}")
    for case in cases:
        if difference := _difference(case, recorded.pop(case.declared.id, None)):
            found.append(f"{case.declared.id}: {difference}")
    return found + [f"{id_}: is in the record, but not in the suite" for id_ in recorded]
