# Set PUYOCHECK_URL to puyocheck's git address.
grade:
  image: debian:12
  variables:
    INPUT_INCLUDE: "*11559*"
    INPUT_BASELINE: puyocheck-reports/report.json
  cache: # saved only when the job passes, so the baseline is the last good run
    key: puyocheck
    paths: [puyocheck-reports/report.json]
  script:
    - apt-get update && apt-get install -y git python3 default-jdk-headless
    - git clone --depth 1 "$PUYOCHECK_URL" /tmp/puyocheck
    - /tmp/puyocheck/scripts/ci-grade
  artifacts:
    when: always
    paths: [puyocheck-reports]
    reports:
      junit: puyocheck-reports/report.xml
