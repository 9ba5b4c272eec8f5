"""Measures how the cost of analysing generated programs grows with their size."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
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
NEST_MEGABYTES = 300
BUFFER = "float *d; cudaMalloc((void **)&d, n * sizeof(float));"
CLEAR = "cudaMemset(d, 0, n * sizeof(float));"
KERNEL = "__global__ void k(float *v, int n) { if (threadIdx.x < n) v[threadIdx.x] = 1; }"
LAUNCH = "k<<<1, 64>>>(d, 64);"


def _functions(count: int, prefix: str = "f") -> list[str]:
    body = f"{BUFFER} if (n > 8) {CLEAR} cudaFree(d);"
    return ["".join(f"void {prefix}{i}(int n) {{ {body} }}\n" for i in range(count))]


def _branches(count: int) -> list[str]:
    tests = "".join(f"if (flags[{i}]) {{ {CLEAR} sum += {i}; }}\n" for i in range(count))
    body = f"{BUFFER} int sum = 0;\n{tests} cudaFree(d); return sum;"
    return [f"int f(int n, int *flags) {{ {body} }}\n"]


def _depth(count: int) -> list[str]:
    chain = "".join(
        f"void f{i + 1}(float *d, int n) {{ {CLEAR} f{i}(d, n); }}\n" for i in range(count)
    )
    top = f"void top(int n) {{ {BUFFER} f{count}(d, n); cudaFree(d); }}\n"
    return [f"void f0(float *, int) {{}}\n{chain}{top}"]


def _files(count: int) -> list[str]:
    parts = [_functions(20, f"file{i}_")[0] for i in range(count)]
    declarations = "".join(f"void file{i}_0(int);\n" for i in range(count))
    calls = "".join(f"file{i}_0(n);\n" for i in range(count))
    return [*parts, f"{declarations}int main(int n, char **) {{\n{calls}}}\n"]


def _cuda_main(body: str) -> list[str]:
    buffer = "float *d; cudaMalloc(&d, 64 * sizeof(float));"
    return [f"{KERNEL}\nint main(int n, char **) {{ {buffer}\n{body}cudaFree(d); }}\n"]


def _launches(count: int) -> list[str]:
    return _cuda_main(f"{LAUNCH}\n" * count)


def _loops(count: int) -> list[str]:
    nest = "".join(f"for (int i{i} = 0; i{i} < n; ++i{i})\n" for i in range(count))
    return _cuda_main(f"{nest}{LAUNCH}\n")


@dataclass(frozen=True)
class Shape:
    name: str
    generate: Callable[[int], list[str]]
    """Returns the text of each file of a program of the given size."""
    size: int
    is_cuda: bool = False


# Each is large enough to stand well clear of the cost of starting up.
DIMENSIONS = [
    Shape("Functions", _functions, 3000),
    Shape("Branches in one function", _branches, 3000),
    Shape("Call depth", _depth, 500),
    Shape("Files", _files, 100),
    Shape("Launches in one function", _launches, 1000, is_cuda=True),
]
NEST = Shape("Nested loops", _loops, 20, is_cuda=True)


def _prepare(tools: Tools, shape: Shape, count: int, scratch: Path) -> list[str]:
    """Puts the IR of a program in a cache, and returns the command that checks it."""
    folder = scratch / f"{shape.name}-{count}"
    folder.mkdir()
    (folder / "runtime.h").write_text(HEADER)
    suffix, start = (".cu", "") if shape.is_cuda else (".cpp", '#include "runtime.h"\n')
    sources = shape.generate(count)
    files = [folder / f"{number}{suffix}" for number in range(len(sources))]
    for file, text in zip(files, sources):
        file.write_text(start + text)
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


def growth_rows(tools: Tools, shapes: Sequence[Shape], scratch: Path) -> list[list[str]]:
    result = [["Ten times the", "Size", "Time, at most 12 times", "Memory, at most 12 times"]]
    for shape in shapes:
        counts = (1, shape.size, 10 * shape.size)
        commands = [_prepare(tools, shape, count, scratch) for count in counts]
        # The sizes take turns, since a machine's speed drifts.
        rounds = [
            [_analysis_cost(command, repetition) for command in commands]
            for repetition in range(ROUNDS_PER_REPETITION * tools.repetitions)
        ]
        base, small, large = (median(costs) for costs in zip(*rounds))
        time = _growth(small.seconds, large.seconds, base.seconds, "s")
        memory = _growth(small.mebibytes, large.mebibytes, base.mebibytes, "MiB")
        result.append([shape.name, f"{shape.size:,} to {10 * shape.size:,}", time, memory])
    return result


def nest_rows(tools: Tools, shape: Shape, scratch: Path) -> list[list[str]]:
    """The cost of a nest can double with each level, so one size is held to a limit."""
    command = _prepare(tools, shape, shape.size, scratch)
    cost = median([_analysis_cost(command, repetition) for repetition in range(tools.repetitions)])
    megabytes = cost.mebibytes * 2**20 / 10**6
    memory = judged(megabytes, f"{megabytes:.0f} MB", at_most=NEST_MEGABYTES)
    return [
        ["Shape", "Size", "Time", f"Peak memory, at most {NEST_MEGABYTES} MB"],
        [shape.name, str(shape.size), f"{cost.seconds:.2f} s", memory],
    ]
