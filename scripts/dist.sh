#!/usr/bin/env bash
# Builds an archive for each of TARGETS into DIST, and their checksums. VERSION overrides the checkout's own.
set -euo pipefail
cd "$(dirname "$0")/.."
targets=${TARGETS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64}
dist=${DIST:-dist}

fail() { echo "dist: $*" >&2 && exit 1; }

# An untagged commit is named as the Go toolchain would name it.
checkout_version() {
	local version
	[ -e .git ] || fail "this is not a git checkout, so give the version: make dist VERSION=v1.2.3"
	version=$(git describe --tags --match 'v[0-9]*' 2>/dev/null) ||
		version=$(TZ=UTC git log -1 --abbrev=12 --date=format-local:%Y%m%d%H%M%S --format=v0.0.0-%cd-%h)
	[ -z "$(git status --porcelain)" ] || version+=+dirty
	echo "$version"
}

# copy_licences FOLDER takes those of Go, of the embedded scripts and fonts, and of each module that this target links.
copy_licences() {
	local folder=$1 modules path release source
	mkdir -p "$folder/go"
	install -m 644 static/*/*.LICENSE "$folder"
	source=$(go env GOROOT)
	[ -f "$source/LICENSE" ] || source=$source/.. # as Homebrew lays it out
	install -m 644 "$source/LICENSE" "$folder/go"
	modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/rote | sort -u)
	while read -r path release source; do
		mkdir -p "$folder/$path@$release"
		find "$source" -maxdepth 1 -type f ! -name '*.go' \
			\( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -iname 'patents*' \) \
			-exec install -m 644 {} "$folder/$path@$release" \;
		[ -n "$(ls "$folder/$path@$release")" ] || fail "found no licence in $path $release"
	done <<<"$modules"
	echo "Each folder is named for the Go module and version that rote links, unchanged. For its source: go mod download NAME" \
		>"$folder/README.txt"
}

version=${VERSION:-$(checkout_version)}
[[ $version =~ ^[A-Za-z0-9][A-Za-z0-9.+_-]*$ ]] || fail "VERSION may have letters, digits and . + _ -, and is '$version'"

# The builder's own user and file attributes stay out of the archives.
if [[ $(tar --version) == *GNU* ]]; then
	anonymous=(--owner=0 --group=0 --numeric-owner)
else
	anonymous=(--uid 0 --gid 0 --numeric-owner --no-xattrs)
fi
umask 022
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

for target in $targets; do
	export CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/}
	name=rote-$version-$GOOS-$GOARCH
	echo "dist: building $name" >&2
	mkdir -p "$stage/$name/docs"
	go build -trimpath -ldflags="-s -w -X rote/internal/platform/version.stamped=$version" -o "$stage/$name/rote" ./cmd/rote
	install -m 644 README.md CHANGELOG.md "$stage/$name"
	install -m 644 docs/*.md docs/*.png "$stage/$name/docs"
	copy_licences "$stage/$name/licences"
	COPYFILE_DISABLE=1 tar "${anonymous[@]}" -C "$stage" -czf "$stage/$name.tar.gz" "$name"
done

# Earlier archives go only once every new one is built.
mkdir -p "$dist"
rm -f "$dist"/rote-*.tar.gz
mv "$stage"/*.tar.gz "$dist"
cd "$dist"
if command -v sha256sum >/dev/null; then sha256sum rote-*.tar.gz; else shasum -a 256 rote-*.tar.gz; fi | tee SHA256SUMS
