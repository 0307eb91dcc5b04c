# Fails when a solution regresses or a new one is wrong. Replace OWNER with where puyocheck lives.
name: Solutions
on: [push, pull_request]
jobs:
  grade:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      # Saved only when the job passes, so the baseline is the last good run.
      - uses: actions/cache@v6
        with:
          path: puyocheck-reports/report.json
          key: baseline-${{ github.sha }}
          restore-keys: baseline-
      - uses: OWNER/puyocheck/.github/actions/grade@main
        with:
          include: "*11559*"
          baseline: puyocheck-reports/report.json
          # GitHub drops a cache after seven days without use. This commit then stands in for it.
          base: ${{ github.event.pull_request.base.sha || github.event.before }}
