# Builds and tries the packages, and keeps them as artifacts. It publishes nothing.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/build-wheel
      - name: Try it without the LLVM that built it
        run: |
          rm -rf build-wheel
          python3 -m venv "$RUNNER_TEMP/trial"
          "$RUNNER_TEMP/trial/bin/pip" install dist/*.whl
          "$RUNNER_TEMP/trial/bin/cuda-memcheck-clangd" --version
          "$RUNNER_TEMP/trial/bin/cuda-memcheck-lint" examples/scale.cu | grep cuda-host-deref
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl
          if-no-files-found: error
  deb:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y dpkg-dev file git
      - uses: actions/checkout@v4
      - run: scripts/setup
      - run: cpack --config build/CPackConfig.cmake -B dist
      - name: Try it
        run: |
          apt-get install -y ./dist/*.deb
          cuda-memcheck-lint examples/scale.cu | grep cuda-host-deref
      - uses: actions/upload-artifact@v4
        with:
          name: deb
          path: dist/*.deb
          if-no-files-found: error
