- id: system-prompt
  config:
    persona: You are a coding agent on a developer's laptop, working in {{cwd}}.
