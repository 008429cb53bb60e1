- name: read_file
  description: Returns the text of one file.
  parameters:
    type: object
    properties:
      path: {type: string}
    required: [path]
- name: run
  description: Runs a shell command and returns its output.
  parameters:
    type: object
    properties:
      command: {type: string}
    required: [command]
