"""Runs a test file through the command, clang-tidy and clangd, which must agree.

  // CHECK: :[[@LINE-1]]:COL: warning: ... [check]   a warning; any other warning fails
  // CHECK: :[[@LINE-4]]:COL: note: ...              one of its notes
  // FIX: text                                       the file after --fix
  // FIX-NOTES: text                                 the file after --fix-notes

Fixed code must compile, lint clean, and stay as it is when fixed again.
Compiler flags go after `--`.
"""

import argparse
import difflib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import legs
import lsp

DIRECTIVE = re.compile(r"// *(RUN|CHECK|FIX)(-[A-Z]+)*:[^\r\n]*")
DIAGNOSTIC = re.compile(r"(?:\S.*?:\d+:\d+: )?(?:warning|error|note): .*")
WARNING = re.compile(r"(.*?):(\d+):(\d+): warning: (.*) \[([\w-]+)\]")
FIX_PREFIXES = {"--fix": "FIX", "--fix-notes": "FIX-NOTES"}


def fail(reason, detail=""):
    sys.exit(f"{detail}\ncheck.py: {reason}")


def run(command, folder, statuses=(0,), stdin=None):
    done = subprocess.run(
        command, cwd=folder, input=stdin, capture_output=True, text=True, errors="replace"
    )
    if done.returncode not in statuses:
        fail(f"exit status {done.returncode} from {shlex.join(command)}", done.stdout + done.stderr)
    return done.stdout


def require_same(what, expected, actual):
    if expected != actual:
        fail(what, "\n".join(difflib.unified_diff(expected, actual, lineterm="")))


class Case:
    """A scratch copy of the test file and of the headers beside it."""

    def __init__(self, options, flags, folder):
        self.options, self.flags, self.folder = options, flags, folder
        self.file = folder / options.file.name
        self.original = options.file.read_bytes().decode()
        # Without its directives, the copy cannot match them by accident.
        self.text = DIRECTIVE.sub("//", self.original)
        settings = dict(option.split("=", 1) for option in options.option)
        config = {
            "Checks": ",".join(["-*", options.checks, *(f"-{name}" for name in options.without)]),
            "CheckOptions": {f"cuda.{name}": value for name, value in settings.items()},
        }
        (folder / ".clang-tidy").write_text(json.dumps(config))
        self.reset()
        self.lint("--export-compile-commands=database")
        self.module = run(["cuda-memcheck-lint", "--print-tidy-module"], folder).strip()

    def reset(self):
        beside = self.options.file.parent
        if (beside / "Inputs").is_dir():
            shutil.copytree(beside / "Inputs", self.folder / "Inputs", dirs_exist_ok=True)
        for header in [*beside.glob("*.h"), *beside.glob("*.cuh")]:
            shutil.copy(header, self.folder)
        self.file.write_bytes(self.text.encode())

    def expects(self, prefix):
        return re.search(rf"// *{prefix}(-NEXT|-DAG|-NOT|-SAME)?:", self.original) is not None

    def sources(self):
        """Returns the lines of the file and of its headers, the file's first."""
        headers = sorted(p for p in self.folder.rglob("*") if p.suffix in (".h", ".cuh", ".hpp"))
        return [line for p in [self.file, *headers] for line in p.read_bytes().decode().split("\n")]

    def diagnostics(self, output):
        lines = output.replace(f"{self.folder}{os.sep}", "").splitlines()
        return [
            line.removeprefix("./")
            for line in lines
            if DIAGNOSTIC.fullmatch(line) and not re.search("note: (FIX-IT|this fix will)", line)
        ]

    def lint(self, *arguments):
        command = ["cuda-memcheck-lint", *arguments, self.file.name, "--", *self.flags]
        return self.diagnostics(run(command, self.folder, (0, 1)))

    def tidy(self, *arguments):
        command = ["clang-tidy", "--load", self.module, "-p", "database", *arguments]
        return self.diagnostics(run([*command, self.file.name], self.folder))

    def match(self, prefix, lines, *arguments):
        command = ["FileCheck", str(self.options.file), f"--check-prefix={prefix}", *arguments]
        run(command, self.folder, stdin="\n".join(lines) + "\n")

    def compile(self):
        """Compiles with nvcc, or failing that with Clang."""
        if shutil.which("nvcc"):
            flags = [flag for flag in self.flags if flag.startswith(("-D", "-I", "-U", "-std="))]
            flags += ["-w", "-rdc=true", "--extended-lambda", "--expt-relaxed-constexpr"]
            run(["nvcc", *flags, "-c", self.file.name, "-o", os.devnull], self.folder)
        else:
            legs.skip("compiling with nvcc", "it is not installed")
            run(["clang-check", "-p", "database", self.file.name], self.folder)


