# Replays the cases of each harness's newest recorded release against its latest one.
name: Drift

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  replay:
    name: ${{ matrix.harness }}
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        harness:
          - dsh
          - codex
          - claude-code
          - gemini
          - opencode
          - copilot
          - copilot-vscode
          - qwen-code
          - qwenpaw
          - hermes
    steps:
      # The harness can read the checkout, so no token stays in it.
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/setup-python@v5
        with:
          python-version: '3.11'
      - name: Install ripgrep, which OpenCode needs to load a skill
        run: sudo apt-get update -qq && sudo apt-get install -y -qq ripgrep
      - name: Allow the user namespace that cuts the harness off from the network
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm ci
      - run: npm run record -- --harness "$HARNESS" --release latest
        env:
          HARNESS: ${{ matrix.harness }}
