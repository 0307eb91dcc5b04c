# Set PUYOCHECK_URL to puyocheck's git address.
grade:
  image: debian:12
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
      variables:
        INPUT_BASE: $CI_MERGE_REQUEST_DIFF_BASE_SHA
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      variables:
        INPUT_BASE: $CI_COMMIT_BEFORE_SHA
  variables:
    INPUT_INCLUDE: "*11559*"
    INPUT_BASELINE: puyocheck-reports/baseline.json
    XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache
  cache:
    key: puyocheck
    paths: [.cache]
    when: always
  script:
    - apt-get update && apt-get install -y curl git g++ python3 default-jdk-headless
    - git clone --depth 1 "$PUYOCHECK_URL" /tmp/puyocheck
    - program=$XDG_CACHE_HOME/program-$(/tmp/puyocheck/scripts/ci-build --key)
    - /tmp/puyocheck/scripts/ci-build "$program"
    # A protected branch's cache never reaches a merge request. The artifacts of its last good run do.
    - |
      status=$(curl --silent --show-error --location --create-dirs --output "$INPUT_BASELINE" --write-out '%{http_code}' \
        "$CI_API_V4_URL/projects/$CI_PROJECT_ID/jobs/artifacts/$CI_DEFAULT_BRANCH/raw/$INPUT_BASELINE?job=grade&job_token=$CI_JOB_TOKEN") || exit
      case $status in
        200) ;;
        404) rm -f "$INPUT_BASELINE" && echo "GitLab found no baseline in the artifacts of $CI_DEFAULT_BRANCH (HTTP 404)." ;;
        *) echo "GitLab refused the baseline (HTTP $status). Let the job token read artifacts, or delete this step." && exit 1 ;;
      esac
    - PUYOCHECK=$program/puyocheck /tmp/puyocheck/scripts/ci-grade
  artifacts:
    when: always
    paths: [puyocheck-reports]
    reports:
      junit: puyocheck-reports/report.xml
