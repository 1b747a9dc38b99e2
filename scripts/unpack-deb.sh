#!/usr/bin/env bash
# Unpacks chromium-headless-shell, postgresql, curl or jq without root, along with the packages it needs that the system
# lacks, and puts wrappers in $ROTE_TOOLS/bin. The copy gets no updates: delete $ROTE_TOOLS to fetch it again.
set -euo pipefail
package=${1:?name a package}
root=${ROTE_TOOLS:?run this as: make setup}/$package

case $package in
chromium-headless-shell) programs=(usr/lib/chromium/chromium-headless-shell) ;;
postgresql) programs=('usr/lib/postgresql/*/bin/initdb' 'usr/lib/postgresql/*/bin/postgres') ;;
curl | jq) programs=("usr/bin/$package") ;;
*) echo "cannot unpack $package" >&2 && exit 2 ;;
esac

mkdir -p "$ROTE_TOOLS/bin"
state=$(mktemp -d "$ROTE_TOOLS/apt.XXXXXX")
trap 'rm -rf "$state"' EXIT

# apt keeps the system's sources and keys, so it checks signatures as usual, but writes only under $state.
mkdir -p "$state/lists/partial" "$state/cache/archives/partial"
cat >"$state/apt.conf" <<CONF
Dir::State::lists "$state/lists";
Dir::Cache "$state/cache";
Debug::NoLocking "true";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
CONF
apt-get -c "$state/apt.conf" -qq update || echo "apt-get update failed; trying with the lists it got" >&2
apt-get -c "$state/apt.conf" -qq install -y --download-only --reinstall --no-install-recommends "$package"

for archive in "$state"/cache/archives/*.deb; do
	dpkg -x "$archive" "$state/root"
done
rm -rf "$root"
mv "$state/root" "$root"

libraries=
for dir in "$root"/{usr/,}lib/*-linux-gnu*{,/pulseaudio,/nss}; do
	if [ -d "$dir" ]; then libraries=${libraries:+$libraries:}$dir; fi
done
environment=("LD_LIBRARY_PATH=$libraries")

# With no font at all, Chromium cannot lay out text.
if [ -d "$root/usr/share/fonts" ]; then
	cat >"$root/fonts.conf" <<CONF
<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>
CONF
	environment+=("FONTCONFIG_FILE=$root/fonts.conf")
fi

# The wrappers come last, so that an interrupted run does not pass for an install.
for pattern in "${programs[@]}"; do
	program=$root/$(cd "$root" && compgen -G "$pattern" | tail -n 1)
	env "${environment[@]}" "$program" --version >/dev/null
	{
		echo '#!/usr/bin/env bash'
		printf 'export %q\n' "${environment[@]}"
		printf 'exec %q "$@"\n' "$program"
	} >"$state/wrapper"
	chmod +x "$state/wrapper"
	mv "$state/wrapper" "$ROTE_TOOLS/bin/${program##*/}"
done
