#!/usr/bin/env bash
# Usage: in_unstable.sh ROOT FOLDER PROGRAM [ARGUMENT...]
# Runs a program of the Debian root ROOT, which sees FOLDER and the X server as they are outside. Run it as root.
set -euo pipefail

if [[ -z ${TUFF_OWN_MOUNTS:-} ]]; then
    TUFF_OWN_MOUNTS=1 exec unshare --mount "$0" "$@"
fi
root=$1
mount -t proc proc "$root/proc"
for folder in /dev /tmp "$2"; do
    mkdir -p "$root$folder"
    mount --rbind "$folder" "$root$folder"
done
# tuff-cli needs its own system's libraries, so a program inside reaches it through this.
mkdir -p "$root/outside"
mount --rbind / "$root/outside"
exec chroot "$root" env --chdir "$PWD" "${@:3}"
