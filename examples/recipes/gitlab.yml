variables:
  CILOG_RELEASE: https://github.com/OWNER/cilog/releases/download/TAG
  CILOG: cilog-x86_64-unknown-linux-gnu

test:
  before_script:
    - curl -fsSL --remote-name-all "$CILOG_RELEASE/$CILOG.tar.gz" "$CILOG_RELEASE/$CILOG.sha256"
    - sha256sum --check "$CILOG.sha256"
    - tar -xzf "$CILOG.tar.gz" cilog
  script:
    - ./cilog run --junit report.xml --json summary.json -- make test
  artifacts:
    when: always
    paths: [summary.json]
    reports:
      junit: report.xml
