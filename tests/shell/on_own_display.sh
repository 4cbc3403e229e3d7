#!/bin/sh
# Runs a window test apart from the desktop: under Xvfb, or under Weston if TUFF_WAYLAND is set.
if [ -n "${TUFF_WAYLAND:-}" ]; then
    XDG_RUNTIME_DIR=$(mktemp -d)
    export XDG_RUNTIME_DIR WAYLAND_DISPLAY=tuff QT_QPA_PLATFORM=wayland
    unset DISPLAY
    weston --backend=headless-backend.so --no-config --socket=tuff --width=2560 --height=1600 --idle-time=0 \
        --log="$XDG_RUNTIME_DIR/log" 2>/dev/null &
    weston=$!
    trap 'kill $weston; rm -rf "$XDG_RUNTIME_DIR"' EXIT
    until [ -S "$XDG_RUNTIME_DIR/tuff" ]; do
        kill -0 $weston || exit 1
        sleep 0.05
    done
    "$@"
    exit
fi
# Xvfb is looked for here, since it may be installed after CMake ran.
if command -v xvfb-run >/dev/null; then
    exec xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" "$@"
fi
exec "$@"
