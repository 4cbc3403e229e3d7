#!/usr/bin/env bash
# Installs, upgrades and uninstalls under Wine, and tries the portable archive: installer.sh BUILD_FOLDER.
set -euo pipefail
trap 'echo "Failed: $BASH_COMMAND" >&2' ERR
package=$1/package
# The installed programs must find their libraries by themselves.
unset WINEPATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

registry() { wine reg query "$@" 2>/dev/null | tr -d '\r' || true; }
traces() { registry HKCU /s | grep -i tuff || true; }
shortcuts() { find "$WINEPREFIX/drive_c/users" -name Tuff.lnk; }
works() {
    wine "$1/bin/tuff-cli.exe" render "$1/share/tuff/examples/Knight.tuff" knight.webp --width 64 --height 64
    wine "$1/bin/tuff-cli.exe" sprite knight.webp knight.glb --quiet
    wine "$1/bin/tuff.exe" --version | grep -q '^tuff [0-9]'
    [[ -s $1/share/doc/tuff/notices/qt6-base.txt && -s $1/share/doc/tuff/notices/licences/LGPL-3.txt ]]
    rm knight.*
}

# It is longer than NSIS can hold, and has a variable that must stay one.
path="%USERPROFILE%\\bin$(printf ';C:\\tools\\%04d' {1..150})"
wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$path" /f >/dev/null
environment=$(registry 'HKCU\Environment' /v Path)
before=$(traces)

folder="$scratch/Мои программы/Tuff"
wine "$package"/*-setup.exe /S /PATH "/D=$(wine winepath -w "$scratch/first")"
# The second installation takes the place of the first, and keeps its choice.
printf '"%s" /S /D=%%~1\r\n' "$(wine winepath -w "$package"/*-setup.exe)" >again.cmd
wine cmd /c again.cmd "$(wine winepath -w "$folder")" >/dev/null
[[ ! -e first && -n $(shortcuts) ]]
works "$folder"
[[ $(registry 'HKCU\Environment' /v Path) == "${environment%$'\n'};"*'\Tuff\bin' ]]
registry 'HKCU\Software\Classes\.tuff' | grep -q Tuff.Document
registry 'HKCU\Software\Classes\.vox\OpenWithProgids' | grep -q Tuff.Model

echo mine >"$folder/share/mine.txt"
wine "$folder/uninstall.exe" /S
for _ in {1..100}; do
    [[ $(traces) != "$before" ]] || break
    sleep 0.2
done
[[ $(traces) == "$before" && -z $(shortcuts) && $(registry 'HKCU\Environment' /v Path) == "$environment" ]]
[[ $(find "$folder" -type f) == "$folder/share/mine.txt" ]]
wine reg delete 'HKCU\Environment' /v Path /f >/dev/null

cmake -E tar xf "$package"/*.zip
works Tuff
