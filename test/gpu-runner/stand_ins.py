"""Stands in for the checker, nvcc or compute-sanitizer, by the name that it is called under.

The programs of these tests are real processes, scripted by lines in their source:

    run SHELL           what the executable does
    report TOOL TEXT    what that tool of compute-sanitizer reports
    warn CHECK          what the checker reports
    --fix OLD=>NEW      the edits that the checker makes; also --fix-notes
    unparsable          the checker exits with 2, as it does on #include <absent.h>
    uncompilable        nvcc fails
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path


def lines_of(sources, word):
    lines = [line for source in sources for line in source.read_text().splitlines()]
    return [line[len(word) + 1 :] for line in lines if line.split(" ")[0] == word]


def checker(arguments, sources):
    if arguments == ["--list-checks"]:
        print("cuda-one  The first\ncuda-two  The second")
        return 0
    checks = lines_of(sources, "warn")
    for check in checks:
        print(f"main.cu:1:1: warning: something is wrong [{check}]")
    edits = {"--fix": ["--fix"], "--fix-notes": ["--fix", "--fix-notes"]}.get(arguments[0], [])
    for edit in [edit for option in edits for edit in lines_of(sources, option)]:
        if os.environ.get("CHECKER_SIGNS_ITS_FIXES"):
            edit += " # fixed"
        for source in sources:
            source.write_text(source.read_text().replace(*edit.split("=>"), 1))
    broken = lines_of(sources, "unparsable") or "<absent.h>" in lines_of(sources, "#include")
    return 2 if broken else 1 if checks else 0


def nvcc(arguments, sources):
    with open(os.environ["NVCC_LOG"], "a") as log:
        print(*arguments, file=log)
    if lines_of(sources, "uncompilable"):
        print("main.cu(1): error: \x1b[1mno such thing")
        return 1
    script = [os.environ["PROBE"]] if Path("probe.cu") in sources else lines_of(sources, "run")
    reports = [f"#report {report}" for report in lines_of(sources, "report")]
    executable = Path(arguments[arguments.index("-o") + 1])
    executable.write_text("\n".join(["#!/bin/sh", *reports, *script, ""]))
    executable.chmod(0o755)
    return 0


def compute_sanitizer(arguments, _):
    tool = arguments[arguments.index("--tool") + 1]
    print("========= COMPUTE-SANITIZER", flush=True)
    status = subprocess.run(arguments[-1:], env={**os.environ, "SANITIZED": tool}).returncode
    scripted = lines_of([Path(arguments[-1])], "#report") + shlex.split(os.getenv("REPORTS", ""))
    reports = [line[len(tool) + 1 :] for line in scripted if line.startswith(tool)]
    checks_leaks = "--leak-check full" in " ".join(arguments)
    reports = [report for report in reports if checks_leaks or not report.startswith("Leaked")]
    for report in reports:
        text, _, frame = report.partition(" from ")
        print(f"========= {text}\n=========     at {frame or 'kernel'}()+0x10\n=========")
    if status:
        print("========= Target application returned an error")
    if checks_leaks:
        print("========= LEAK SUMMARY: 0 bytes leaked in 0 allocations")
    if tool == "racecheck":
        print(f"========= RACECHECK SUMMARY: {len(reports)} hazards displayed")
    else:
        print(f"========= ERROR SUMMARY: {len(reports)} errors")
    return status


def main(name, *arguments):
    sources = [Path(word) for word in arguments if word.endswith((".cu", ".cpp"))]
    tools = {"checker": checker, "nvcc": nvcc, "compute-sanitizer": compute_sanitizer}
    return tools[name](list(arguments), sources)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
