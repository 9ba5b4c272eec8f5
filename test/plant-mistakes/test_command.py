import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "plant-mistakes"

TREE = {
    "src/main.cu": """#include "upload.h"
__constant__ int gain;
void f(float *wide, char *narrow, int n) {
  cudaMalloc(&wide, n * sizeof(float));
  cudaMalloc(&narrow, n * sizeof(char));
#ifdef ABSENT
  cudaMemcpyToSymbol(gain, &n, 4);
#endif
  cudaMemcpyToSymbol(gain, &n, 4);
  clearAll(wide, n);
}
""",
    "include/upload.h": """template <class T> void clear(T *p, int n) {
  cudaMemset2D(p, 512, 0, n * sizeof(T), 2);
}
template <class T> void clearAll(T *p, int n) { clear(p, n); }
""",
    "src/plain.c": """int cudaMemset(void *, int, unsigned long);
void g(int *p, int n) { cudaMemset(p, 0, n * sizeof(int)); }
""",
    "src/broken.c": "void g(int *p, int n) { cudaMemset(p, 0, n * sizeof(int)); unknown; }\n",
    "src/unbuilt.cu": "void g(int *p, int n) { cudaMemset(p, 0, n * sizeof(int)); }\n",
}


def warning(line, check="cuda-missing-sizeof"):
    return f"$3:{line}:1: warning: wrong [{check}]"


class Command(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="plant test ")
        cls.addClassCleanup(scratch.cleanup)
        cls.root = Path(scratch.name)
        for name, text in TREE.items():
            (cls.root / "tree" / name).parent.mkdir(parents=True, exist_ok=True)
            (cls.root / "tree" / name).write_text(text)
        commands = {"main.cu": "nvcc -I../include", "plain.c": "cc", "broken.c": "cc"}
        entries = [
            {"directory": str(cls.root / "tree/src"), "file": name, "command": f"{start} -c {name}"}
            for name, start in commands.items()
        ]
        (cls.root / "compile_commands.json").write_text(json.dumps(entries))
        cls.drawn = cls.plant("tree=.", "--draw-only", "--json=drawn.json")

    @classmethod
    def plant(cls, *arguments):
        command = [sys.executable, SCRIPT, *arguments]
        return subprocess.run(command, cwd=cls.root, capture_output=True, text=True)

    def replay(self, when_planted, always="", *arguments):
        """Tries the size plant of main.cu on a checker that prints these lines."""
        checker = self.root / "checker"
        checker.write_text(
            f'#!/bin/sh\necho "{always}"\ngrep -q "sizeof(float)" "$3" || echo "{when_planted}"\n'
        )
        checker.chmod(0o755)
        only = "--only=*/main.cu:*:size"
        return self.plant("--replay=drawn.json", "--checker=checker", only, *arguments)

    def test_plants_only_in_compiled_code_on_wide_elements(self):
        self.assertEqual(
            sorted(self.drawn.stdout.split()),
            [
                "tree/include/upload.h:2:29:width",
                "tree/src/main.cu:4:23:size",
                "tree/src/main.cu:4:39:host-read",
                "tree/src/main.cu:9:22:symbol",
                "tree/src/plain.c:2:44:size",
            ],
            self.drawn.stderr,
        )

    def test_a_new_warning_at_the_plant_or_leading_to_it_counts(self):
        for output in (warning(4), f"{warning(10)}\n$3:4:1: note: here"):
            done = self.replay(output, "", "--min-rate=100")
            self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn("1 of    1  100.0%  size", done.stdout)

    def test_an_omission_may_show_in_another_file(self):
        (self.root / "filled").mkdir()
        (self.root / "filled/a.c").write_text(
            "#include <cuda_runtime.h>\nvoid g(int *p) { cudaMemset(p, 0, 4); }\n"
        )
        self.plant("filled", "--kind=memset", "--draw-only", "--json=omitted.json")
        checker = self.root / "finds-elsewhere"
        checker.write_text(
            '#!/bin/sh\ngrep -q cudaSuccess "$3" &&\n'
            '  echo "other.cu:4:1: warning: unset [cuda-uninitialized-read]"\n'
        )
        checker.chmod(0o755)
        done = self.plant("--replay=omitted.json", f"--checker={checker}", "--min-rate=100")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("100.0%  memset", done.stdout)

    def test_nothing_else_counts(self):
        for when_planted, always in [
            ("", ""),
            (warning(5), ""),
            (warning(4, "cuda-host-deref"), ""),
            ("other.cu:4:1: warning: wrong [cuda-missing-sizeof]", ""),
            (f"{warning(10)}\n$3:9:1: error: unrelated\n$3:4:1: note: here", ""),
            ("", warning(4)),
        ]:
            with self.subTest(when_planted or always):
                done = self.replay(when_planted, always, "--min-rate=90")
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertIn("missed tree/src/main.cu:4:23:size", done.stdout)
                self.assertIn("+ cudaMalloc(&wide, n );", done.stdout)

    def test_the_whole_project_is_linted_on_request(self):
        for options, expected in [
            ([], ["main.cu"]),
            (["--whole-project"], ["broken.c", "main.cu", "plain.c"]),
        ]:
            kept = self.root / f"kept{len(options)}"
            done = self.replay("", "", f"--keep={kept}", *options)
            entries = json.loads((kept / "tree/compile_commands.json").read_text())
            self.assertEqual(sorted(Path(each["file"]).name for each in entries), expected)
            command = done.stdout.partition("To lint")[2].splitlines()[1]
            self.assertEqual("main.cu" in command, not options)

    def test_only_the_copy_is_edited(self):
        self.replay("", "", "--keep=kept")
        self.assertIn("(&wide, n );", (self.root / "kept/tree/tree/src/main.cu").read_text())
        tree = self.root / "tree"
        files = {str(p.relative_to(tree)): p.read_text() for p in tree.rglob("*") if p.is_file()}
        self.assertEqual(files, TREE)

    def test_the_seed_decides_and_projects_take_turns(self):
        for name, calls in [("large", 12), ("small", 2)]:
            body = "cudaMemset(p, 0, n * sizeof(int));\n" * calls
            (self.root / name).mkdir()
            (self.root / name / "a.c").write_text(
                f"#include <cuda_runtime.h>\nvoid g(int *p, int n) {{\n{body}}}\n"
            )
        first, again, other = (
            self.plant(
                "large", "small", "--draw-only", "--count=5", f"--seed={seed}"
            ).stdout.split()
            for seed in (1, 1, 2)
        )
        self.assertEqual([id_[:5] for id_ in first], ["large", "small", "large", "small", "large"])
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_bad_input(self):
        for arguments, message in [
            (["absent"], "is not a folder"),
            (["tree=tree/src/main.cu"], "as a compile database"),
            (["tree", "--keep=tree/copy"], "may not be inside"),
            (["tree", "--keep=tree"], "is not empty"),
            (["tree", "--only=nothing"], "nothing to plant"),
            (["--replay=compile_commands.json"], "cannot read"),
        ]:
            with self.subTest(message):
                done = self.plant("--draw-only", *arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn(message, done.stderr)


if __name__ == "__main__":
    unittest.main()
