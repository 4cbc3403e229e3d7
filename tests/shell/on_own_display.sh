#!/bin/sh
# Runs a window test apart from the desktop: under Xvfb, or under Weston if TUFF_WAYLAND is set.
if [ -n "${TUFF_WAYLAND:-}" ]; then
    # Weston's own headless back end has no seat, and so no clipboard. It gets one by drawing into Xvfb.
    [ "$TUFF_WAYLAND" = inside ] ||
        exec env TUFF_WAYLAND=inside xvfb-run --auto-servernum --server-args="-screen 0 2048x1200x24" "$0" "$@"
    XDG_RUNTIME_DIR=$(mktemp -d)
    export XDG_RUNTIME_DIR
    weston --backend=x11-backend.so --use-pixman --no-config --socket=tuff --width=2048 --height=1200 --idle-time=0 \
        --log="$XDG_RUNTIME_DIR/log" 2>/dev/null &
    weston=$!
    trap 'kill $weston; rm -rf "$XDG_RUNTIME_DIR"' EXIT
    until [ -S "$XDG_RUNTIME_DIR/tuff" ]; do
        kill -0 $weston || exit 1
        sleep 0.05
    done
    env -u DISPLAY WAYLAND_DISPLAY=tuff QT_QPA_PLATFORM=wayland "$@"
    exit
fi
# Xvfb is looked for here, since it may be installed after CMake ran.
if command -v xvfb-run >/dev/null; then
    exec xvfb-run --auto-servernum --server-args="-screen 0 1600x1000x24" "$@"
fi
exec "$@"
