- id: puyocheck
  name: puyocheck
  description: Grades the changed solutions to Baekjoon 11559, Puyo Puyo
  entry: scripts/pre-commit-hook
  language: script
  files: (?i)11559|puyo
  require_serial: true
  verbose: true # so that a recorded fix, or a baseline that is out of date, is told
