#!/usr/bin/env bash
# Checks the JSDoc types of Rote's scripts with the pinned TypeScript, which is installed on first use.
# Run it through make, which sets ROTE_TOOLS.
set -euo pipefail
cd "$(dirname "$0")/.."
version=7.1.2
folder=${ROTE_TOOLS:?run this as: make typecheck}/typescript-v$version
tsc=$folder/node_modules/.bin/tsc

if [ ! -x "$tsc" ]; then
	echo "Installing TypeScript $version into $folder" >&2
	npm install --silent --prefix "$folder" "typescript@$version"
fi

# check FILE... reads the files together, since they share their globals, and fails on an error in any but an untyped one.
check() {
	local report
	report=$("$tsc" --checkJs --strict --noEmit --skipLibCheck --target es2024 --lib es2024,dom --pretty false "$@") && return
	report=${report:-tsc failed and gave no reason}
	# An indented line only explains the error above it.
	if grep -v '^ ' <<<"$report" | grep -vFf <(grep -v '^#' scripts/untyped.txt); then
		exit 1
	fi
}

check static/js/*.js
check internal/engine/browser/script/*.js
check internal/engine/browser/*.js
