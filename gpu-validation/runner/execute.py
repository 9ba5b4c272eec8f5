"""The half of a case that needs the toolkit: build each program, run it, judge it."""

from __future__ import annotations

import threading
from dataclasses import dataclass

from . import behaviour
from .behaviour import Behaviour
from .bundle import Prepared
from .cases import Declaration
from .program import Program
from .record import FAILED, PASSED, SKIPPED, Result, Subject
from .toolkit import BuildError, Compiler, Gpu


@dataclass(frozen=True)
class _Trial:
    seen: Behaviour | None
    objection: str | None
    log: str


class Executor:
    def __init__(self, compiler: Compiler, gpu: Gpu | None, gpu_jobs: int, time_limit: float):
        self._compiler = compiler
        self._gpu = gpu
        self._gpu_slots = threading.Semaphore(gpu_jobs)
        self._time_limit = time_limit

    def execute(self, case: Prepared) -> Result:
        """Goes on after a failure, so that one run on a GPU shows all that is wrong."""
        declared = case.declared
        if case.skipped:
            unseen = Subject(case.original.sha256(), None)
            return Result(declared, SKIPPED, case.skipped, None, unseen, None, "")
        problems = [case.problem] if case.problem else []
        logs = [case.log]

        def examine(role: str, program: Program) -> Subject:
            trial = self._try(declared, program, faulty=role == "faulty program")
            if trial.objection:
                problems.append(f"the {role} {trial.objection}")
                logs.append(trial.log)
            return Subject(program.sha256(), trial.seen)

        original = examine("control" if declared.is_control else "faulty program", case.original)
        fixed = examine("fixed program", case.fixed) if case.fixed else None

        if problems:
            status, reason = FAILED, "; ".join(problems)
        elif obstacle := self._obstacle(declared):
            status, reason = SKIPPED, obstacle
        else:
            status, reason = PASSED, ""
        return Result(declared, status, reason, case.fixed_by, original, fixed, "".join(logs))

    def _obstacle(self, declared: Declaration) -> str | None:
        if self._gpu is None:
            return "built, not run: no GPU"
        unmet = [need for need in declared.requires if need not in self._gpu.machine.properties]
        return f"built, not run: needs {' and '.join(unmet)}" if unmet else None

    def _try(self, declared: Declaration, program: Program, faulty: bool) -> _Trial:
        gpu = self._gpu
        target = [f"-arch={gpu.machine.architecture}"] if gpu else []
        flags = [*target, *declared.flags, *(f"-l{name}" for name in declared.libraries)]
        try:
            executable = self._compiler.build(program, flags)
        except BuildError as error:
            return _Trial(None, "does not build", str(error))
        if gpu is None or self._obstacle(declared):
            return _Trial(None, None, "")
        witness, _ = behaviour.witness(declared.sanitizer)
        tools = [witness] if faulty else list(behaviour.TOOLS)
        with self._gpu_slots:
            seen, log = gpu.observe(executable, tools, self._time_limit)
        if faulty:
            objection = behaviour.objection_to_faulty(seen, declared.fails, declared.sanitizer)
        else:
            objection = behaviour.objection_to_correct(seen)
        return _Trial(seen, objection, log)
