name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    # Only Linux is supported, so the other two report their results without blocking a change.
    continue-on-error: ${{ matrix.os != 'ubuntu-latest' }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - run: npm ci
      - name: Install the displays, and let Electron set up its sandbox
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xauth openbox xdotool wmctrl x11-utils weston xwayland
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm run package
      - name: Ask the demo through the bundle's own command
        if: runner.os != 'Linux'
        run: |
          cli=$(find dist -type f -path '*/bin/ai-cli-bridge*')
          "$cli" ask -t demo hello </dev/null
          "$cli" quit
      - name: Checks and tests
        if: ${{ !cancelled() }}
        run: node scripts/ci.js
