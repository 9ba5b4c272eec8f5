"""The half of a case that needs the checker: is it flagged, and what is the fix?"""

from __future__ import annotations

import re
from collections.abc import Sequence

from . import process
from .bundle import TWIN, Prepared
from .cases import MAIN_FILE, Case
from .checker import Checker, Linted
from .program import Program


def _complaint(linted: Linted) -> str:
    if linted.checks:
        return f"draws {', '.join(linted.checks)}"
    return f"makes the checker end with status {linted.status}"


def _rejected(case: Case, problem: str, linted: Linted) -> Prepared:
    return Prepared(case.declared, case.program, problem=problem, log=linted.output)


def _prepare_control(case: Case, checker: Checker) -> Prepared:
    linted = checker.lint(case.program, case.declared.flags)
    if not linted.clean:
        return _rejected(case, f"the control {_complaint(linted)}", linted)
    return Prepared(case.declared, case.program)


def _prepare_faulty(case: Case, checker: Checker) -> Prepared:
    declared = case.declared
    # --fix-notes applies every edit that --fix does, so it alone shows that there is none.
    options = ["--fix-notes"] if case.twin else ["--fix", "--fix-notes"]
    for option in options:
        linted = checker.lint(case.program, declared.flags, option)
        if not linted.analysed:
            return _rejected(case, f"the checker ended with status {linted.status}", linted)
        if linted.checks != [declared.check]:
            flagged = ", ".join(linted.checks) or "nothing"
            return _rejected(case, f"the checker reports {flagged}, not {declared.check}", linted)

        edited = linted.program != case.program
        if edited and case.twin:
            return _rejected(case, "the checker offers an edit, so remove the twin", linted)
        if not edited and not case.twin:
            rejection = _rejected(case, "the checker offers no edit, and there is no twin", linted)
            continue

        fixed = case.twin or linted.program
        again = checker.lint(fixed, declared.flags)
        if again.clean:
            return Prepared(declared, case.program, fixed, TWIN if case.twin else option)
        rejection = _rejected(case, f"the fixed program {_complaint(again)}", again)
    return rejection


def _lacks_its_libraries(case: Case, checker: Checker) -> bool:
    """A toolkit may be installed without cuBLAS and its kin; that is not the case's fault."""
    if not case.declared.libraries:
        return False
    includes = re.findall(rb"^#include <.+\n", case.program.files[MAIN_FILE], re.MULTILINE)
    without_them = checker.lint(Program({MAIN_FILE: b"int main() {}\n"}), [])
    with_them = checker.lint(Program({MAIN_FILE: b"".join(includes)}), [])
    return without_them.clean and with_them.status == 2


def prepare(cases: Sequence[Case], checker: Checker, jobs: int) -> list[Prepared]:
    def prepare_one(case: Case) -> Prepared:
        step = _prepare_control if case.declared.is_control else _prepare_faulty
        prepared = step(case, checker)
        if prepared.problem and _lacks_its_libraries(case, checker):
            reason = f"not linted: needs the headers of {', '.join(case.declared.libraries)}"
            return Prepared(case.declared, case.program, skipped=reason)
        return prepared

    def describe(case: Prepared) -> str:
        return f"{case.declared.id}: {case.problem or case.skipped or 'prepared'}"

    return process.in_parallel(prepare_one, cases, jobs, describe)
