"""Times the checker and its peer on one workload."""

from __future__ import annotations

import json
import re
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

from .language_server import Client
from .measure import BenchmarkError, Cost, Tools, judged, median, run
from .workloads import Workload

PEER_CHECK = "readability-redundant-control-flow"
MAX_PROFILED_FILES = 10
EDITOR_RUNS = 5
EDITS = 5
# The statistics differ with the cache, and the progress with the clock.
NOT_THE_REPORT = re.compile(r"(?m)^(files: .*|\w+: \d+ of \d+ done)\n")

SITUATIONS = [
    ["Situation", "Target"],
    ["The peer's CPU time and memory", ""],
    ["No cache", "at most 0.8"],
    ["First run, filling the cache", "at most 1.3; 0.5 on many"],
    ["A function was edited", "at least 4 times faster"],
    ["Nothing changed", "at least 15 times faster; 50 on many"],
    ["Our checks inside clang-tidy", "at most 8%"],
    ["Our checks inside clangd", "at most 8%"],
    ["From an edit to its diagnostics", "at most 1.15"],
    ["Peak memory per job", "at most 1.2"],
]


def _seconds_per_edit(server: str | Path, database: Path, file: Path) -> float:
    text = file.read_text(errors="replace")
    delays = []
    with Client([server, f"--compile-commands-dir={database}"], file.parent) as editor:
        editor.show(file, text)
        for number in range(EDITS):
            start = time.monotonic()
            editor.show(file, f"{text}\nint benchmarkTyped{number}();\n", is_typed=True)
            delays.append(time.monotonic() - start)
    return statistics.median(delays)


class Comparison:
    def __init__(self, tools: Tools, work: Workload) -> None:
        self.tools = tools
        self.work = work
        self.server = Path(tools.checker).with_name("cuda-memcheck-clangd")
        self.cache = work.folder / "cache"
        self.exported = work.folder / "exported"
        run([tools.checker, "-p", work.folder, f"--export-compile-commands={self.exported}"])

    def _tidy(self, file: Path, checks: str, *options: str) -> Cost:
        config = f"--config={{Checks: '-*,{checks}'}}"
        command = [self.tools.clang_tidy, "--quiet", f"-p={self.exported}", config, *options]
        return run([*command, file], statuses=(0, 1))

    def _peer(self) -> Cost:
        with ThreadPoolExecutor(self.tools.jobs) as pool:
            costs = list(pool.map(lambda file: self._tidy(file, PEER_CHECK), self.work.files))
        return Cost(sum(cost.seconds for cost in costs), max(cost.mebibytes for cost in costs))

    def _checker(self, option: str, parsed: int) -> Cost:
        """Fails unless the run parses as many files as its row says."""
        command = [self.tools.checker, f"-p={self.work.folder}", f"-j{self.tools.jobs}"]
        cost = run([*command, "--statistics", option], statuses=(0, 1, 2))
        if f", {parsed} parsed" not in cost.output or re.search(r"\d not analysed", cost.output):
            raise BenchmarkError(f"{parsed} files were to be parsed:\n{cost.output[-2000:]}")
        return cost

    def _tidy_overhead(self) -> float:
        """The time in our checks, by clang-tidy's own profile, over the rest of its time."""
        module = run([self.tools.checker, "--print-tidy-module"]).output.strip()
        profiles = self.work.folder / "profiles"
        options = [
            f"--load={module}",
            "--enable-check-profile",
            f"--store-check-profile={profiles}",
        ]
        files = self.work.files[:MAX_PROFILED_FILES]
        total = sum(self._tidy(file, "cuda-*", *options).seconds for file in files)
        ours = sum(
            float(seconds)
            for profile in profiles.iterdir()
            for key, seconds in json.loads(profile.read_text())["profile"].items()
            if key.endswith((".user", ".sys"))
        )
        shutil.rmtree(profiles)
        return ours / (total - ours)

    def _clangd_overhead(self, file: Path) -> float:
        """By clangd's own timing of the AST build. Any one check runs the whole analysis."""
        command: list[str | Path] = [
            self.server,
            f"--compile-commands-dir={self.work.folder}",
            f"--check={file}",
            "--check-locations=false",
            "--check-tidy-time=cuda-host-deref",
        ]
        output = run(command, statuses=(0, 3)).output
        timing = re.search(r"cuda-host-deref = (-?\d+)%", output)
        if not timing:
            raise BenchmarkError(f"clangd did not time the checks:\n{output[-2000:]}")
        return int(timing[1]) / 100

    def _edit_delay(self, file: Path) -> float:
        """The time until a typed change has its diagnostics, over that of stock clangd."""
        ours = _seconds_per_edit(self.server, self.work.folder, file)
        return ours / _seconds_per_edit(self.tools.clangd, self.exported, file)

    def _round(self) -> list[Cost]:
        count = len(self.work.files)
        cached = f"--cache-dir={self.cache}"
        shutil.rmtree(self.cache, ignore_errors=True)
        costs = [self._peer(), self._checker("--no-cache", count), self._checker(cached, count)]
        uncached, first = (NOT_THE_REPORT.sub("", cost.output) for cost in costs[1:])
        if uncached != first:
            raise BenchmarkError(f"the cache changed the report:\n{uncached}\nbecame\n{first}")
        self.work.edit()
        return [*costs, self._checker(cached, 1), self._checker(cached, 0)]

    def column(self) -> list[str]:
        """A cell for each of the SITUATIONS."""
        rounds = [self._round() for _ in range(self.tools.repetitions)]
        peer, *ours = (median(costs) for costs in zip(*rounds))
        uncached, first, edited, unchanged = (cost.seconds / peer.seconds for cost in ours)
        memory = max(cost.mebibytes for cost in ours) / peer.mebibytes
        overhead = statistics.median(self._tidy_overhead() for _ in rounds)
        opened = islice(cycle(self.work.files), EDITOR_RUNS)
        in_editor = statistics.median(map(self._clangd_overhead, opened))
        delays = [self._edit_delay(file) for file in self.work.files[:MAX_PROFILED_FILES]]
        delay = statistics.median(delays)
        is_single = len(self.work.files) == 1
        return [
            self.work.name,
            f"{peer.seconds:.2f} s, {peer.mebibytes:.0f} MiB",
            judged(uncached, f"{uncached:.2f}", at_most=0.8),
            judged(first, f"{first:.2f}", at_most=1.3 if is_single else 0.5),
            judged(1 / edited, f"{1 / edited:.1f} times", at_least=4),
            judged(1 / unchanged, f"{1 / unchanged:.0f} times", at_least=15 if is_single else 50),
            judged(overhead, f"{overhead:.1%}", at_most=0.08),
            judged(in_editor, f"{in_editor:.0%}", at_most=0.08),
            judged(delay, f"{delay:.2f}", at_most=1.15)
            + ("" if is_single else f" (at worst {max(delays):.2f})"),
            judged(memory, f"{memory:.2f}", at_most=1.2),
        ]
