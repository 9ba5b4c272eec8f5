"""Names what a program did, in the words that a case uses to declare its failure."""

from __future__ import annotations

import re
import signal
from dataclasses import dataclass

from .process import Finished

CORRECT = "correct"
CLEAN = "clean"
TIMED_OUT = "timed out"

# What "// fails:" and "// sanitizer:" accept. Neither can spell a success or a time-out.
FAILURE = re.compile(r"wrong-data|signal SIG[A-Z]+|cuda-error \w+")
SANITIZER_REPORT = re.compile(r"(Invalid|Program hit|Use-|Malloc/Free) ?\S.*")

_RESULT_LINE = re.compile(r"^result: (.+)$", re.MULTILINE)
_EXIT_STATUS = {CORRECT: 0, "wrong-data": 1, "cuda-error": 2}
_SANITIZER_LINE = re.compile(r"^========= (\S.*?)(?: due to .*)?$", re.MULTILINE)
_SANITIZER_CHATTER = ("COMPUTE-SANITIZER", "ERROR SUMMARY", "Target application", "Warning")


@dataclass(frozen=True)
class Behaviour:
    """One program's two runs."""

    plain: str
    sanitized: str  # What the program did under compute-sanitizer.
    sanitizer_report: str  # The first report, or CLEAN.


def outcome(run: Finished) -> str:
    if run.status is None:
        return TIMED_OUT
    if run.status < 0:
        names = {member.value: member.name for member in signal.Signals}
        return f"signal {names.get(-run.status, -run.status)}"
    # The last line counts: a destructor can fail after main has given its verdict.
    results: list[str] = _RESULT_LINE.findall(run.output)
    if results and _EXIT_STATUS.get(results[-1].split(" ")[0]) == run.status:
        return results[-1]
    return f"exit status {run.status} without a verdict"


def sanitizer_report(run: Finished) -> str:
    if run.status is None:
        return TIMED_OUT
    lines: list[str] = _SANITIZER_LINE.findall(run.output)
    for line in lines:
        if not line.startswith(_SANITIZER_CHATTER):
            return line
    return CLEAN if "ERROR SUMMARY: 0 errors" in lines else "no summary"


def objection_to_correct(seen: Behaviour) -> str | None:
    """Says why this is not how a correct program behaves."""
    if seen.plain != CORRECT:
        return f"ended with '{seen.plain}'"
    if seen.sanitizer_report != CLEAN:
        return f"drew '{seen.sanitizer_report}' from compute-sanitizer"
    if seen.sanitized != CORRECT:
        return f"ended with '{seen.sanitized}' under compute-sanitizer"
    return None


def objection_to_faulty(seen: Behaviour, fails: str | None, report: str | None) -> str | None:
    """Says why this is not the declared failure."""
    if objection_to_correct(seen) is None:
        return "ran correctly"
    # A fault declared for the sanitizer alone must be invisible without it.
    declared = fails or CORRECT
    if seen.plain != declared:
        return f"ended with '{seen.plain}', not '{declared}'"
    if seen.sanitizer_report == TIMED_OUT:
        return "timed out under compute-sanitizer"
    if report and not seen.sanitizer_report.startswith(report):
        return f"drew '{seen.sanitizer_report}' from compute-sanitizer, not '{report}'"
    return None
