- id: puyocheck
  name: puyocheck
  description: Grades the changed solutions to Baekjoon 11559, Puyo Puyo
  entry: scripts/pre-commit-hook
  language: script
  files: (?i)11559|puyo
  require_serial: true
