# One run over four machines. Replace OWNER with where puyocheck lives.
name: Class
on: [workflow_dispatch]
jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: OWNER/puyocheck/.github/actions/grade@main
        continue-on-error: true # the merge decides
        with:
          paths: submissions
          options: --shard=${{ matrix.shard }}/4
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: puyocheck-reports/report.json
  merge:
    needs: shard
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          repository: OWNER/puyocheck
      - uses: actions/download-artifact@v4
      - run: scripts/run report shard-*/report.json --html report.html
