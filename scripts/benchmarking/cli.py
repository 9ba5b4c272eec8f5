"""Prints the checker's cost as ratios to stock clang-tidy's, and how it grows with a program."""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from pathlib import Path

from . import scaling, workloads
from .comparison import SITUATIONS, Comparison
from .measure import BenchmarkError, Tools, table

PARTS = ["small", "thrust", "tree", "scaling"]


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def _parse(arguments: list[str]) -> argparse.Namespace:
    built = Path(__file__).resolve().parents[2] / "build/bin/cuda-memcheck-lint"
    parser = argparse.ArgumentParser(prog="benchmark", description=__doc__)
    add = parser.add_argument
    add("-p", dest="database", type=Path, help="a source tree's compile database, or its folder")
    add("--files", type=_positive, default=100, help="how many of its .cu files (default: 100)")
    add("--repetitions", type=_positive, default=3, help="for each median (default: 3)")
    add("-j", dest="jobs", type=_positive, default=os.cpu_count() or 1, help="default: all cores")
    add("--only", choices=PARTS, action="append", help="run this part; may be repeated")
    add("--checker", default=str(built), help="default: the one in build/")
    add("--clang-tidy", default="clang-tidy-22", help="the peer (default: clang-tidy-22)")
    add("--clangd", default="clangd-22", help="the peer in the editor (default: clangd-22)")
    options = parser.parse_args(arguments)
    if "tree" in (options.only or []) and not options.database:
        parser.error("--only=tree needs -p")
    return options


def _report(options: argparse.Namespace, scratch: Path) -> None:
    tools = Tools(
        options.checker, options.clang_tidy, options.clangd, options.jobs, options.repetitions
    )
    parts = options.only or PARTS
    chosen = []
    if "small" in parts:
        chosen.append(workloads.from_text("Small file", workloads.SMALL, scratch / "small"))
    if "thrust" in parts:
        chosen.append(workloads.from_text("Thrust file", workloads.THRUST, scratch / "thrust"))
    if "tree" in parts and options.database:
        chosen.append(workloads.from_database(options.database, options.files, scratch / "tree"))
    columns = [Comparison(tools, work).column() for work in chosen]
    if columns:
        rows = [[*start, *cells] for start, cells in zip(SITUATIONS, zip(*columns))]
        print(table(rows), end="\n\n", flush=True)
    if "scaling" in parts:
        growth = scaling.growth_rows(tools, scaling.DIMENSIONS, scratch)
        print(table(growth), end="\n\n", flush=True)
        print(table(scaling.nest_rows(tools, scaling.NEST, scratch)))


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            _report(options, Path(scratch))
    except (BenchmarkError, OSError, ValueError) as error:
        print(f"benchmark: error: {error}", file=sys.stderr)
        return 2
    return 0
