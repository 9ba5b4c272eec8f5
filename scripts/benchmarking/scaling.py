"""Times the analysis of generated programs, at one size and at ten times that."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from .measure import BenchmarkError, Cost, Tools, judged, median, run

# It stands in for the toolkit's header, whose parsing is not what is measured.
HEADER = """\
#pragma clang system_header
enum cudaError_t { cudaSuccess };
extern "C" cudaError_t cudaMalloc(void **devPtr, unsigned long size);
extern "C" cudaError_t cudaMemset(void *devPtr, int value, unsigned long count);
extern "C" cudaError_t cudaFree(void *devPtr);
"""
ROUNDS_PER_REPETITION = 3
BUFFER = "float *d; cudaMalloc((void **)&d, n * sizeof(float));"
CLEAR = "cudaMemset(d, 0, n * sizeof(float));"


def _functions(count: int, prefix: str = "f") -> list[str]:
    body = f"{BUFFER} if (n > 8) {CLEAR} cudaFree(d);"
    return ["".join(f"void {prefix}{i}(int n) {{ {body} }}\n" for i in range(count))]


def _branches(count: int) -> list[str]:
    tests = "".join(f"if (flags[{i}]) {{ {CLEAR} sum += {i}; }}\n" for i in range(count))
    return [f"int f(int n, int *flags) {{ {BUFFER} int sum = 0;\n{tests} return sum; }}\n"]


def _depth(count: int) -> list[str]:
    chain = "".join(
        f"void f{i + 1}(float *d, int n) {{ {CLEAR} f{i}(d, n); }}\n" for i in range(count)
    )
    return [f"void f0(float *, int) {{}}\n{chain}void top(int n) {{ {BUFFER} f{count}(d, n); }}\n"]


def _files(count: int) -> list[str]:
    parts = [_functions(20, f"file{i}_")[0] for i in range(count)]
    declarations = "".join(f"void file{i}_0(int);\n" for i in range(count))
    calls = "".join(f"file{i}_0(n);\n" for i in range(count))
    return [*parts, f"{declarations}int main(int n, char **) {{\n{calls}}}\n"]


# Each is large enough to stand well clear of the cost of starting up.
DIMENSIONS: list[tuple[str, Callable[[int], list[str]], int]] = [
    ("Functions", _functions, 3000),
    ("Branches in one function", _branches, 3000),
    ("Call depth", _depth, 500),
    ("Files", _files, 100),
]


def _prepare(tools: Tools, sources: list[str], folder: Path) -> list[str]:
    """Puts the sources' IR in a cache, and returns the command that checks them."""
    folder.mkdir()
    (folder / "runtime.h").write_text(HEADER)
    files = [folder / f"{number}.cpp" for number in range(len(sources))]
    for file, text in zip(files, sources):
        file.write_text(f'#include "runtime.h"\n{text}')
    command = [tools.checker, f"--cache-dir={folder}/cache", "--statistics", *map(str, files)]
    run(command)
    return command


def _analysis_cost(command: list[str], repetition: int) -> Cost:
    """A new option has the run link and analyse, but not parse."""
    # A worker's peak would hide below its parent's.
    cost = run([*command, "--in-process", f"--option=DeviceAllocators=unused{repetition}"])
    if " 0 parsed" not in cost.output or "programs: 0 from" not in cost.output:
        raise BenchmarkError(f"a run was to analyse without parsing:\n{cost.output}")
    return cost


def _growth(small: float, large: float, base: float, unit: str) -> str:
    amounts = f"{small - base:.2f} to {large - base:.2f} {unit}"
    if small <= base:
        return f"too small to tell ({amounts})"
    ratio = (large - base) / (small - base)
    return judged(ratio, f"{ratio:.1f} ({amounts})", at_most=12)


def rows(tools: Tools, scratch: Path) -> list[list[str]]:
    result = [["Ten times the", "Size", "Time, at most 12 times", "Memory, at most 12 times"]]
    for number, (name, generate, size) in enumerate(DIMENSIONS):
        commands = [
            _prepare(tools, generate(count), scratch / f"scaling-{number}-{count}")
            for count in (1, size, 10 * size)
        ]
        # The sizes take turns, since a machine's speed drifts.
        rounds = [
            [_analysis_cost(command, repetition) for command in commands]
            for repetition in range(ROUNDS_PER_REPETITION * tools.repetitions)
        ]
        base, small, large = (median(costs) for costs in zip(*rounds))
        time = _growth(small.seconds, large.seconds, base.seconds, "s")
        memory = _growth(small.mebibytes, large.mebibytes, base.mebibytes, "MiB")
        result.append([name, f"{size:,} to {10 * size:,}", time, memory])
    return result
