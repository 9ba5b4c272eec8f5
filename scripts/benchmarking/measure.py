"""Runs commands and says what they cost."""

from __future__ import annotations

import math
import os
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


class BenchmarkError(Exception):
    """A figure would be meaningless."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    """CPU time, user and system, with that of the children."""
    mebibytes: float
    """The peak resident size of the largest process."""
    output: str = ""


@dataclass(frozen=True)
class Tools:
    checker: str
    clang_tidy: str
    clangd: str
    jobs: int
    repetitions: int


def run(command: Sequence[str | Path], statuses: Sequence[int] = (0,)) -> Cost:
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        child = subprocess.Popen(command, stdout=log, stderr=log)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        log.seek(0)
        output = log.read()
    if child.returncode not in statuses:
        raise BenchmarkError(f"{command[0]} ended with {child.returncode}:\n{output[-2000:]}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.mebibytes for cost in costs),
    )


def judged(
    value: float, text: str, *, at_most: float = math.inf, at_least: float = -math.inf
) -> str:
    return text if at_least <= value <= at_most else f"{text} **missed**"


def table(rows: Sequence[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]])
