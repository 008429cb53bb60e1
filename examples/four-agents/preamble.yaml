harnesses: [claude-code, codex, copilot, cursor]
