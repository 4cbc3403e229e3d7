#!/usr/bin/env bash
# fresh_roots.sh CHECKOUT PACKAGE.deb [package|clone] tries Tuff in minimal Debian 12 roots, as root.
# The display and the keyboard are outside them, so that their tools cannot supply what Tuff forgot to ask for.
set -euo pipefail
((EUID == 0)) || { echo "Making a root needs root." >&2 && exit 1; }
# Mounts made in a namespace of its own go when the script ends.
[[ -n ${TUFF_APART:-} ]] || TUFF_APART=1 exec unshare --mount xvfb-run -a -s "-screen 0 1280x720x24 -ac" "$0" "$@"
checkout=$1 package=$2
work=$(mktemp -d /var/tmp/tuff-fresh.XXXXXX)
openbox &>/dev/null &
manager=$!
clean_up() {
    jobs -p | xargs -r kill 2>/dev/null || true
    findmnt -rno TARGET | grep "^$work/" | sort -r | xargs -r umount --lazy || true
    rm -rf --one-file-system "$work"
}
trap clean_up EXIT

make_root() {
    root=$work/$1
    debootstrap --variant=minbase --cache-dir="$work" bookworm "$root" >/dev/null
    cp /etc/hosts /etc/resolv.conf "$root/etc"
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    mount --make-rslave "$root/dev"
}
# as USER HOME COMMAND...
as() { env -i HOME="$2" DISPLAY="$DISPLAY" PATH=/usr/sbin:/usr/bin:/sbin:/bin chroot --userspec="$1" "$root" "${@:3}"; }
install() {
    as 0 /root apt-get update -qq
    as 0 /root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
}

# Waits for a window of that name for as long as the program runs, and gives it the keyboard.
window() {
    until xdotool search --onlyvisible --name "$1" windowactivate --sync &>/dev/null; do
        kill -0 "$program" "$manager"
        ((SECONDS < deadline)) || { echo "No window \"$1\" came." >&2 && exit 1; }
        sleep 1
    done
    sleep 2
}
press() { xdotool key "$1" && sleep 2; }
answer() { window "$1" && xdotool type "$2" && press Return; }

try_package() {
    make_root package
    cp "$package" "$root/tmp/tuff.deb"
    install /tmp/tuff.deb
    as 0 /root useradd --create-home artist
    as artist /home/artist tuff &
    program=$! deadline=$((SECONDS + 180))
    window '^Untitled.*Tuff$'
    press ctrl+shift+i
    answer '^Import Sprite' /usr/share/tuff/sprites/tree_oak.png
    window 'Tuff$' && press Return
    press ctrl+e && press Return
    answer '^Export' /home/artist/tree.glb
    window 'Tuff$' && press ctrl+s
    answer '^Save' /home/artist/tree.tuff
    window '^tree.tuff.*Tuff$' && press F1
    window '^Tuff Manual$' && press ctrl+w
    window '^tree.tuff.*Tuff$' && press ctrl+q
    wait "$program"

    as artist /home/artist tuff-cli sprite /usr/share/tuff/sprites/tree_oak.png /tmp/expected.glb
    as artist /home/artist tuff-cli render /home/artist/tree.tuff /tmp/tree.png
    made=$(as artist /home/artist tuff-cli info /home/artist/tree.glb)
    [[ $made == "$(as artist /home/artist tuff-cli info /tmp/expected.glb)" && $made != *"voxels: 0"* ]]
    echo "The package works: the editor exported the model that tuff-cli does."
}

try_clone() {
    make_root clone
    install git
    git clone --quiet --bare --no-local "$checkout" "$root/srv/tuff.git"
    as 0 /root git clone --quiet file:///srv/tuff.git /root/tuff
    as 0 /root env -C /root/tuff ./dev run &
    program=$! deadline=$((SECONDS + 7200))
    window '^Untitled.*Tuff$' && press ctrl+q
    wait "$program"
    as 0 /root env -C /root/tuff -u DISPLAY ./dev test
    echo "The clone works: ./dev run opened the editor, and ./dev test passed."
}

[[ ${3:-package} != package ]] || try_package
[[ ${3:-clone} != clone ]] || try_clone
