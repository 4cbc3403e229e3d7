#!/usr/bin/env bash
# fresh_roots.sh CHECKOUT package|portable|clone SUITE tries Tuff in a minimal Debian root, as root.
# The display and the keyboard are outside it, so that their tools cannot supply what Tuff forgot to ask for.
set -euo pipefail
((EUID == 0)) || { echo "Making a root needs root." >&2 && exit 1; }
# Mounts made in a namespace of its own go when the script ends.
[[ -n ${TUFF_APART:-} ]] || TUFF_APART=1 exec unshare --mount xvfb-run -a -s "-screen 0 1280x720x24 -ac" "$0" "$@"
checkout=$1 suite=$3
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
    root=$work/root
    debootstrap --variant=minbase "$suite" "$root" >/dev/null
    cp /etc/hosts /etc/resolv.conf "$root/etc"
    # The root reaches its mirror as this system does.
    apt-config dump Acquire::http Acquire::https Acquire::Check-Valid-Until >"$root/etc/apt/apt.conf.d/50host"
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
        kill -0 "$program" && kill -0 "$manager" || exit 1
        ((SECONDS < deadline)) || { echo "No window \"$1\" came." >&2 && exit 1; }
        sleep 1
    done
    sleep 2
}
press() { xdotool key "$1" && sleep 2; }
answer() { window "$1" && xdotool type "$2" && press Return; }

# model_a_tree PROGRAM_FOLDER SHARED_FOLDER FONT
model_a_tree() {
    as 0 /root useradd --create-home artist
    as artist /home/artist "$1/tuff" &
    program=$! deadline=$((SECONDS + 180))
    window '^Untitled.*Tuff$'
    press ctrl+shift+i
    answer '^Import Sprite' "$2/sprites/tree_oak.png"
    window 'Tuff$' && press Return
    press ctrl+e && press Return
    answer '^Export' /home/artist/tree.glb
    window 'Tuff$' && press ctrl+s
    answer '^Save' /home/artist/tree.tuff
    window '^tree.tuff.*Tuff$' && press F1
    window '^Tuff Manual$' && press ctrl+w
    window '^tree.tuff.*Tuff$' && press ctrl+q
    wait "$program"

    cli=(as artist /home/artist "$1/tuff-cli")
    "${cli[@]}" sprite "$2/sprites/tree_oak.png" /tmp/expected.glb
    made=$("${cli[@]}" info /home/artist/tree.glb)
    [[ $made == "$("${cli[@]}" info /tmp/expected.glb)" && $made != *"voxels: 0"* ]]
    # These load the helper and the modules.
    "${cli[@]}" render /home/artist/tree.tuff /tmp/tree.webp --width 64 --height 64
    "${cli[@]}" sprite /tmp/tree.webp /tmp/again.tuff
    "${cli[@]}" apply text /tmp/again.tuff /tmp/text.tuff --text Tuff --font "$3"
}

try_package() {
    cp "$checkout"/build/package/tuff_*.deb "$root/tmp/tuff.deb"
    install /tmp/tuff.deb
    model_a_tree /usr/bin /usr/share/tuff Inter
    echo "The package works: the editor exported the model that tuff-cli does."
}

try_portable() {
    mkdir "$root/opt/my programs"
    tar --extract --directory "$root/opt/my programs" --file "$checkout"/build/package/tuff-*.tar.xz
    model_a_tree "/opt/my programs/Tuff" "/opt/my programs/Tuff/share/tuff" Inter
    for denoiser in auto builtin; do
        "${cli[@]}" render /home/artist/tree.tuff "/tmp/$denoiser.exr" --trace --samples 4 --width 64 --height 64 \
            --denoiser "$denoiser"
    done
    ! cmp -s "$root"/tmp/{auto,builtin}.exr || { echo "Open Image Denoise was not used." >&2 && exit 1; }
    echo "The archive works with nothing installed."
    # With the system's own driver and fonts.
    for package in libgl1 libegl1 libgl1-mesa-dri fontconfig; do
        install "$package"
    done
    as 0 /root userdel --remove artist 2>/dev/null
    rm -r "$root"/tmp/*
    model_a_tree "/opt/my programs/Tuff" "/opt/my programs/Tuff/share/tuff" "DejaVu Sans"
    echo "The archive works with the system's libraries."
}

try_clone() {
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

make_root
"try_$2"
