"""The command line of `plant-mistakes`."""

from __future__ import annotations

import shlex
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from . import PlantingError, database, omissions, results, sample, sites
from .project import Project, Source
from .results import Outcome, Results
from .sample import Plant
from .trial import Judge, planted_text

_DEFAULT_COUNT = 200
_DEFAULT_CHECKER = Path(__file__).resolve().parents[2] / "build/bin/cuda-memcheck-lint"


def _parse(arguments: list[str]) -> Namespace:
    parser = ArgumentParser(
        prog="plant-mistakes",
        usage="%(prog)s [options] (TREE[=DATABASE]... | --replay FILE) [-- FLAGS]",
        description="Plants one mistake at a time in a copy of each source tree, and counts how "
        "many the checker reports. Compiler flags after -- apply to every file.",
        epilog="Exit status: 0, or 1 when the rate is below --min-rate, or 2 on an error.",
    )
    add = parser.add_argument
    add("trees", nargs="*", metavar="TREE[=DATABASE]", help="a folder, and its compile database")
    add("--count", type=int, help=f"how many plants (default: {_DEFAULT_COUNT}; in a replay, all)")
    add(
        "--kind",
        action="append",
        choices=[*sites.CHECK_OF_KIND, *omissions.CHECKS_OF_KIND],
        help="plant this kind; may be repeated (default: the first four)",
    )
    add("--seed", type=int, default=1, help="default: 1")
    add("--checker", type=Path, default=_DEFAULT_CHECKER, help="default: the one in build/bin")
    add("--whole-project", action="store_true", help="lint all files, not just the plant's")
    add("--json", type=Path, metavar="FILE", help="write every plant and its verdict")
    add("--min-rate", type=float, default=0, metavar="PERCENT", help="fail below this rate")
    add("--draw-only", action="store_true", help="list the plants; do not run the checker")
    add("--replay", type=Path, metavar="FILE", help="try the plants of an earlier --json again")
    add("--misses", action="store_true", help="with --replay, only those that were missed")
    add("--only", metavar="ID", help="only this plant, or a glob; shows the checker's output")
    add("--keep", type=Path, metavar="DIR", help="leave the copy here, with the last plant in it")
    split = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:split])
    options.flags = arguments[split + 1 :]
    if bool(options.trees) == bool(options.replay):
        parser.error("name source trees, or --replay")
    if options.misses and not options.replay:
        parser.error("--misses needs --replay")
    if options.flags and options.replay:
        parser.error("a replay uses the flags of the run that it repeats")
    if options.count is not None and options.count < 1:
        parser.error("--count must be positive")
    return options


def _sources(options: Namespace) -> list[Source]:
    flags = database.parsing_flags(options.flags, Path.cwd(), nvcc=True)
    sources = []
    for tree in options.trees:
        root, _, commands = (tree, "", "") if Path(tree).is_dir() else tree.partition("=")
        commands = str(Path(commands).resolve()) if commands else None
        sources.append(Source(str(Path(root).resolve()), commands, flags))
    if len({source.name for source in sources}) != len(sources):
        raise PlantingError("two trees have the same name")
    return sources


def _try_plants(
    plants: Iterable[Plant], projects: dict[str, Project], options: Namespace
) -> list[Outcome]:
    judge = Judge(options.checker.absolute(), options.whole_project)
    outcomes = []
    for number, plant in enumerate(plants, 1):
        verdict, output, word = None, "", "drawn"
        if not options.draw_only:
            verdict, output = judge.judge(projects[plant.project], plant)
            word = "reported" if verdict.reported else "missed"
        print(f"[{number}] {word} {plant.id}", file=sys.stderr, flush=True)
        if options.only:
            print(output, end="")
        outcomes.append(Outcome(plant, verdict))
    if not outcomes:
        raise PlantingError(
            "nothing to plant: no site matches, or none is in a file that compiles "
            "(give a compile database, or flags after --)"
        )
    if options.keep:
        last = outcomes[-1].plant
        project = projects[last.project]
        project.write_copy(last.file, planted_text(project, last))
        print(f"To lint {last.id}:\n  {shlex.join(judge.command_line(project, last.unit))}\n")
    return outcomes


def _measure(options: Namespace, scratch: Path) -> Results:
    def wanted(id_: str) -> bool:
        return options.only in (None, id_) or fnmatchcase(id_, options.only)

    earlier = results.read(options.replay) if options.replay else None
    seed, sources = (
        (earlier.seed, earlier.sources) if earlier else (options.seed, _sources(options))
    )
    projects = {source.name: Project(source, scratch) for source in sources}
    plants: Iterable[Plant]
    if earlier:
        plants = (
            outcome.plant
            for outcome in earlier.outcomes
            if wanted(outcome.plant.id)
            and not (options.misses and outcome.verdict and outcome.verdict.reported)
        )
    else:
        kinds = options.kind or list(sites.CHECK_OF_KIND)
        plants = sample.draw(list(projects.values()), seed, kinds, wanted)
    count = options.count or (None if earlier else _DEFAULT_COUNT)
    return Results(seed, sources, _try_plants(islice(plants, count), projects, options))


def _run(options: Namespace) -> int:
    if not options.draw_only and not options.checker.is_file():
        raise PlantingError(f"{options.checker} does not exist; build it, or use --checker")
    if options.keep and options.keep.exists() and any(options.keep.iterdir()):
        raise PlantingError(f"{options.keep} is not empty")
    if options.json and not options.json.parent.is_dir():
        raise PlantingError(f"{options.json.parent} is not a folder")
    with tempfile.TemporaryDirectory(prefix="plant-mistakes-") as scratch:
        measured = _measure(options, Path(options.keep or scratch).resolve())
    if options.json:
        results.write(measured, options.json)
    if options.draw_only:
        print(*(outcome.plant.id for outcome in measured.outcomes), sep="\n")
        return 0
    print(results.summary(measured.outcomes))
    reported, total = results.count_reported(measured.outcomes), len(measured.outcomes)
    if reported < total and not options.only:
        print("\nTo try one miss alone, add: --only ID")
    return 0 if 100 * reported >= options.min_rate * total else 1


def main(arguments: Sequence[str]) -> int:
    try:
        return _run(_parse(list(arguments)))
    except (PlantingError, OSError) as error:
        print(f"plant-mistakes: error: {error}", file=sys.stderr)
        return 2
