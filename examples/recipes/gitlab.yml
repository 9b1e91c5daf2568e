test:
  script:
    - make test 2>&1 | tee test.log
  after_script:
    - cilog tests --junit test.log > report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
