#!/usr/bin/env bash
# Installs Rote outside the checkout, from this machine's archive in DIST and from a clone of the last commit.
# Each copy must then serve, teach and replay. Name "archive" or "clone" to try only that one.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
dist=$(cd "$checkout" && cd "${DIST:-dist}" && pwd)
work=$(mktemp -d /tmp/rote-dist.XXXXXX)
chmod 755 "$work" # as root, Postgres runs as another user
server=
trap 'stop; rm -rf "$work"' EXIT

# Nothing may point these copies at somebody's own install or model.
unset DATABASE_URL ROTE_KEY ROTE_MODEL ROTE_EMBEDDING_MODEL ROTE_PUBLIC_URL ROTE_METRICS_TOKEN ROTE_WORKERS

fail() { echo "test-dist: $*" >&2 && exit 1; }

stop() {
	[ -n "$server" ] || return 0
	kill "$server" 2>/dev/null || true
	wait "$server"
	server=
}

# expect TEXT COMMAND... needs the command to succeed and to print the text.
expect() {
	local text=$1 output
	shift
	output=$("$@" 2>&1) || fail "$* failed: $output"
	[[ $output == *"$text"* ]] || fail "$* did not print '$text': $output"
}

serve() {
	ROTE_TOKEN=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
	ROTE_ADMIN_TOKEN=$ROTE_TOKEN "$1" serve --data "$PWD/data" --listen 127.0.0.1:0 >serve.log 2>&1 &
	server=$!
	for _ in $(seq 300); do
		ROTE_URL=$(sed -n 's/^Rote is serving at //p' serve.log)
		if [ -n "$ROTE_URL" ] || ! kill -0 "$server" 2>/dev/null; then break; fi
		sleep 1
	done
	[ -n "$ROTE_URL" ] || fail "Rote did not start: $(cat serve.log)"
	export ROTE_URL ROTE_TOKEN
}

teach_and_replay() {
	local rote=$1 orders=http://practice.rote.test/orders stylesheet
	cd "$(mktemp -d "$work/use.XXXXXX")" && chmod 755 .
	serve "$rote"

	stylesheet=$(curl -fsSL "$ROTE_URL/" | grep -o '/static/[^"]*\.css[^"]*' | sed -n 1p)
	expect '{' curl -fsS "$ROTE_URL$stylesheet"
	expect replay.md curl -fsS -H "Authorization: Bearer $ROTE_TOKEN" "$ROTE_URL/api/v1/docs/search?q=why+a+run+stops"

	echo '[{"action": "click", "target": {"css": "#order-1010 button"}}]' >refund.json
	expect 'Via: demonstration' "$rote" run 'Refund order "1010"' --url $orders --steps refund.json
	expect 'Via: replay. Model calls: 0.' "$rote" run 'Refund order "1015"'
	# The site itself must say so.
	echo '[{"action": "read", "target": {"css": "#order-1015 [data-status]"}, "as": "status"}]' >status.json
	expect 'status: Refunded' "$rote" run 'Status of order "1015"' --url $orders --steps status.json

	stop
	echo "ok: $("$rote" version) from the $2 teaches and replays"
}

archive() {
	local archives=("$dist"/rote-*-"$(go env GOHOSTOS)-$(go env GOHOSTARCH)".tar.gz) name version
	name=$(basename "${archives[0]}" .tar.gz)
	cd "$dist"
	if command -v sha256sum >/dev/null; then sha256sum -c SHA256SUMS; else shasum -a 256 -c SHA256SUMS; fi
	tar -xzf "$name.tar.gz" -C "$work"
	ls "$work/$name"/{README.md,licences/go/LICENSE,licences/github.com/jackc/pgx/*/LICENSE} >/dev/null
	version=${name#rote-}
	expect "rote ${version%-*-*} go" "$work/$name/rote" version
	teach_and_replay "$work/$name/rote" archive
}

clone() {
	git clone -q "file://$checkout" "$work/clone"
	cd "$work/clone"
	GOBIN=$work/bin go install ./cmd/rote
	cd "$work" && rm -rf clone
	teach_and_replay "$work/bin/rote" clone
}

[ $# -gt 0 ] || set -- archive clone
for way; do
	case $way in
	archive | clone) "$way" ;;
	*) fail "unknown way $way; choose from archive and clone" ;;
	esac
done
