"""When a case passes, fails or is skipped."""

from harness import CORRECT, NO_GPU, WRONG, SuiteTest, control, faulty

INVALID_WRITE = "Invalid __global__ write of size 4 bytes"
ADVICE_ONLY = f"// A case.\n// fails: wrong-data\nwarn cuda-one\nrun {WRONG}\n"
# A tool, a line that it prints, and what the record keeps of that.
WITNESSES = [
    ("memcheck", "Leaked 256 bytes at 0x7f3a00", "Leaked 256 bytes"),
    ("initcheck", "Uninitialized __global__ memory read", "Uninitialized __global__ memory read"),
    ("racecheck", "Error: Race reported between Write access at k()+0x70", "Race reported"),
    ("racecheck", "Warning: Race reported between Read access at k()+0x90", "Race reported"),
    ("synccheck", "Barrier error detected.", "Barrier error detected."),
]


def reported(report, tool="memcheck"):
    return f"report {tool} {report}\n--fix report {tool} {report}=>\n"


class FaultyProgram(SuiteTest):
    def test_each_kind_of_failure_passes_when_declared(self):
        error = "cuda-error cudaErrorInvalidSymbol"
        self.add(faulty(), "cases/cuda-one/data.cu")
        self.add(faulty(f"echo result: {error}; exit 2", f"fails: {error}"), "cases/cuda-one/e.cu")
        self.add(faulty("kill -SEGV $$", "fails: signal SIGSEGV"), "cases/cuda-one/signal.cu")
        silent = faulty(CORRECT, "sanitizer: Invalid __global__ write") + reported(INVALID_WRITE)
        self.add(silent, "cases/cuda-one/silent.cu")
        seen = [result["original"]["seen"] for result in self.run_all(0)]
        self.assertEqual(
            [(each["plain"], each["sanitized"]["memcheck"]["report"]) for each in seen],
            [
                ("wrong-data", "clean"),
                (error, "clean"),
                ("signal SIGSEGV", "clean"),
                ("correct", INVALID_WRITE),
            ],
        )
        self.assertIn("4 passed, 0 failed, 0 skipped (Imaginary", self.output)

    def test_any_tool_can_be_the_witness(self):
        for number, (tool, line, kept) in enumerate(WITNESSES):
            case = faulty(CORRECT, f"sanitizer: {tool}: {kept}") + reported(line, tool)
            self.add(case, f"cases/cuda-one/{number}.cu")
        self.assertEqual(
            [result["original"]["seen"]["sanitized"] for result in self.run_all(0)],
            [{tool: {"outcome": "correct", "report": kept}} for tool, _, kept in WITNESSES],
        )

    def test_another_tool_s_report_is_no_witness(self):
        declares = "fails: wrong-data\n// sanitizer: racecheck: Race reported"
        self.add(faulty(declares=declares) + reported(INVALID_WRITE))
        self.assert_fails("the faulty program drew 'clean' from racecheck, not 'Race reported'")

    def test_fails_when_it_runs_correctly(self):
        for declares in ("fails: wrong-data", "sanitizer: Invalid __global__ write"):
            with self.subTest(declares):
                self.add(faulty(CORRECT, declares))
                self.assert_fails("the faulty program ran correctly")

    def test_fails_when_it_fails_in_another_way(self):
        for does, declared, seen in [
            ("kill -SEGV $$", "wrong-data", "signal SIGSEGV"),
            ("kill -ABRT $$", "signal SIGSEGV", "signal SIGABRT"),
            ("echo result: cuda-error B; exit 2", "cuda-error A", "cuda-error B"),
            ("exit 1", "wrong-data", "exit status 1 without a verdict"),
        ]:
            with self.subTest(seen):
                self.add(faulty(does, f"fails: {declared}"))
                self.assert_fails(f"the faulty program ended with '{seen}', not '{declared}'")

    def test_fails_on_another_sanitizer_report(self):
        self.add(faulty(CORRECT, "sanitizer: Invalid __shared__") + reported(INVALID_WRITE))
        self.assert_fails(
            f"the faulty program drew '{INVALID_WRITE}' from memcheck, not 'Invalid __shared__'"
        )

    def test_a_sanitizer_report_does_not_excuse_an_undeclared_crash(self):
        self.add(faulty("kill -SEGV $$", "sanitizer: Invalid __global__") + reported(INVALID_WRITE))
        self.assert_fails("the faulty program ended with 'signal SIGSEGV', not 'correct'")

    def test_a_time_out_fails_and_ends_the_children_too(self):
        # A child left alive would hold the pipe open for ten minutes.
        self.add(faulty("sleep 600 & wait"))
        (result,) = self.run_all(1, "--time-limit=1")
        self.assertIn("the faulty program ended with 'timed out'", result["reason"])

    def test_fails_unless_flagged_by_its_check_alone(self):
        self.add(faulty().replace("warn cuda-one\n", ""))
        self.assert_fails("the checker reports nothing, not cuda-one")
        self.add(faulty() + "warn cuda-two\n")
        self.assert_fails("the checker reports cuda-one, cuda-two, not cuda-one")

    def test_fails_when_not_analysed_in_full(self):
        self.add(faulty() + "unparsable\n")
        self.assert_fails("the checker ended with status 2")


