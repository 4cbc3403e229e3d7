#!/bin/sh
# Runs a window test apart from the desktop. Xvfb is looked for here, since it may be installed after CMake ran.
if command -v xvfb-run >/dev/null; then
    exec xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" "$@"
fi
exec "$@"
