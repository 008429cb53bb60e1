- id: preamble
  name: preamble
  description: Reports what agent harnesses would drop, cut or hide.
  language: node
  entry: preamble check --no-home
  # A change to one file, or its deletion, causes findings in others.
  pass_filenames: false
  always_run: true
