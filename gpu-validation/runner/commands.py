"""What each command of `validate` does. Each returns the exit status."""

from __future__ import annotations

import resource
import sys
import tempfile
from argparse import Namespace
from dataclasses import replace
from datetime import datetime, timezone
from pathlib import Path

from . import bundle, cases, page, prepare, process, record, report, toolkit
from .bundle import Bundle
from .checker import Checker
from .execute import Executor
from .files import SuiteError, write_text
from .record import Record

SUCCESS = 0
FAILURE = 1
ERROR = 2
SKIP = 77  # The status that CTest and Automake read as "skipped".

RECORD_FILE = "record.json"


def _checker(options: Namespace) -> Checker:
    if not options.checker.is_file():
        raise SuiteError(f"{options.checker} does not exist; build it, or name it with --checker")
    return Checker(options.checker.absolute())


def _prepare(options: Namespace, globs: list[str]) -> Bundle:
    checker = _checker(options)
    suite = cases.discover(options.suite)
    chosen = cases.select([case.declared.id for case in suite], globs)
    selection = [case for case in suite if case.declared.id in chosen]
    return Bundle(checker.version(), len(suite), prepare.prepare(selection, checker, options.jobs))


def _run(prepared: Bundle, options: Namespace) -> int:
    # Many cases crash on purpose, and a CUDA process dumps gigabytes.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with tempfile.TemporaryDirectory(prefix="gpu-validation-") as scratch:
        nvcc = toolkit.find_tool("nvcc", options.nvcc)
        compiler = toolkit.Compiler(nvcc, options.build_dir or Path(scratch))
        gpu = None
        try:
            if not options.no_gpu:
                gpu = toolkit.find_gpu(compiler, options.compute_sanitizer)
        except toolkit.NoGpu as reason:
            print(f"No GPU ({reason}): every run is skipped.", file=sys.stderr)
            if options.require_gpu:
                return SKIP
        results = process.in_parallel(
            Executor(compiler, gpu, options.gpu_jobs, options.time_limit).execute,
            prepared.cases,
            options.jobs,
            lambda result: f"{result.declared.id}: {result.status}",
        )

    today = datetime.now(timezone.utc).date().isoformat()
    machine = gpu.machine if gpu else None
    run = Record(today, prepared.checker_version, machine, prepared.suite_size, results)
    print(report.table(run))
    if options.results:
        record.write(run, options.results)
    if options.junit:
        write_text(options.junit, report.junit(run))
    return FAILURE if run.count(record.FAILED) else SUCCESS


def prepare_and_run(options: Namespace) -> int:
    return _run(_prepare(options, options.checks), options)


def prepare_bundle(options: Namespace) -> int:
    bundle.check_destination(options.bundle)
    prepared = _prepare(options, options.checks)
    bundle.write(prepared, options.bundle)
    failed = [case for case in prepared.cases if case.problem]
    for case in failed:
        print(f"{case.declared.id}: {case.problem}\n{case.log}")
    skipped = sum(case.skipped is not None for case in prepared.cases)
    counts = f"{len(failed)} failed, {skipped} skipped"
    print(f"{len(prepared.cases)} programs are in {options.bundle}; {counts}")
    return FAILURE if failed else SUCCESS


def run_bundle(options: Namespace) -> int:
    prepared = bundle.read(options.bundle)
    chosen = cases.select([case.declared.id for case in prepared.cases], options.checks)
    selection = [case for case in prepared.cases if case.declared.id in chosen]
    return _run(replace(prepared, cases=selection), options)


def accept(options: Namespace) -> int:
    run = record.read(options.results)
    if objection := record.objection_to_keeping(run):
        print(f"This run cannot be the record: {objection}.")
        return FAILURE
    record.write(run, options.suite / RECORD_FILE)
    write_text(options.page, page.render(run))
    print(f"Wrote {options.suite / RECORD_FILE} and {options.page}.")
    return SUCCESS


def _committed_record(options: Namespace) -> Record | None:
    path = options.suite / RECORD_FILE
    return record.read(path) if path.exists() else None


def check_record(options: Namespace) -> int:
    if committed := _committed_record(options):
        prepared = bundle.read(options.bundle) if options.bundle else _prepare(options, [])
        differences = record.differences(committed, prepared.cases)
    else:
        differences = ["no run has been recorded"]
    if not differences:
        print("The record is current.")
        return SUCCESS
    print(*differences, sep="\n")
    print("The record is out of date; docs/gpu-validation.md says how to renew it on a GPU.")
    return SKIP if options.advisory else FAILURE


def check_coverage(options: Namespace) -> int:
    gaps = cases.coverage_gaps(cases.discover(options.suite), _checker(options).list_checks())
    print("\n".join(gaps) or "Every check has a case.")
    return FAILURE if gaps else SUCCESS


def write_page(options: Namespace) -> int:
    text = page.render(_committed_record(options))
    if not options.verify:
        write_text(options.page, text)
    elif not options.page.exists() or options.page.read_text(encoding="utf-8") != text:
        print(f"{options.page} differs from the record; run 'gpu-validation/validate page'.")
        return FAILURE
    return SUCCESS
