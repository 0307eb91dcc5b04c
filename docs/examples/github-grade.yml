# Fails when a solution regresses or a new one is wrong. Replace OWNER with where puyocheck lives.
name: Solutions
on: [push, pull_request]
jobs:
  grade:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      # Saved only when the job passes, so the baseline is the last good run.
      - uses: actions/cache@v4
        with:
          path: puyocheck-reports
          key: puyocheck-${{ github.sha }}
          restore-keys: puyocheck-
      - uses: OWNER/puyocheck/.github/actions/grade@main
        with:
          include: "*11559*"
          baseline: puyocheck-reports/report.json