def check_diagnostics(case, found):
    if case.expects("CHECK"):
        case.match("CHECK", found, "--implicit-check-not={{warning|error}}:")
    elif found:
        fail("a file without CHECK lines must be silent", "\n".join(found))


def check_fixed_code(case, flag):
    """Checks the file that the command has just fixed."""
    fixed = case.sources()
    case.match(FIX_PREFIXES[flag], fixed)
    case.compile()
    remaining = case.lint(flag)
    require_same(f"a second {flag} changed the file", fixed, case.sources())
    left_for_notes = flag == "--fix" and case.expects("FIX-NOTES")
    if remaining and not case.options.advice and not left_for_notes:
        fail(f"findings remain after {flag}; pass --advice to allow that", "\n".join(remaining))


def check_clangd(case, found, fixed):
    """Compares the editor's warnings, and its quick fixes if `fixed` is given."""
    warnings = [m.groups() for m in map(WARNING.fullmatch, found) if m]
    expected = [
        f"{line}:{column}: {message.lower()} [{check}]"
        for path, line, column, message, check in warnings
        if path == case.file.name
    ]
    with lsp.Editor(case.folder, case.flags) as editor:
        published = editor.show(case.file, case.text)
        if lsp.errors(published):
            fail("clangd reports errors", json.dumps(lsp.errors(published), indent=1))
        shown, edits = [], []
        for diagnostic in lsp.ours(published):
            start = diagnostic["range"]["start"]
            message = re.sub(r" \(fix(es)? available\)$", "", diagnostic["message"]).lower()
            place = f"{start['line'] + 1}:{start['character'] + 1}"
            shown.append(f"{place}: {message} [{diagnostic['code']}]")
            for fix in editor.quick_fixes(case.file, diagnostic)[:1]:
                edits += [edit for edit in fix if edit not in edits]
    require_same("clangd (+) disagrees with the command (-)", sorted(expected), sorted(shown))
    if fixed is not None:
        actual = lsp.apply_edits(case.text, edits).split("\n")
        require_same("clangd (+) fixes otherwise than the command (-)", fixed, actual)


def check(case):
    flags = [flag for flag, prefix in FIX_PREFIXES.items() if case.expects(prefix)]
    fixed_file = None
    for arguments in [[flag] for flag in flags] or [[]]:
        found = case.lint(*arguments)
        check_diagnostics(case, found)
        fixed = case.sources()
        if arguments:
            check_fixed_code(case, arguments[0])
        # The editor offers the fixes of notes too.
        if arguments == ["--fix-notes"] or (arguments and not case.options.advice):
            fixed_file = case.file.read_bytes().decode().split("\n")
        case.reset()
        require_same("clang-tidy (+) disagrees with the command (-)", found, case.tidy(*arguments))
        require_same("clang-tidy (+) fixes otherwise than the command (-)", fixed, case.sources())
        case.reset()
    if shutil.which("cuda-memcheck-clangd"):
        check_clangd(case, found, fixed_file)
    else:
        legs.skip("clangd", "cuda-memcheck-clangd is not built")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", type=lambda name: Path(name).resolve())
    parser.add_argument("--advice", action="store_true", help="findings may remain after fixing")
    parser.add_argument("--checks", default="cuda-*", help="the checks to run (default: all)")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--without", action="append", default=[], metavar="CHECK")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    with tempfile.TemporaryDirectory() as folder:
        check(Case(parser.parse_args(words[:split]), words[split + 1 :], Path(folder).resolve()))


if __name__ == "__main__":
    main()
