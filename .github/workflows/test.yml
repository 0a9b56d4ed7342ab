name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # .ci/installs installs from this clone, and Cargo wants its history.
      # Some tests mount a small disk in a user namespace, and CI fails on a skipped test.
      - name: Allow user namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - name: Check the lints, the tests and every judge's compiler
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Run the README's commands
        if: runner.os != 'Linux'
        run: |
          echo 4 | cargo run -q --release -p magic_ball
          ./run_tests.sh
