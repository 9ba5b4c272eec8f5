"""Bundles, reports, the record, and bad input."""

import json
import shutil
from xml.etree import ElementTree

from harness import CORRECT, SuiteTest, control, faulty


class Bundle(SuiteTest):
    def setUp(self):
        super().setUp()
        self.add(faulty())

    def test_runs_elsewhere_without_the_checker_or_the_suite(self):
        self.validate(0, "prepare", "bundle", *self.with_checker)
        moved = (self.root / "bundle").rename(self.root / "elsewhere")
        shutil.rmtree(self.suite)
        (self.root / "bin/checker").unlink()
        self.assertIn("1 passed", self.validate(0, "run", script=moved / "validate"))

    def test_a_failure_in_preparing_travels_with_it(self):
        self.add(faulty() + "unparsable\n")
        self.validate(1, "prepare", "bundle", *self.with_checker)
        self.assertIn("the checker ended with status 2", self.validate(1, "run", "bundle"))

    def test_an_edited_program_is_refused(self):
        self.validate(0, "prepare", "bundle", *self.with_checker)
        (self.root / "bundle/programs/cuda-one/case/fixed/main.cu").write_text(control())
        self.assertIn("is not what the checker saw", self.validate(2, "run", "bundle"))

    def test_replaces_a_bundle_but_no_other_folder(self):
        self.validate(0, "prepare", "bundle", *self.with_checker)
        self.validate(0, "prepare", "bundle", *self.with_checker)
        (self.root / "mine/programs").mkdir(parents=True)
        for other_file in ("notes.txt", "bundle.json"):
            (self.root / "mine" / other_file).write_text("{}")
            self.validate(2, "prepare", "mine", *self.with_checker)
            self.assertTrue((self.root / "mine/programs").is_dir())


class Reports(SuiteTest):
    def test_junit_tells_the_three_results_apart(self):
        self.add(control(), "controls/cuda-one/a.cu")
        self.add(control() + "uncompilable\n", "controls/cuda-one/b.cu")
        self.add("// requires: managedMemory=0\n" + control(), "controls/cuda-one/c.cu")
        self.run_all(1, "--junit=junit.xml")
        suite = ElementTree.parse(self.root / "junit.xml").getroot()
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "skipped")], list("311"))
        self.assertEqual([test[0].tag for test in suite], ["system-out", "failure", "skipped"])
        self.assertIn("no such thing", suite[1][0].text)

    def test_filter(self):
        self.add(control(), "controls/cuda-one/a.cu")
        self.add(control(), "controls/cuda-two/b.cu")
        for glob, name in [("*-two", "b"), ("*/a", "a")]:
            (result,) = self.run_all(0, f"--checks={glob}")
            self.assertEqual(result["declared"]["name"], name)
        self.assertIn("no case matches", self.validate(2, "all", *self.with_checker, "--checks=x"))


