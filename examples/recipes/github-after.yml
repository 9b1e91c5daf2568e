name: explain
on:
  workflow_run:
    workflows: [test]
    types: [completed]
permissions:
  actions: read
  pull-requests: write
jobs:
  comment:
    if: github.event.workflow_run.conclusion == 'failure' && github.event.workflow_run.pull_requests[0]
    runs-on: ubuntu-latest
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      RUN: ${{ github.event.workflow_run.id }}
      PULL_REQUEST: ${{ github.event.workflow_run.pull_requests[0].number }}
    steps:
      - run: |
          gh api "repos/$GH_REPO/actions/runs/$RUN/logs" > logs.zip
          cilog summary --markdown logs.zip | gh pr comment "$PULL_REQUEST" --body-file -
