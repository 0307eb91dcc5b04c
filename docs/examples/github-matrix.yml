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
      - uses: actions/checkout@v7
      - uses: OWNER/puyocheck/.github/actions/grade@main
        continue-on-error: true # the merge decides
        with:
          paths: submissions
          options: --shard=${{ matrix.shard }}/4
          artifact: ""
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: puyocheck-reports/report.json
          overwrite: true
  merge:
    needs: shard
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          repository: OWNER/puyocheck
      - uses: actions/download-artifact@v8
      - run: scripts/run report shard-*/report.json --html report.html
