# The persona of every profile. A preset that has a persona row replaces it.
- id: system-prompt
  config:
    personaPrefix: You are a coding agent on a developer's laptop.
