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
    description: An earlier JSON report. With it, only what changed is graded, and only what got worse fails. Fixes and renames are written into it. It need not exist yet
    default: ""
  base:
    description: A commit to grade first and compare with, whenever there is no baseline
    default: ""
  options:
    description: More options of `puyocheck grade`, one word a line
    default: ""
  reports:
    description: The folder for report.json, report.xml and report.html
    default: puyocheck-reports
  artifact:
    description: The name under which the reports are uploaded, with a matrix job's number after it. Empty for no upload
    default: puyocheck-html
runs:
  using: composite
  # Inputs travel as variables, so that no file name can become shell code.
  steps:
    - name: Check the runner
      id: program
      shell: bash
      run: |
        key=$("$GITHUB_ACTION_PATH/../../../scripts/ci-build" --key)
        echo "key=$key" >>"$GITHUB_OUTPUT"
    - uses: actions/cache/restore@v6
      id: built
      with:
        path: ~/.cache/puyocheck-program
        key: built-puyocheck-${{ steps.program.outputs.key }}
    - name: Build puyocheck
      shell: bash
      run: '[[ -n ${PUYOCHECK:-} ]] || "$GITHUB_ACTION_PATH/../../../scripts/ci-build" ~/.cache/puyocheck-program'
    # Saved now, since a job that finds a regression fails, and would save nothing at its end.
    - uses: actions/cache/save@v6
      if: steps.built.outputs.cache-hit != 'true'
      with:
        path: ~/.cache/puyocheck-program
        key: built-puyocheck-${{ steps.program.outputs.key }}
    - uses: actions/cache/restore@v6
      with:
        path: ~/.cache/puyocheck
        key: solutions-${{ steps.program.outputs.key }}-${{ github.sha }}-${{ strategy.job-index }}
        restore-keys: solutions-${{ steps.program.outputs.key }}-
    - name: Grade
      id: grade
      shell: bash
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_INCLUDE: ${{ inputs.include }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_REPORTS: ${{ inputs.reports }}
      run: |
        export PUYOCHECK=${PUYOCHECK:-~/.cache/puyocheck-program/puyocheck}
        PUYOCHECK_CACHE_MB=${PUYOCHECK_CACHE_MB:-300} "$GITHUB_ACTION_PATH/../../../scripts/ci-grade"
    - uses: actions/cache/save@v6
      if: ${{ !cancelled() && steps.grade.outcome != 'skipped' }}
      with:
        path: ~/.cache/puyocheck
        key: solutions-${{ steps.program.outputs.key }}-${{ github.sha }}-${{ strategy.job-index }}
    - uses: actions/upload-artifact@v7
      if: ${{ !cancelled() && steps.grade.outcome != 'skipped' && inputs.artifact != '' }}
      with:
        name: ${{ inputs.artifact }}-${{ github.job }}-${{ strategy.job-index }}
        path: ${{ inputs.reports }}/report.*
        overwrite: true
