harnesses: [claude-code, codex, copilot, cursor, dsh, opencode]
# These hold faults on purpose.
ignore: [examples, test]
limits:
  instructions: 2000
