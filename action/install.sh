#!/usr/bin/env bash
# Downloads a release of cilog, checks its checksum, and puts it on the path of the later steps.
set -euo pipefail

fail() {
    echo "::error::$1"
    exit 1
}

case "$RUNNER_OS $RUNNER_ARCH" in
    "Linux X64") target=x86_64-unknown-linux-gnu ;;
    "Linux ARM64") target=aarch64-unknown-linux-gnu ;;
    "macOS X64") target=x86_64-apple-darwin ;;
    "macOS ARM64") target=aarch64-apple-darwin ;;
    "Windows X64") target=x86_64-pc-windows-msvc ;;
    *) fail "cilog has no release for $RUNNER_OS on $RUNNER_ARCH; install it with cargo" ;;
esac

if [ -z "$DOWNLOAD_URL" ]; then
    [ -n "$ACTION_REPOSITORY" ] || fail "this copy of the Action is from no repository; give it a download-url"
    # The ref in `uses` can also be a branch or a commit, which has no release.
    case "$VERSION" in
        v[0-9]*.*) DOWNLOAD_URL=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$VERSION ;;
        *) DOWNLOAD_URL=$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/latest/download ;;
    esac
fi

download() {
    curl --fail --silent --show-error --location --retry 3 --output "$1" --url "$DOWNLOAD_URL/$1" ||
        fail "cannot download $DOWNLOAD_URL/$1"
}

cd "$RUNNER_TEMP"
cd "$(mktemp -d cilog.XXXXXX)"
archive=cilog-$target.tar.gz
download "$archive"
if [ -z "$SHA256" ]; then
    download "cilog-$target.sha256"
    SHA256=$(grep -F "$archive" "cilog-$target.sha256" | cut -d' ' -f1) || fail "the release has no checksum for $archive"
fi
found=$(openssl dgst -sha256 -r "$archive" | cut -d' ' -f1)
[ "$found" = "$SHA256" ] || fail "the checksum of $archive is $found, which is not the expected one; cilog is not installed"

tar -xzf "$archive"
echo "$RUNNER_TEMP/${PWD##*/}" >>"$GITHUB_PATH"
