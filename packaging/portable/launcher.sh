#!/bin/sh
# Starts the program of this file's name from Tuff's portable archive. A link to this file works too.
self=$(readlink -f "$0")
top=${self%/*}

# The loader replaces $ORIGIN with the folder of each program, so those that Tuff starts get none of its libraries.
# shellcheck disable=SC2016
libraries='$ORIGIN/../lib'
path=$libraries/own
known=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null)
lacks() {
    case $known in *"$1 (libc6,x86-64"*) return 1 ;; esac
}

# The graphics driver and the desktop need the system's versions of these. Tuff's stand in only for missing ones.
for folder in "$top"/lib/spare/*; do
    if lacks "${folder##*/}"; then
        path=$path:$libraries/spare/${folder##*/}
    fi
done
if lacks libEGL_mesa.so.0 && lacks libGLX_mesa.so.0 && lacks libGLX_nvidia.so.0 && lacks libEGL_nvidia.so.0; then
    path=$path:$libraries/mesa
    export LIBGL_DRIVERS_PATH="$top/lib/mesa" __EGL_VENDOR_LIBRARY_DIRS="$top/lib/mesa"
fi
if [ ! -e /etc/fonts/fonts.conf ] && [ -z "${FONTCONFIG_FILE:-}" ]; then
    export FONTCONFIG_FILE="$top/share/tuff/fonts.conf"
fi

export LD_LIBRARY_PATH="$path${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
exec "$top/libexec/${self##*/}" "$@"
