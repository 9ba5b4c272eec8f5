"""nvcc, compute-sanitizer and the GPU."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from . import behaviour, process
from .behaviour import Behaviour, Sanitized
from .cases import DEVICE_PROPERTIES
from .files import SUPPORT, SuiteError
from .program import Program

_PROBE_TIME_LIMIT = 120.0


class BuildError(SuiteError):
    """The message is nvcc's output."""


class NoGpu(Exception):
    """The message is the CUDA runtime's reason."""


def find_tool(name: str, given: Path | None) -> Path:
    roots = [os.environ.get("CUDA_PATH"), os.environ.get("CUDA_HOME"), "/usr/local/cuda"]
    usual = [name, *(f"{root}/bin/{name}" for root in roots if root)]
    for candidate in [str(given)] if given else usual:
        if found := shutil.which(candidate):
            return Path(found).absolute()
    raise SuiteError(f"{given or name} was not found; install it, or name it with --{name}")


def _version(tool: Path, pattern: str) -> str:
    output = process.run([tool, "--version"]).output
    match = re.search(pattern, output)
    if not match:
        raise SuiteError(f"{tool} --version names no version:\n{output}")
    return match[1]


class Compiler:
    """Builds into a folder, and reuses what it built there from the same input."""

    def __init__(self, nvcc: Path, folder: Path) -> None:
        self.nvcc = nvcc
        self.folder = folder.absolute()
        self.version = _version(nvcc, r"\bV(\d[\d.]+)")
        self.folder.mkdir(parents=True, exist_ok=True)

    def build(self, program: Program, flags: Sequence[str]) -> Path:
        recipe = repr([str(self.nvcc), self.version, program.sha256(), *flags])
        executable = self.folder / hashlib.sha256(recipe.encode()).hexdigest()[:24]
        if executable.exists():
            return executable
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            program.write(Path(scratch))
            done = process.run(
                [self.nvcc, *program.sources(), *flags, "-o", "a.out"], Path(scratch)
            )
            if done.status != 0:
                raise BuildError(done.output)
            Path(scratch, "a.out").replace(executable)
        return executable


@dataclass(frozen=True)
class Machine:
    gpu: str
    architecture: str
    driver: str
    cuda: str
    sanitizer: str
    properties: list[str]  # As cases require them: "pageableMemoryAccess=0".


@dataclass(frozen=True)
class Gpu:
    machine: Machine
    sanitizer: Path

    def observe(
        self, executable: Path, tools: Iterable[str], time_limit: float
    ) -> tuple[Behaviour, str]:
        """Runs the program plainly and under each of these tools. Also returns all output."""
        plain = process.run([executable], executable.parent, time_limit)
        log = plain.output
        sanitized = {}
        for tool in tools:
            options = ["--tool", tool, *behaviour.TOOLS[tool], "--print-limit", "3"]
            run = process.run([self.sanitizer, *options, executable], executable.parent, time_limit)
            sanitized[tool] = Sanitized(behaviour.outcome(run), behaviour.sanitizer_report(run))
            log += f"Under {tool}:\n{run.output}"
        return Behaviour(behaviour.outcome(plain), sanitized), log


def _driver_version() -> str | None:
    if not shutil.which("nvidia-smi"):
        return None
    done = process.run(["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"])
    return done.output.partition("\n")[0].strip() if done.status == 0 else None


def find_gpu(compiler: Compiler, sanitizer: Path | None) -> Gpu:
    """Raises NoGpu where there is none, and SuiteError where it cannot be used."""
    try:
        probe = compiler.build(Program.read(SUPPORT), [])
    except BuildError as error:
        raise SuiteError(f"nvcc cannot build a minimal program:\n{error}") from error
    done = process.run([probe], time_limit=_PROBE_TIME_LIMIT)
    facts = dict(re.findall(r"^(\w+)=(.*)$", done.output, re.MULTILINE))
    if "absent" in facts:
        raise NoGpu(facts["absent"])
    if behaviour.outcome(done) != behaviour.CORRECT:
        raise SuiteError(f"the GPU cannot be used: {behaviour.outcome(done)}\n{done.output}")

    sanitizer = find_tool("compute-sanitizer", sanitizer)
    machine = Machine(
        gpu=facts["name"],
        architecture=facts["architecture"],
        driver=_driver_version() or f"for CUDA {facts['driverApi']}",
        cuda=compiler.version,
        sanitizer=_version(sanitizer, r"Version (\d[\d.]+)"),
        properties=[f"{name}={facts[name]}" for name in DEVICE_PROPERTIES],
    )
    gpu = Gpu(machine, sanitizer)
    seen, log = gpu.observe(probe, behaviour.TOOLS, _PROBE_TIME_LIMIT)
    if behaviour.objection_to_correct(seen):
        raise SuiteError(f"compute-sanitizer does not work on this GPU:\n{log}")
    return gpu
