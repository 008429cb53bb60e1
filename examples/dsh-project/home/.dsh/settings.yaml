agent-presets:
  default: ops
