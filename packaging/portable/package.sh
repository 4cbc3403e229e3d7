#!/usr/bin/env bash
# Makes the portable archive in BUILD_FOLDER/package: package.sh BUILD_FOLDER DENOISER_PREFIX.
# It holds every library but the C library, in the three kinds that launcher.sh describes.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
build=$(cd "$1" && pwd) denoiser=$2
system=/usr/lib/x86_64-linux-gnu
name=tuff-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")-linux-x86-64
stage=$build/package/Tuff

rm -rf "$stage"
cmake --install "$build" --component tuff --strip --prefix "$stage" >/dev/null
cd "$stage"
for program in tuff tuff-cli; do
    mv "bin/$program" libexec
    install "$here/launcher.sh" "$program"
done
rmdir bin
cp "$here/fonts.conf" share/tuff

brought=()
# bring FOLDER FILE...
bring() {
    install -D -m 644 -t "$1" "${@:2}"
    brought+=("${@:2}")
}
bring share/tuff/fonts /usr/share/fonts/opentype/inter/Inter-{Regular,Italic,SemiBold,Bold}.otf
for plugin in "$system"/qt6/plugins/{imageformats/libq{gif,jpeg,webp},platforms/libq{xcb,wayland-egl},xcbglintegrations/*}.so \
    "$system"/qt6/plugins/{platforminputcontexts/*,platformthemes/libqxdgdesktopportal,wayland-decoration-client/*}.so \
    "$system"/qt6/plugins/{wayland-graphics-integration-client/libqt-plugin-wayland-egl,wayland-shell-integration/libxdg-shell}.so; do
    bring "lib/qt/$(basename "${plugin%/*}")" "$plugin"
done
bring lib/mesa "$system"/{lib{EGL,GLX}_mesa.so.0,libglapi.so.0,libgbm.so.1,dri/swrast_dri.so} \
    /usr/share/glvnd/egl_vendor.d/50_mesa.json

needed_by() {
    ldd "$@" | awk '$2 == "=>" && $3 ~ /^\// { print $1 }' | sort -u |
        grep -vxFf <(dpkg-query -L libc6 | sed 's,.*/,,'; ls lib/mesa)
}
mapfile -t spare < <({
    desktop=("$system"/lib{{EGL,GL,GLX,OpenGL}.so.[01],fontconfig.so.1,harfbuzz.so.0,dbus-1.so.3,xkbcommon-x11.so.0}
        "$system"/libwayland-{cursor,egl}.so.[01])
    printf '%s\n' "${desktop[@]##*/}"
    needed_by "${desktop[@]}" lib/mesa/*.so*
} | sort -u)
for library in "${spare[@]}"; do
    bring "lib/spare/$library" "/lib/x86_64-linux-gnu/$library"
done
for library in $(needed_by libexec/* lib/qt/*/* lib/tuff/modules/* | grep -vxFf <(printf '%s\n' "${spare[@]}")); do
    bring lib/own "/lib/x86_64-linux-gnu/$library"
done

cp "$denoiser"/lib/libOpenImageDenoise{.so.2,_core.so.2.*,_device_cpu.so.2.*} lib/tuff/modules

# Debian's notices name the common licences, whose texts are apart.
notices=share/doc/tuff/notices
mkdir -p "$notices"
cp -rL /usr/share/common-licenses "$notices/licences"
cat "$denoiser"/share/doc/OpenImageDenoise/{LICENSE,third-party-programs}.txt >"$notices/open-image-denoise.txt"
# dpkg knows a file under /lib or under /usr/lib.
mapfile -t packages < <(realpath "${brought[@]}" | sed 's,^/usr,*,' | xargs dpkg-query -S | sed 's/:.*//' | sort -u)
for package in "${packages[@]}"; do
    cp "/usr/share/doc/$package/copyright" "$notices/$package.txt"
done
{
    echo "The libraries are Debian's, unchanged. Their source is in these source packages:"
    dpkg-query -W -f '${source:Package} ${source:Version}\n' "${packages[@]}" | sort -u
} >"$notices/sources.txt"

cd ..
XZ_OPT="-T0 -3" tar --create --xz --owner=0 --group=0 --file "$name.tar.xz" Tuff
rm -r Tuff
du -h "$PWD/$name.tar.xz"
