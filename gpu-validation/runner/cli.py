"""The command line of `validate`."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from . import commands
from .files import HOME, SuiteError

_DESCRIPTION = "Proves on a GPU that flagged code misbehaves and that the checker's fix cures it."
_EPILOG = (
    "Exit status: 0 when nothing failed, 1 when something did, 2 when the suite could not "
    "work, 77 when the whole command was skipped."
)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def _suite_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--suite", type=Path, default=HOME, help="the folder of cases/, controls/ and the record"
    )


def _checker_options(parser: ArgumentParser) -> None:
    _suite_option(parser)
    parser.add_argument(
        "--checker",
        type=Path,
        default=HOME.parent / "build/bin/cuda-memcheck-lint",
        help="default: build/bin/cuda-memcheck-lint",
    )


def _page_options(parser: ArgumentParser) -> None:
    _suite_option(parser)
    parser.add_argument(
        "--page",
        type=Path,
        default=HOME.parent / "docs/gpu-results.md",
        help="default: docs/gpu-results.md",
    )


def _jobs_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=_positive, default=os.cpu_count() or 1, help="default: all cores"
    )


def _selection_options(parser: ArgumentParser) -> None:
    _jobs_option(parser)
    parser.add_argument(
        "--checks",
        type=lambda text: text.split(","),
        default=[],
        metavar="GLOBS",
        help="only these, comma-separated; each is CHECK or CHECK/CASE",
    )


def _run_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--results", type=Path, metavar="FILE", help="write what was seen, for 'accept'")
    add("--junit", type=Path, metavar="FILE", help="write JUnit XML")
    add("--nvcc", type=Path, metavar="PATH")
    add("--compute-sanitizer", type=Path, metavar="PATH")
    add("--build-dir", type=Path, metavar="DIR", help="keep the executables here, and reuse them")
    add("--gpu-jobs", type=_positive, default=4, metavar="N", help="runs at once (default: 4)")
    add("--time-limit", type=_positive, default=60, metavar="SECONDS", help="per run (default: 60)")
    gpu = parser.add_mutually_exclusive_group()
    gpu.add_argument("--no-gpu", action="store_true", help="build, but skip every run")
    gpu.add_argument("--require-gpu", action="store_true", help="without a GPU, exit with 77")


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="validate", description=_DESCRIPTION, epilog=_EPILOG)
    subparsers = parser.add_subparsers(required=True, dest="command", metavar="COMMAND")

    def command(
        name: str,
        action: Callable[[Namespace], int],
        purpose: str,
        *option_sets: Callable[[ArgumentParser], None],
    ) -> ArgumentParser:
        subparser = subparsers.add_parser(name, help=purpose, description=purpose)
        subparser.set_defaults(action=action)
        for add_options in option_sets:
            add_options(subparser)
        return subparser

    purpose = "lint, fix, build and run on this machine"
    options = (_checker_options, _selection_options, _run_options)
    command("all", commands.prepare_and_run, purpose, *options)

    purpose = "lint and fix, and write a bundle for a machine without the checker"
    sub = command("prepare", commands.prepare_bundle, purpose, _checker_options, _selection_options)
    sub.add_argument("bundle", type=Path, help="the folder to write")

    purpose = "build and run a bundle"
    sub = command("run", commands.run_bundle, purpose, _selection_options, _run_options)
    sub.add_argument("bundle", type=Path, nargs="?", default=HOME, help="default: this one")

    purpose = "make a run the record, and write its page"
    sub = command("accept", commands.accept, purpose, _page_options)
    sub.add_argument("results", type=Path, help="the file that --results wrote")

    purpose = "fail if a case or its fix differs from the record"
    sub = command("check-record", commands.check_record, purpose, _checker_options, _jobs_option)
    sub.add_argument("--bundle", type=Path, help="compare this bundle; do not lint again")
    sub.add_argument("--advisory", action="store_true", help="on a difference, exit with 77")

    purpose = "fail if a check has no case"
    command("check-coverage", commands.check_coverage, purpose, _checker_options)

    sub = command(
        "page", commands.write_page, "write the page that shows the record", _page_options
    )
    sub.add_argument("--verify", action="store_true", help="write nothing; fail if it differs")
    return parser


def main(arguments: Sequence[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        status: int = options.action(options)
    except (SuiteError, OSError) as error:
        print(f"validate: error: {error}", file=sys.stderr)
        return commands.ERROR
    return status