class FixedProgram(SuiteTest):
    def test_the_report_names_the_kind_of_fix(self):
        for option in ("--fix", "--fix-notes"):
            self.add(faulty(option=option))
            self.assert_passes(option)
        self.add(ADVICE_ONLY)
        self.add(control(), "cases/cuda-one/case.twin.cu")
        self.assert_passes("twin")

    def test_the_suite_s_own_files_are_not_fixed(self):
        self.add(faulty())
        self.assert_passes("--fix")
        self.assertEqual((self.suite / "cases/cuda-one/case.cu").read_text(), faulty())

    def test_fails_when_the_fix_does_not_cure(self):
        self.add(faulty(fixed=WRONG))
        self.assert_fails("the fixed program ended with 'wrong-data'")

    def test_fails_when_the_fix_only_hides_the_fault(self):
        self.add(faulty() + f"report memcheck {INVALID_WRITE}\n")
        self.assert_fails(f"the fixed program drew '{INVALID_WRITE}' from memcheck")

    def test_must_be_clean_under_every_tool(self):
        self.add(faulty() + "report synccheck Barrier error detected.\n")
        self.assert_fails("the fixed program drew 'Barrier error detected.' from synccheck")

    def test_fails_when_wrong_under_the_sanitizer_only(self):
        self.add(faulty(fixed=f'if [ "$SANITIZED" = initcheck ]; then {WRONG}; fi; {CORRECT}'))
        self.assert_fails("the fixed program ended with 'wrong-data' under initcheck")

    def test_fails_when_the_fix_draws_a_warning(self):
        self.add(faulty().replace("warn cuda-one=>", "warn cuda-one=>warn cuda-two"))
        self.assert_fails("the fixed program draws cuda-two")

    def test_a_twin_may_not_replace_an_edit(self):
        self.add(faulty(option="--fix-notes"))
        self.add(control(), "cases/cuda-one/case.twin.cu")
        self.assert_fails("the checker offers an edit, so remove the twin")

    def test_advice_needs_a_twin(self):
        self.add(ADVICE_ONLY)
        self.assert_fails("the checker offers no edit, and there is no twin")


class Control(SuiteTest):
    PATH = "controls/cuda-one/control.cu"

    def test_passes_when_silent_and_correct(self):
        self.add(control(), self.PATH)
        self.assert_passes(None)

    def test_the_storage_of_a_managed_variable_is_no_leak(self):
        managed = "report memcheck Leaked 4 bytes from __nv_init_managed_rt\n"
        self.add(control() + managed, self.PATH)
        self.assert_passes(None)
        self.add(control() + "report memcheck Leaked 8 bytes\n" + managed, self.PATH)
        self.assert_fails("the control drew 'Leaked 8 bytes' from memcheck")

    def test_fails_on_a_warning(self):
        self.add(control() + "warn cuda-two\n", self.PATH)
        self.assert_fails("the control draws cuda-two")

    def test_fails_when_not_analysed_in_full(self):
        self.add(control() + "unparsable\n", self.PATH)
        self.assert_fails("the control makes the checker end with status 2")

    def test_fails_when_the_gpu_disagrees(self):
        self.add(control(WRONG), self.PATH)
        self.assert_fails("the control ended with 'wrong-data'")

    def test_must_be_clean_under_every_tool(self):
        for number, (tool, line, _) in enumerate(WITNESSES):
            self.add(control() + f"report {tool} {line}\n", f"controls/cuda-one/{number}.cu")
        self.assertEqual(
            [result["reason"] for result in self.run_all(1)],
            [f"the control drew '{kept}' from {tool}" for tool, _, kept in WITNESSES],
        )

    def test_an_exit_status_of_zero_is_not_a_verdict(self):
        self.add(control("true"), self.PATH)
        self.assert_fails("the control ended with 'exit status 0 without a verdict'")


