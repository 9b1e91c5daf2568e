name: explain
on:
  workflow_run:
    workflows: [test]
    types: [completed]
permissions:
  actions: read
  pull-requests: write
concurrency: explain-${{ github.event.workflow_run.workflow_id }}-${{ github.event.workflow_run.head_sha }}
jobs:
  comment:
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/cilog@TAG
