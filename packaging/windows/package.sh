#!/usr/bin/env bash
# Makes the installer and the portable archive in BUILD_FOLDER/package: package.sh BUILD_FOLDER.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd)
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=tuff-$version-windows

rm -rf "$build/package"
cmake --install "$build" --component tuff --prefix "$build/package/Tuff" >/dev/null
cd "$build/package"
find Tuff \( -name '*.exe' -o -name '*.dll' \) -exec x86_64-w64-mingw32-strip {} +

# shellcheck disable=SC2016
(cd Tuff && find . -mindepth 1 -depth -printf '%y %P\n') |
    sed -E 's,/,\\,g; s,^d (.*),RMDir "$INSTDIR\\\1",; s,^f (.*),Delete "$INSTDIR\\\1",' >removals.nsh
makensis -V2 -WX -DVERSION="$version" -DSTAGE="$PWD/Tuff" -DICON="$build/tuff.ico" -DREMOVALS="$PWD/removals.nsh" \
    -DOUTPUT="$PWD/$name-setup.exe" "$here/installer.nsi"

rm removals.nsh Tuff/bin/tuff-path.exe
cmake -E tar cf "$name.zip" --format=zip Tuff
rm -r Tuff
du -h "$PWD"/*
