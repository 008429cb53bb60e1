- name: read_file
  description: Reads a file of the harbour log.
  strict: true
  parameters:
    type: object
    properties: { path: { type: string } }
    required: [path]
    additionalProperties: false
- name: write_file
  description: Writes a file of the harbour log.
  parameters:
    type: object
    properties: { path: { type: string }, text: { type: string } }
    required: [path, text]
