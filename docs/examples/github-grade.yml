# Fails when a solution regresses or a new one is wrong. Replace OWNER with where puyocheck lives.
name: Solutions
on: [push, pull_request]
jobs:
  grade:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache/restore@v6
        with:
          path: puyocheck-reports/baseline.json
          key: baseline-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: baseline-
      - uses: OWNER/puyocheck/.github/actions/grade@main
        with:
          include: "*11559*"
          baseline: puyocheck-reports/baseline.json
          # GitHub drops a cache after seven days without use. This commit then stands in for it.
          base: ${{ github.event.pull_request.base.sha || github.event.before }}
      # Also after a failure: the baseline gains the fixes of that run, and none of its regressions.
      - uses: actions/cache/save@v6
        if: ${{ !cancelled() && hashFiles('puyocheck-reports/baseline.json') != '' }}
        with:
          path: puyocheck-reports/baseline.json
          key: baseline-${{ github.run_id }}-${{ github.run_attempt }}
