"""Configures lit. docs/testing.md lists the substitutions and features."""

import os
import shlex
import shutil
import sys

support_dir = os.path.join(config.source_dir, "test", "support")
sys.path.append(support_dir)
sys.dont_write_bytecode = True

import lit_format

config.name = "cuda-memcheck-lint"
config.test_format = lit_format.ShellTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".test"]
config.excludes = ["Inputs", "support", "unit"]
config.test_source_root = os.path.join(config.source_dir, "test")
config.test_exec_root = os.path.join(config.build_dir, "test")

bin_dir = os.path.join(config.build_dir, "bin")
path = os.pathsep.join(
    [bin_dir, config.llvm_tools_dir, os.path.dirname(config.cmake), os.environ["PATH"]]
)
modules = os.pathsep.join([support_dir, os.path.join(config.source_dir, "scripts")])
config.environment.update(PATH=path, PYTHONPATH=modules, PYTHONDONTWRITEBYTECODE="1")
for name in ("HOME", "CUDA_PATH", "CUDA_HOME", "XDG_DATA_HOME"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
# Keeps the tests out of the user's own clangd settings and caches.
for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
    config.environment[name] = os.path.join(config.test_exec_root, name.lower())

for program in (
    "actionlint",
    "cuda-memcheck-clangd",
    "dpkg-shlibdeps",
    "git",
    "make",
    "ninja",
    "nvcc",
    "nvim",
    "pre-commit",
    "run-clang-tidy-22",
):
    if shutil.which(program, path=path):
        config.available_features.add(program)

module = os.path.join(config.build_dir, "lib", "cuda-memcheck-tidy.so")
check = os.path.join(support_dir, "check.py")
config.substitutions += [
    (name, shlex.join(words))
    for name, words in (
        ("%check", [config.python, check]),
        ("%lint", [os.path.join(bin_dir, "cuda-memcheck-lint")]),
        ("%tidy", ["clang-tidy", "--quiet", "--load", module]),
        ("%exits", [os.path.join(support_dir, "exits")]),
        ("%snippet", [os.path.join(support_dir, "snippet")]),
        ("%python", [config.python]),
        ("%{lit}", [config.lit]),
        ("%{source}", [config.source_dir]),
        ("%{build}", [config.build_dir]),
    )
]
