name: Preamble
description: Annotates what agent harnesses would drop, cut or hide, and summarises how a change alters the model's input.
branding:
  icon: file-text
  color: blue

inputs:
  paths:
    description: Files or folders to check, one a line.
    default: .
  harnesses:
    description: Harness ids, separated by spaces or commas. By default, those that apply to the project.
    default: ''
  max-warnings:
    description: Fail on more warnings than this. By default, warnings never fail.
    default: ''
  baseline:
    description: A file of accepted findings. By default, the one that preamble.yaml names.
    default: ''
  since:
    description: Report only what the changes since this revision caused. By default, the whole project is checked.
    default: ''
  diff-ref:
    description: The revision that the step summary compares with. By default, a pull request's base as it was merged. Empty for no summary.
    default: ${{ github.event.pull_request.base.sha }}
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    - name: Build Preamble
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts --include=dev --no-audit --no-fund && npm run build
    - name: Run Preamble
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs go through the environment, so that none can become shell code.
      env:
        PREAMBLE_PATHS: ${{ inputs.paths }}
        PREAMBLE_HARNESSES: ${{ inputs.harnesses }}
        PREAMBLE_MAX_WARNINGS: ${{ inputs.max-warnings }}
        PREAMBLE_BASELINE: ${{ inputs.baseline }}
        PREAMBLE_SINCE: ${{ inputs.since }}
        PREAMBLE_DIFF_REF: ${{ inputs.diff-ref }}
        PREAMBLE_PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PREAMBLE_PULL_HEAD: ${{ github.event.pull_request.head.sha }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