class Record(SuiteTest):
    def setUp(self):
        super().setUp()
        self.add(faulty())
        self.add(control(), "controls/cuda-one/control.cu")
        self.with_page = ["--suite", self.suite, "--page", "page.md"]

    def accept(self, status):
        return self.validate(status, "accept", self.results, *self.with_page)

    def check(self, status, *arguments):
        return self.validate(status, "check-record", *self.with_checker, *arguments)

    def test_only_a_whole_passing_run_on_a_gpu_is_accepted(self):
        self.run_all(0, "--no-gpu")
        self.assertIn("it had no GPU", self.accept(1))
        self.run_all(0, "--checks=*/case")
        self.assertIn("it covers 1 of 2 programs", self.accept(1))
        self.add(faulty(CORRECT))
        self.run_all(1)
        self.assertIn("1 of its programs failed", self.accept(1))
        self.add("// requires: managedMemory=0\n" + faulty())
        self.run_all(0)
        self.assertIn("could run no case of cuda-one", self.accept(1))
        self.assertIn("no run has been recorded", self.check(1))

    def test_a_run_of_the_first_format_is_read_but_proves_too_little(self):
        self.run_all(0)
        run = json.loads(self.results.read_text())
        for result in run["results"]:
            for subject in filter(None, (result["original"], result["fixed"])):
                seen = subject["seen"]
                seen.update(sanitized=seen["plain"], sanitizer_report="clean")
        self.results.write_text(json.dumps({**run, "version": 1}))
        self.assertIn("not run cuda-one/case under initcheck, racecheck, synccheck", self.accept(1))

    def test_a_changed_suite_differs(self):
        self.run_all(0)
        self.accept(0)
        self.check(0)
        self.add(faulty() + "\n")
        (self.suite / "controls/cuda-one/control.cu").rename(self.suite / "controls/cuda-one/x.cu")
        output = self.check(1)
        self.assertIn("cuda-one/case: has changed", output)
        self.assertIn("cuda-one/x: is not in the record", output)
        self.assertIn("cuda-one/control: is in the record, but not in the suite", output)
        self.assertIn("out of date", self.check(77, "--advisory"))

    def test_a_changed_fix_differs(self):
        self.run_all(0)
        self.accept(0)
        self.environment["CHECKER_SIGNS_ITS_FIXES"] = "1"
        self.assertIn("cuda-one/case: its fixed program has changed", self.check(1))

    def test_the_page_follows_the_record(self):
        self.run_all(0)
        self.accept(0)
        page = self.root / "page.md"
        self.assertIn("| A case. | wrong-data | memcheck: clean | `--fix` |", page.read_text())
        self.assertIn("| A control. | correct | all tools: clean |", page.read_text())
        self.validate(0, "page", "--verify", *self.with_page)
        page.write_text(page.read_text().replace("wrong-data", "correct"))
        self.validate(1, "page", "--verify", *self.with_page)
        self.validate(0, "page", *self.with_page)
        self.validate(0, "page", "--verify", *self.with_page)

    def test_other_files_are_refused(self):
        for text, message in [
            ("{", "cannot read"),
            ("[]", "is not a gpu-validation-record file"),
            ('{"format": "gpu-validation-record", "version": 999}', "format version 999"),
            ('{"format": "gpu-validation-record", "version": 1}', "is damaged"),
        ]:
            self.results.write_text(text)
            self.assertIn(message, self.accept(2))


class Suite(SuiteTest):
    def coverage(self, status):
        return self.validate(status, "check-coverage", *self.with_checker)

    def test_every_check_needs_a_case(self):
        self.add(faulty())
        self.add(control(), "controls/cuda-two/control.cu")
        self.assertIn("cuda-two has no case", self.coverage(1))
        self.add(faulty(), "cases/cuda-two/case.cu")
        self.coverage(0)
        self.add(faulty(), "cases/cuda-typo/case.cu")
        self.assertIn("cuda-typo has a folder, but is not a check", self.coverage(1))

    def test_malformed_cases_are_refused(self):
        for text, path, message in [
            (control(), "cases/cuda-one/a.cu", "declare the failure"),
            (faulty(), "controls/cuda-one/a.cu", "a control has neither"),
            (faulty(declares="fail: wrong-data"), "cases/cuda-one/a.cu", "'fail:' is not one of"),
            (faulty(declares="fails: timed out"), "cases/cuda-one/a.cu", "must match"),
            (faulty(declares="sanitizer: clean"), "cases/cuda-one/a.cu", "must match"),
            (faulty(declares="sanitizer: racecheck: clean"), "cases/cuda-one/a.cu", "must match"),
            (faulty(declares="sanitizer: Race reported"), "cases/cuda-one/a.cu", "must match"),
            (faulty(declares="requires: hmm=1"), "cases/cuda-one/a.cu", "must match"),
            ("// fails: wrong-data\n", "cases/cuda-one/a.cu", "says what it shows"),
            (control(), "cases/cuda-one/a.twin.cu", "this twin has no case"),
            (faulty(), "cases/cuda-one/a/b.cu", "needs a main.cu"),
            (faulty(), "cases/cuda-one/a.cpp", "either NAME.cu or a folder"),
            (faulty(), "cases/a.cu", "named after their check"),
        ]:
            with self.subTest(message):
                self.add(text, path)
                self.assertIn(message, self.coverage(2))
                shutil.rmtree(self.suite)
        self.assertIn("there are no cases", self.coverage(2))
