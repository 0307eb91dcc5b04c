name: puyocheck
description: Grade a repository's solutions to Baekjoon 11559, Puyo Puyo
inputs:
  paths:
    description: Files and folders to grade, one a line
    default: .
  include:
    description: Only files that match one of these globs, one a line
    default: ""
  baseline:
    description: An earlier report.json. With it, only what got worse fails. It need not exist yet
    default: ""
  options:
    description: More options of `puyocheck grade`, one word a line
    default: ""
  reports:
    description: The folder for report.json, report.xml and report.html
    default: puyocheck-reports
runs:
  using: composite
  steps:
    # Inputs travel as variables, so that no file name can become shell code.
    - shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_INCLUDE: ${{ inputs.include }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_REPORTS: ${{ inputs.reports }}
      run: '"$GITHUB_ACTION_PATH/../../../scripts/ci-grade"'
