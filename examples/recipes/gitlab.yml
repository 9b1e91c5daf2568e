test:
  script:
    # A pipe has the status of its last command, so the tests' own goes through a file.
    - (status=0; make test 2>&1 || status=$?; echo "$status" > test.status) | tee test.log
    - cilog tests --junit --name test --exit-code "$(cat test.status)" test.log > report.xml
    - exit "$(cat test.status)"
  artifacts:
    when: always
    reports:
      junit: report.xml
