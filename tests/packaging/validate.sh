#!/usr/bin/env bash
# validate.sh PACKAGE.deb runs Debian's and the desktop's validators.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
dpkg-deb --extract "$1" "$work"
share=$work/usr/share

lintian --allow-root --fail-on error,warning "$1"
desktop-file-validate "$share"/applications/*.desktop
appstreamcli validate-tree --no-net "$work"
XDG_DATA_DIRS=$share update-mime-database "$share/mime"
grep -qx 'application/x-tuff:\*\.tuff' "$share/mime/globs"
echo "Install it with: sudo apt install $1"
