"""Names what a program did, in the words that a case uses to declare its failure."""

from __future__ import annotations

import re
import signal
from dataclasses import dataclass

from .process import Finished

CORRECT = "correct"
CLEAN = "clean"
TIMED_OUT = "timed out"

MEMCHECK = "memcheck"
# compute-sanitizer's tools, and the options that each is run with.
TOOLS: dict[str, list[str]] = {
    MEMCHECK: ["--leak-check", "full"],
    "initcheck": [],
    "racecheck": [],
    "synccheck": [],
}

# What "// fails:" and "// sanitizer:" accept. Neither can spell a success or a time-out.
FAILURE = re.compile(r"wrong-data|signal SIG[A-Z]+|cuda-error \w+")
SANITIZER_REPORT = re.compile(
    r"(memcheck: )?(Invalid|Program hit|Use-|Malloc/Free|Leaked) ?\S.*"
    r"|initcheck: (Uninitialized|Host API) \S.*"
    r"|racecheck: Race \S.*"
    r"|synccheck: Barrier \S.*"
)

_RESULT_LINE = re.compile(r"^result: (.+)$", re.MULTILINE)
_EXIT_STATUS = {CORRECT: 0, "wrong-data": 1, "cuda-error": 2}
# racecheck calls a race within one warp a warning; here it counts like any other.
_SANITIZER_LINE = re.compile(r"^========= (?:(?:Error|Warning): (?=Race ))?(\S.*)$", re.MULTILINE)
_SANITIZER_CHATTER = re.compile(r"COMPUTE-SANITIZER|[A-Z]+ SUMMARY|Target application|Warning")
# The runtime allocates each `__managed__` variable, and no program can free it.
_RUNTIME_LEAK = re.compile(r"========= Leaked .*\n(?:=========  .*\n)*.*__nv_init_managed_rt.*")
# Addresses differ from run to run, and racecheck names the two accesses in either order.
_DETAILS = re.compile(r"( due to | (at|to) 0x|(?<=Race reported) between ).*")


@dataclass(frozen=True)
class Sanitized:
    """One run under one of compute-sanitizer's tools."""

    outcome: str
    report: str  # The first report, or CLEAN.


@dataclass(frozen=True)
class Behaviour:
    """One program's runs."""

    plain: str
    sanitized: dict[str, Sanitized]  # By tool.


def witness(declared: str | None) -> tuple[str, str]:
    """Splits a "// sanitizer:" line into its tool and the start of that tool's report."""
    tool, _, report = (declared or "").partition(": ")
    return (tool, report) if tool in TOOLS else (MEMCHECK, declared or "")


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
    output, excused = _RUNTIME_LEAK.subn("", run.output)
    lines: list[str] = _SANITIZER_LINE.findall(output)
    for line in lines:
        if not _SANITIZER_CHATTER.match(line):
            return _DETAILS.sub("", line)
    summaries = (f"ERROR SUMMARY: {excused} error", "RACECHECK SUMMARY: 0 hazards")
    return CLEAN if any(line.startswith(summaries) for line in lines) else "no summary"


def objection_to_correct(seen: Behaviour) -> str | None:
    """Says why this is not how a correct program behaves."""
    if seen.plain != CORRECT:
        return f"ended with '{seen.plain}'"
    for tool, run in seen.sanitized.items():
        if run.report != CLEAN:
            return f"drew '{run.report}' from {tool}"
        if run.outcome != CORRECT:
            return f"ended with '{run.outcome}' under {tool}"
    return None


def objection_to_faulty(seen: Behaviour, fails: str | None, sanitizer: str | None) -> str | None:
    """Says why this is not the declared failure."""
    if objection_to_correct(seen) is None:
        return "ran correctly"
    # A fault declared for the sanitizer alone must be invisible without it.
    declared = fails or CORRECT
    if seen.plain != declared:
        return f"ended with '{seen.plain}', not '{declared}'"
    tool, expected = witness(sanitizer)
    report = seen.sanitized[tool].report
    if report == TIMED_OUT:
        return f"timed out under {tool}"
    if not report.startswith(expected):
        return f"drew '{report}' from {tool}, not '{expected}'"
    return None


def reports(seen: Behaviour, quote: str = "") -> str:
    """What the tools reported, for a table."""
    found = [
        f"{tool}: {quote}{run.report}{quote}"
        for tool, run in seen.sanitized.items()
        if run.report != CLEAN
    ]
    if found:
        return "; ".join(found)
    whole = seen.sanitized.keys() == TOOLS.keys()
    return f"{'all tools' if whole else ', '.join(seen.sanitized)}: {CLEAN}"