class Machine(SuiteTest):
    def test_without_a_gpu_programs_are_built_and_skipped(self):
        self.environment["PROBE"] = NO_GPU
        self.add(faulty())
        (result,) = self.run_all(0)
        self.assertEqual((result["status"], result["original"]["seen"]), ("skipped", None))
        self.assertIn("0 passed, 0 failed, 1 skipped (no GPU)", self.output)
        self.assertEqual((self.root / "nvcc.log").read_text().count("main.cu"), 2)
        self.validate(77, "all", *self.with_checker, "--require-gpu")

    def test_without_a_gpu_a_fix_must_still_build(self):
        self.add(faulty().replace("warn cuda-one=>", "warn cuda-one=>uncompilable"))
        self.assert_fails("the fixed program does not build", "--no-gpu")
        self.assertIn("no such thing", self.output)

    def test_a_device_property_decides_whether_a_case_runs(self):
        for value in (0, 1):
            declares = f"fails: wrong-data\n// requires: pageableMemoryAccess={value}"
            self.add(faulty(declares=declares), f"cases/cuda-one/{value}.cu")
        self.assertEqual(
            [(result["status"], result["reason"]) for result in self.run_all(0)],
            [("passed", ""), ("skipped", "built, not run: needs pageableMemoryAccess=1")],
        )

    def test_only_a_missing_library_excuses_a_case_that_cannot_be_linted(self):
        self.add("// libraries: cublas\n" + faulty() + "#include <absent.h>\n")
        (result,) = self.run_all(0)
        self.assertEqual(result["status"], "skipped")
        self.assertEqual(result["reason"], "not linted: needs the headers of cublas")
        for text in (
            "// libraries: cublas\n" + faulty() + "#include <present.h>\nunparsable\n",
            faulty() + "#include <absent.h>\n",
        ):
            self.add(text)
            self.assert_fails("the checker ended with status 2")

    def test_builds_every_source_for_the_gpu_s_architecture(self):
        directives = "// flags: --extended-lambda\n// libraries: cublas cuda\n"
        self.add(directives + control(), "controls/cuda-one/two/main.cu")
        self.add("", "controls/cuda-one/two/other.cpp")
        self.assert_passes(None)
        self.assertIn(
            "main.cu other.cpp -arch=sm_86 --extended-lambda -lcublas -lcuda",
            (self.root / "nvcc.log").read_text(),
        )

    def test_a_build_is_reused_only_for_the_same_source(self):
        for does, status, builds in [(CORRECT, 0, 1), (CORRECT, 0, 1), (WRONG, 1, 2)]:
            self.add(control(does), "controls/cuda-one/control.cu")
            self.run_all(status, "--build-dir=built")
            self.assertEqual((self.root / "nvcc.log").read_text().count("main.cu"), builds)

    def test_a_sanitizer_that_refuses_the_gpu_stops_the_run(self):
        self.environment["REPORTS"] = "'racecheck Error: Device not supported'"
        self.add(faulty())
        self.assertIn("Device not supported", self.validate(2, "all", *self.with_checker))

    def test_a_broken_gpu_is_not_taken_for_none(self):
        self.environment["PROBE"] = "echo result: cuda-error cudaErrorMemoryAllocation; exit 2"
        self.add(faulty())
        self.assertIn("the GPU cannot be used", self.validate(2, "all", *self.with_checker))
