name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  workflows:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: docker://rhysd/actionlint:1.7.12

  # Everything, with the packaged app and the npm installs. Node 20 is the oldest that Cay supports.
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 20, cache: npm }
      - name: Let Chromium use its sandbox
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # The end-to-end tests need X11, and the hub's need sh and Unix sockets.
  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: macos-latest
            tests: --project unit --project hub
            binary: release/mac-arm64/Cay.app/Contents/MacOS/Cay
            resources: release/mac-arm64/Cay.app/Contents/Resources
          - os: windows-latest
            tests: --project unit
            binary: release/win-unpacked/Cay.exe
            resources: release/win-unpacked/resources
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - name: Test, skipping what only Linux can run
        run: env -u CI npx vitest run ${{ matrix.tests }}
      - run: npm run package -- --dir
      - name: Connect and disconnect with the packaged app's binary
        env:
          ELECTRON_RUN_AS_NODE: 1
          CAY_HOME: ${{ runner.temp }}/cay
          CLAUDE_CONFIG_DIR: ${{ runner.temp }}/claude
        run: |
          cay() { ${{ matrix.binary }} ${{ matrix.resources }}/app.asar/dist/cay.cjs "$@"; }
          cay connect | grep '^Connected'
          cay disconnect | grep '^Disconnected'
