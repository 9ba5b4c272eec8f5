"""A scratch suite, and `validate` run on it as a user would."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
VALIDATE = HERE.parents[1] / "gpu-validation" / "validate"

CORRECT = "echo result: correct"
WRONG = "echo result: wrong-data; exit 1"
ANSWER_VERSION = '[ "$1" = --version ] && exec echo stand-in V13.0.1 Version 2025.1'
NO_GPU = "echo absent=no CUDA-capable device is detected"
GPU = (
    "printf '%s\\n' name=Imaginary architecture=sm_86 driverApi=13.0 concurrentManagedAccess=1 "
    f"managedMemory=1 memoryPoolsSupported=1 pageableMemoryAccess=0; {CORRECT}"
)


def faulty(does=WRONG, declares="fails: wrong-data", fixed=CORRECT, option="--fix"):
    """A flagged program that `option` turns into one that draws no warning and does `fixed`."""
    return (
        f"// A case.\n// {declares}\nwarn cuda-one\nrun {does}\n"
        f"{option} warn cuda-one=>\n{option} run {does}=>run {fixed}\n"
    )


def control(does=CORRECT):
    return f"// A control.\nrun {does}\n"


class SuiteTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="runner test ")
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        self.suite = self.root / "suite"
        self.results = self.root / "results.json"
        self.environment = {
            **os.environ,
            "PATH": f"{self.root / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PROBE": GPU,
            "NVCC_LOG": str(self.root / "nvcc.log"),
        }
        (self.root / "bin").mkdir()
        for name in ("checker", "nvcc", "compute-sanitizer"):
            command = shlex.join([sys.executable, "-S", str(HERE / "stand_ins.py"), name])
            script = f'#!/bin/sh\n{ANSWER_VERSION}\nexec {command} "$@"\n'
            (self.root / "bin" / name).write_text(script)
            (self.root / "bin" / name).chmod(0o755)
        self.with_checker = ["--suite", self.suite, "--checker", self.root / "bin/checker"]

    def add(self, text, path="cases/cuda-one/case.cu"):
        (self.suite / path).parent.mkdir(parents=True, exist_ok=True)
        (self.suite / path).write_text(text)

    def validate(self, status, *arguments, script=VALIDATE):
        done = subprocess.run(
            [sys.executable, script, *arguments],
            cwd=self.root,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return done.stdout + done.stderr

    def run_all(self, status, *arguments):
        self.output = self.validate(
            status, "all", *self.with_checker, "--results", self.results, *arguments
        )
        return json.loads(self.results.read_text())["results"]

    def assert_fails(self, reason, *arguments):
        (result,) = self.run_all(1, *arguments)
        self.assertEqual((result["status"], result["reason"]), ("failed", reason))

    def assert_passes(self, fixed_by):
        (result,) = self.run_all(0)
        self.assertEqual((result["status"], result["fixed_by"]), ("passed", fixed_by))
        return result
