name: cilog
description: Tells why a command or a finished run failed. With neither, it only installs cilog.
branding:
  icon: search
  color: red

inputs:
  run:
    description: A command for bash. Its failure is explained in annotations and in the step's summary.
    default: ""
  junit:
    description: With `run`, a file for the tests' results as JUnit XML.
    default: ""
  run-id:
    description: A finished run to explain. By default it is the run whose end has started this workflow.
    default: ${{ github.event.workflow_run.id }}
  comment:
    description: Whether to keep one comment about that run's workflow up to date on its pull request.
    default: "true"
  token:
    description: It needs the rights `actions` (read) and `pull-requests` (write).
    default: ${{ github.token }}
  version:
    description: The tag of the release to install. By default it is the tag in `uses`, or else the latest.
    default: ""
  sha256:
    description: The archive's checksum. By default it is the one that is published beside the archive.
    default: ""
  download-url:
    description: A folder of a mirror, which has the release's files.
    default: ""

# Each value reaches a script through the environment, so that the shell never reads one as code.
runs:
  using: composite
  steps:
    - name: Install cilog
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        VERSION: ${{ inputs.version || github.action_ref }}
        SHA256: ${{ inputs.sha256 }}
        DOWNLOAD_URL: ${{ inputs.download-url }}

    - name: Run the command
      if: inputs.run != ''
      shell: bash
      run: cilog run ${CILOG_JUNIT:+--junit "$CILOG_JUNIT"} -- "$BASH" --noprofile --norc -eo pipefail -c "$CILOG_COMMAND"
      env:
        CILOG_COMMAND: ${{ inputs.run }}
        CILOG_JUNIT: ${{ inputs.junit }}

    - name: Explain the run
      if: inputs.run == '' && inputs.run-id != ''
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/explain.sh"
      env:
        RUN_ID: ${{ inputs.run-id }}
        COMMENT: ${{ inputs.comment }}
        TOKEN: ${{ inputs.token }}
