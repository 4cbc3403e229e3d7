#!/usr/bin/env bash
# Runs a command with a Wine and a display of its own: under_wine.sh BUILD_FOLDER COMMAND...
set -euo pipefail
export WINEPREFIX=$1/wine WINEPATH=$1/bin WINEDEBUG=-all LC_ALL=C.UTF-8
# This keeps Wine from asking for .NET and a browser, from making menu entries, and from waiting after a crash.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# Qt Test would print only to a debugger. Wine drops a variable of Qt's unless it has this prefix.
export WINEQT_FORCE_STDERR_LOGGING=1
# The checkers that these name are programs for Linux, which Wine cannot wait for.
export TUFF_SAMPLES=${TUFF_SHARED:+$TUFF_SHARED/samples}
unset TUFF_SHARED TUFF_GLTF_VALIDATOR TUFF_THREE TUFF_MINECRAFT_READERS
shift
# shellcheck disable=SC2016
exec xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" bash -c '
    mkdir -p "$WINEPREFIX" && wineserver --persistent && trap "wineserver --kill" EXIT
    wine wineboot --init >/dev/null 2>&1 && wine winecfg -v win10 >/dev/null 2>&1
    "$@"' under_wine "$@"
