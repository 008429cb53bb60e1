# The deployment's persona. A preset that has a persona row replaces both halves.
- id: system-prompt
  config:
    personaPrefix: You are a coding agent for a ferry company.
    personaSuffix: This machine has no access to the booking system.

- id: agent-preset-registry
  config:
    default: timetable

- insert:
    - id: preset-timetable
      name: '@deepseek-ai/dsh-agent-preset'
      config:
        id: timetable
        plugins:
          - id: persona
            name: '@deepseek-ai/dsh-persona'
            config:
              prefix: You are the timetable's maintainer, running {{model}}.
              suffix: The live timetable is a read-only copy on this machine.
          - id: agent-instructions
            name: '@deepseek-ai/dsh-agent-instructions'
            config:
              maxBytes: 65536
              projectRootMarkers: [preamble.yaml]
          - id: skill-filesystem
            name: '@deepseek-ai/dsh-skill-filesystem'
          - id: tool-skill
            name: '@deepseek-ai/dsh-tool-skill'
          - id: tool-fs
            name: '@deepseek-ai/dsh-tool-fs'

    # With no persona row, this preset keeps the deployment's.
    - id: preset-reader
      name: '@deepseek-ai/dsh-agent-preset'
      config:
        id: reader
        plugins:
          - id: agent-instructions
            name: '@deepseek-ai/dsh-agent-instructions'
            config:
              maxBytes: 65536
              projectRootMarkers: [preamble.yaml]
          - id: tool-skill
            name: '@deepseek-ai/dsh-tool-skill'
            disabled: true
          - id: skill-filesystem
            name: '@deepseek-ai/dsh-skill-filesystem'
            disabled: true
          - id: tool-fs
            name: '@deepseek-ai/dsh-tool-fs'
