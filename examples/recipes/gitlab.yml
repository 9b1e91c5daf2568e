test:
  script:
    - cilog run --junit report.xml -- make test
  artifacts:
    when: always
    reports:
      junit: report.xml
