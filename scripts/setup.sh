#!/usr/bin/env bash
# Installs those of the named programs (chromium, postgres, curl, jq, npm, gitea, jupyterlab, nginx) that are missing.
# Run it through make, which sets ROTE_TOOLS and adds the programs kept there to PATH.
set -euo pipefail
cd "$(dirname "$0")/.."
: "${ROTE_TOOLS:?run this as: make setup}"

say() { echo "setup: $*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

# These two look where Rote itself does.
have_chromium() {
	local name
	for name in chromium-headless-shell chrome-headless-shell chromium chromium-browser google-chrome google-chrome-stable \
		"/Applications/Chromium.app/Contents/MacOS/Chromium" \
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
		if have "$name"; then return 0; fi
	done
	return 1
}

have_postgres() {
	local dir
	for dir in /usr/lib/postgresql/*/bin /usr/pgsql-*/bin \
		{/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin; do
		if [ -x "$dir/postgres" ] && [ -x "$dir/initdb" ]; then return 0; fi
	done
	have postgres
}

# A password is asked for only at a terminal.
can_be_root() {
	[ "$(id -u)" = 0 ] || { have sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && sudo -v; }; }; }
}

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_updated=
apt_install() {
	if [ -z "$apt_updated" ]; then
		# One broken source should not stop an install from the others.
		as_root apt-get update -qq || say "apt-get update failed; trying with the lists at hand"
		apt_updated=yes
	fi
	as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=120 "$1" >/dev/null
}

# install_package NAME DEBIAN_PACKAGE BREW_ARGUMENT...
install_package() {
	local name=$1 package=$2
	shift 2
	if [ "$(uname)" = Darwin ]; then
		have brew || return 1
		say "$name is missing; running: brew install $*"
		brew install "$@"
	elif ! have apt-get; then
		return 1
	elif can_be_root; then
		say "$name is missing; installing the package $package with apt-get"
		apt_install "$package"
	else
		say "$name is missing; with no root to install it, unpacking the package $package into $ROTE_TOOLS"
		scripts/unpack-deb.sh "$package"
	fi
}

# advise DEBIAN_PACKAGE FEDORA_PACKAGE ARCH_PACKAGE BREW_ARGUMENTS prints this system's install command.
advise() {
	if [ "$(uname)" = Darwin ]; then
		echo "brew install $4"
	elif have dnf; then
		echo "sudo dnf install $2"
	elif have pacman; then
		echo "sudo pacman -S $3"
	else
		echo "sudo apt-get install $1"
	fi
}

need_chromium() {
	if [ -n "${ROTE_CHROMIUM:-}" ]; then
		have "$ROTE_CHROMIUM" && return
		say "ROTE_CHROMIUM is $ROTE_CHROMIUM, which is not a program. Correct it or unset it."
		exit 1
	fi
	have_chromium && return
	install_package Chromium chromium-headless-shell --cask google-chrome && return
	# Not every apt-based system packages the headless shell.
	if [ -n "$apt_updated" ]; then
		say "installing the package chromium instead"
		apt_install chromium && return
	fi
	say "could not install Chromium. Set ROTE_CHROMIUM to a Chrome or Chromium that you have, or run:"
	say "  $(advise chromium chromium chromium '--cask google-chrome')"
	exit 1
}

need_postgres() {
	have_postgres && return
	install_package Postgres postgresql postgresql@17 && return
	say "could not install Postgres, so Rote will try to download it. If that fails too, run:"
	say "  $(advise postgresql postgresql-server postgresql postgresql@17)"
}

# A tool whose package has its name on every system.
need_tool() {
	have "$1" && return
	install_package "$1" "$1" "$1" && return
	say "could not install $1. Run:"
	say "  $(advise "$1" "$1" "$1" "$1")"
	exit 1
}

need_gitea() {
	have gitea && return
	if have micromamba; then
		say "Gitea is missing; installing it from conda-forge into .tools/gitea"
		micromamba create -y -p "$PWD/.tools/gitea" -c conda-forge gitea && have gitea && return
	fi
	say "could not install Gitea. Put gitea on PATH (brew install gitea, or see https://docs.gitea.com),"
	say "or install micromamba and try again."
	exit 1
}

need_jupyterlab() {
	have jupyter-lab && return
	if have micromamba; then
		say "JupyterLab is missing; installing it from conda-forge into .tools/jupyterlab"
		micromamba create -y -p "$PWD/.tools/jupyterlab" -c conda-forge jupyterlab=4.6 && have jupyter-lab && return
	fi
	say "could not install JupyterLab. Put jupyter-lab on PATH (pipx install jupyterlab), or install micromamba and try again."
	exit 1
}

# Installing nginx would also start it on port 80, so that is left to the machine's owner.
need_nginx() {
	if have nginx || have /usr/sbin/nginx; then return; fi
	say "nginx is missing. Run:"
	say "  $(advise nginx nginx nginx nginx)"
	exit 1
}

for program; do
	case $program in
	chromium | postgres | gitea | jupyterlab | nginx) "need_$program" ;;
	curl | jq | npm) need_tool "$program" ;;
	*) say "unknown program $program; choose from chromium, postgres, curl, jq, npm, gitea, jupyterlab and nginx" && exit 2 ;;
	esac
done
