name: test
on: pull_request
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Test
        shell: bash
        run: |
          status=0
          make test 2>&1 | tee test.log || status=$?
          cilog summary --annotations --name test --exit-code "$status" test.log
          cilog summary --markdown --name test --exit-code "$status" test.log >> "$GITHUB_STEP_SUMMARY"
          exit "$status"
