"""The documentation page that shows the record."""

from __future__ import annotations

from itertools import groupby

from .behaviour import reports
from .bundle import TWIN
from .record import PASSED, SKIPPED, Record, Result

_HEADING = """\
<!-- Made from gpu-validation/record.json by `gpu-validation/validate page`. Do not edit. -->
# Results on a GPU

What each program of the [GPU validation suite](gpu-validation.md) did in the recorded run.
"""

_COLUMNS = """\
| Program | What it shows | Plain run | compute-sanitizer | Fixed by |
|---|---|---|---|---|"""


def _row(result: Result) -> str:
    declared, seen = result.declared, result.original.seen
    if declared.is_control:
        fixed_by = "control: no warning"
    else:
        fixed_by = "advice; a twin" if result.fixed_by == TWIN else f"`{result.fixed_by}`"
    if seen is None:
        plain, report = result.reason, ""
    else:
        plain, report = seen.plain, reports(seen, quote="`")
    cells = [declared.name, declared.summary, plain, report, fixed_by]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def render(record: Record | None) -> str:
    if record is None or record.machine is None:
        return f"{_HEADING}\nNo run has been recorded.\n"
    machine = record.machine
    passed = [result for result in record.results if result.status == PASSED]
    controls = sum(result.declared.is_control for result in passed)
    lines = [
        _HEADING,
        f"- **Machine:** {machine.gpu} ({machine.architecture}), driver {machine.driver}, "
        f"CUDA {machine.cuda}, compute-sanitizer {machine.sanitizer}",
        f"- **Device properties:** {', '.join(machine.properties)}",
        f"- **Date:** {record.date}",
        f"- **Passed:** {len(passed) - controls} cases and {controls} controls; "
        f"{record.count(SKIPPED)} skipped",
        "",
        "The two middle columns show the program as written. In every case that ran, the fixed",
        "program linted clean, gave the right result and was clean under all four tools of",
        "compute-sanitizer.",
    ]
    for check, results in groupby(record.results, key=lambda result: result.declared.check):
        lines += ["", f"## {check}", "", _COLUMNS, *map(_row, results)]
    return "\n".join(lines) + "\n"
