# Builds the wheels and runs the tests on Linux and macOS. It publishes nothing.
# This file has not been run, and grade has never been run on a Mac.
name: wheels
on: workflow_dispatch
permissions:
  contents: read
jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            wheel: --zig --compatibility manylinux_2_28
          - os: macos-15
            wheel: ""
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: pip install maturin==1.16.0 ziglang==0.17.1
      - run: maturin build --release ${{ matrix.wheel }} --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist/*.whl
      - run: pip install dist/*.whl && grade doctor && grade tests/submissions/moo/moo_game.py
      # With CI set, a test fails if it lacks a tool or a layer of the sandbox. Here it is skipped.
      - run: env -u CI cargo test --locked
