- id: cuda-memcheck-lint
  name: cuda-memcheck-lint
  description: Finds misuse of CUDA memory. The tool must be installed.
  entry: cuda-memcheck-lint --quiet
  language: system
  files: \.(cu|cuh)$
  # The tool runs files in parallel itself, and shows a header's finding once.
  require_serial: true
