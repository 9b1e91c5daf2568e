#!/usr/bin/env bash
# Explains a finished run in the step's summary, and in one comment on its pull request.
#
# The run may be a stranger's. Its logs and its names are only ever data here: they pass through files and through jq.
set -euo pipefail

[[ $RUN_ID =~ ^[0-9]+$ ]] || { echo "::error::run-id takes the number of a run"; exit 1; }
cd "$(mktemp -d)"
repository=repos/$GITHUB_REPOSITORY

# The token goes through standard input, since other processes can read a command's arguments.
api() {
    curl --fail --silent --show-error --header @- --url "$GITHUB_API_URL/$1" "${@:2}" <<<"Authorization: Bearer $TOKEN"
}

if [ "$GITHUB_SERVER_URL" = https://github.com ]; then
    export GH_TOKEN=$TOKEN
else
    export GH_HOST=${GITHUB_SERVER_URL#*://} GH_ENTERPRISE_TOKEN=$TOKEN
fi
# A log that cannot be read gives status 2. What the others show is still worth telling.
status=0
cilog summary --markdown "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$RUN_ID" >summary.md || status=$?
[ -s summary.md ] || exit "$status"
cat summary.md >>"$GITHUB_STEP_SUMMARY"
[ "$COMMENT" = true ] || exit "$status"

# The event of a fork's run lists no pull request, so that is found by its branch. One that has moved on gets no stale news.
api "$repository/actions/runs/$RUN_ID" >run.json
head=$(jq -r '"\(.head_repository.owner.login):\(.head_branch)" | @uri' run.json)
number=$(api "$repository/pulls?state=open&head=$head" | jq --slurpfile run run.json 'first(.[] | select(.head.sha == $run[0].head_sha) | .number)')
if [ -z "$number" ]; then
    echo "No open pull request is at this run's commit, so there is no comment."
    exit "$status"
fi

# Anyone can write the marker, so the comment must also be the token's own. An app's token has no user.
marker="<!-- cilog: workflow $(jq '.workflow_id | numbers' run.json) -->"
login=$(api user 2>/dev/null | jq -r .login) || login=
comment_id=
for ((page = 1; ; page++)); do
    api "$repository/issues/$number/comments?per_page=100&page=$page" >comments.json
    comment_id=$(jq --arg marker "$marker" --arg login "$login" '
        first(.[] | select(.body | startswith($marker)) | select(if $login == "" then .user.type == "Bot" else .user.login == $login end) | .id)
    ' comments.json)
    if [ -n "$comment_id" ] || [ "$(jq length comments.json)" -lt 100 ]; then break; fi
done

jq --null-input --arg marker "$marker" --rawfile summary summary.md --arg url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$RUN_ID" \
    '{body: "\($marker)\n\($summary)\n[The run](\($url))"}' >body.json
if [ -n "$comment_id" ]; then
    api "$repository/issues/comments/$comment_id" --request PATCH --header 'Content-Type: application/json' --data-binary @body.json >/dev/null
elif [ "$(jq -r .conclusion run.json)" != success ]; then
    api "$repository/issues/$number/comments" --header 'Content-Type: application/json' --data-binary @body.json >/dev/null
fi
exit "$status"
