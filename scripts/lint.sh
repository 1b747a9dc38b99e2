#!/usr/bin/env bash
# Runs the pinned golangci-lint, which is installed on first use. Run it through make, which sets ROTE_TOOLS.
set -euo pipefail
version=2.12.2
folder=${ROTE_TOOLS:?run this as: make lint}/golangci-lint-v$version

# conda-forge's build arrives in seconds, and compiling it takes minutes.
from_conda() {
	command -v micromamba >/dev/null && micromamba create -y -q -p "$folder" -c conda-forge "golangci-lint=$version"
}

if [ ! -x "$folder/bin/golangci-lint" ]; then
	echo "Installing golangci-lint $version into $folder" >&2
	from_conda || GOBIN=$folder/bin go install -ldflags='-s -w' "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
fi
# The cache finds results by a file's content but reports them under the path where it first saw the file.
# Shared between two copies of the project, it names the other copy's files, which no exclusion matches.
export GOLANGCI_LINT_CACHE=$PWD/.tools/lint-cache
exec "$folder/bin/golangci-lint" "$@"
