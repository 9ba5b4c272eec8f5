"""Child processes with a time limit, and work in parallel with progress."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .files import SuiteError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# Linting and compiling take seconds; this only ends a hang.
TOOL_TIME_LIMIT = 600.0


@dataclass(frozen=True)
class Finished:
    status: int | None  # None after a time-out, negative after a signal.
    output: str  # Standard output and standard error together.


def run(
    command: Sequence[str | Path],
    folder: Path | None = None,
    time_limit: float = TOOL_TIME_LIMIT,
) -> Finished:
    try:
        child = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        raise SuiteError(f"cannot run {command[0]}: {error.strerror}") from error
    try:
        output, _ = child.communicate(timeout=time_limit)
    except subprocess.TimeoutExpired:
        # The whole group: compute-sanitizer's own child would keep the GPU busy.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        return Finished(None, child.communicate()[0])
    return Finished(child.returncode, output)


def in_parallel(
    work: Callable[[Item], Answer],
    items: Sequence[Item],
    jobs: int,
    describe: Callable[[Answer], str],
) -> list[Answer]:
    """Returns the answers in the items' order, and announces each as it comes."""
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = [pool.submit(work, item) for item in items]
        for number, future in enumerate(as_completed(futures), 1):
            line = f"[{number}/{len(items)}] {describe(future.result())}"
            print(line, file=sys.stderr, flush=True)
        return [future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)
