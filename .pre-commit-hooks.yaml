- id: cuda-memcheck-lint
  name: cuda-memcheck-lint
  description: Finds misuse of CUDA memory. The tool must be installed.
  entry: cuda-memcheck-lint --quiet
  language: system
  files: \.(cu|cuh)$
  # The tool runs files in parallel itself, and shows a header's finding once.
  require_serial: true

- id: cuda-memcheck-lint-build
  name: cuda-memcheck-lint
  description: Finds misuse of CUDA memory. Builds the tool, which needs LLVM 22.
  entry: cuda-memcheck-lint --quiet
  language: python
  files: \.(cu|cuh)$
  require_serial: true
