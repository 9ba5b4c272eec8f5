# Runs in a copy of the project that holds the manual's commands as build.sh.
set -eux

# lints COUNT: the build passes, and lints this many files.
lints() {
  sh -e build.sh >log 2>&1 || { cat log; exit 1; }
  test "$(grep -c Linting log)" = "$1"
}

# A failure leaves no stamp behind, so it fails again.
for _ in first second; do
  if sh -e build.sh >log 2>&1; then exit 1; fi
  grep 'main.cu:9:.*cuda-missing-sizeof' log
done

cuda-memcheck-lint -p build --fix main.cu || test $? = 1
sh -e build.sh
lints 0

touch include/sizes.h
lints 1
cmake -S . -B build -DCMAKE_CUDA_FLAGS=-DCHANGED
lints 2
lints 0
