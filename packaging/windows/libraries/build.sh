#!/usr/bin/env bash
# Cross-builds Qt and the other libraries from Debian's source packages: build.sh CACHE_FOLDER.
# They land in CACHE_FOLDER/prefix. A library is built again only if its line below changes.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
cache=$1
export TUFF_WINDOWS_PREFIX=$cache/prefix
prefix=$TUFF_WINDOWS_PREFIX
mkdir -p "$cache"/{apt/lists/partial,apt/none,sources,built} "$prefix/share/notices"

# It has lists of its own, so it needs no root and leaves the system's sources alone.
apt_for_sources() {
    apt-get -qq -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts="$cache/apt/none" \
        -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

listed=false
fetch() {
    local package download
    for package; do
        [[ ! -d $cache/sources/$package ]] || continue
        if ! $listed; then
            # shellcheck disable=SC2016
            apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' \
                'Identifier: Packages' | grep -v -- -security | sort -u >"$cache/apt/sources.list"
            apt_for_sources update
            listed=true
        fi
        # apt checks what it downloads against its signed lists.
        download=$(mktemp -d -p "$cache")
        (cd "$download" && apt_for_sources source --only-source --download-only "$package" >/dev/null)
        dpkg-source -q --no-check --no-copy --extract "$download"/*.dsc "$download/source"
        cp "$download/source/debian/copyright" "$prefix/share/notices/$package.txt"
        mv "$download/source" "$cache/sources/$package"
        rm -rf "$download"
    done
}

# with_cmake NAME SOURCE_FOLDER [OPTIONS...]
with_cmake() {
    local build=$cache/build/$1 stamp=$cache/built/$1
    [[ $(cat "$stamp" 2>/dev/null) != "$*" ]] || return 0
    echo "Building $1 for Windows"
    mkdir -p "$build"
    # GCC aligns the stack to only 16 bytes on Windows, which is too little for AVX.
    local flags="-O2 -DNDEBUG -Wa,-muse-unaligned-vector-move"
    if ! { cmake -S "$2" -B "$build" -G Ninja --toolchain "$here/../toolchain.cmake" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="$flags" -DBUILD_SHARED_LIBS=OFF \
        -DBUILD_TESTING=OFF "${@:3}" && cmake --build "$build" -j "$(nproc)" --target install; } >"$build.log" 2>&1; then
        tail -n 40 "$build.log" >&2
        echo "$1 has failed; see $build.log" >&2
        exit 1
    fi
    echo "$*" >"$stamp"
    rm -rf "$build"
}

package() {
    fetch "$1"
    with_cmake "$1" "$cache/sources/$1" "${@:2}"
}

# These are only headers, which are the same for every system.
for headers in libcli11-dev libexpected-dev libglm-dev libhwy-dev libutfcpp-dev nlohmann-json3-dev; do
    (cd /usr && dpkg-query -L "$headers" | sed -nE 's,^/usr/((include|share/cmake)/.*\..*),\1,p' |
        xargs cp --update --parents --preserve=timestamps -t "$prefix")
    cp "/usr/share/doc/$headers/copyright" "$prefix/share/notices/${headers%-dev}.txt"
done

# GCC before 12.3 makes a path from text as if that were Latin-1 (its bug 95048). This copy of its header takes UTF-8.
paths=$(x86_64-w64-mingw32-g++-posix -print-file-name=include/c++/bits/fs_path.h)
mkdir -p "$prefix/include/bits"
sed 's/_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>/_UCvt : std::codecvt_utf8_utf16<wchar_t>/' "$paths" \
    >"$prefix/include/bits/fs_path.h"
touch --reference="$paths" "$prefix/include/bits/fs_path.h"

package fmtlib -DFMT_DOC=OFF -DFMT_TEST=OFF
package onetbb -DBUILD_SHARED_LIBS=ON -DTBB_TEST=OFF -DTBB_STRICT=OFF -DTBBMALLOC_BUILD=OFF -DTBB_ENABLE_IPO=OFF
package meshoptimizer
package freetype -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
fetch fribidi giflib harfbuzz imgui libdeflate libstb libzstd lua5.4 lz4 raqm tinygltf tinyobjloader tomlplusplus xxhash zlib
with_cmake small-libraries "$here" -DSOURCES="$cache/sources" -DRECIPE="$(md5sum <"$here/CMakeLists.txt")"
package libpng1.6 -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF
package libwebp -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
package imath
package openexr -DOPENEXR_BUILD_TOOLS=OFF -DOPENEXR_INSTALL_EXAMPLES=OFF
package draco
package rapidcheck

# Debian strips the headers for pens from Qt's source. Wine has the same ones.
fetch qt6-base
wintab=$cache/sources/qt6-base/src/3rdparty/wintab
if [[ ! -s $wintab/wintab.h ]]; then
    mkdir -p "$wintab"
    cp /usr/include/wine/wine/windows/pktdef.h "$wintab"
    printf '%s\n' '#define API WINAPI' '#define DECL_WINELIB_TYPE_AW(type) typedef type##W type;' \
        '#define WINELIB_NAME_AW(name) name##W' | cat - /usr/include/wine/wine/windows/wintab.h >"$wintab/wintab.h"
fi
package qt6-base -DBUILD_SHARED_LIBS=ON -DINPUT_opengl=desktop -DINSTALL_PLUGINSDIR=lib/qt \
    -DFEATURE_{sql,network,dbus,printsupport,xml,concurrent,pkg_config,zstd,freetype,vulkan,direct2d1_1}=OFF \
    -DFEATURE_{graphicsview,mdiarea,wizard,calendarwidget,columnview,lcdnumber,dial,pdf,textodfwriter}=OFF \
    -DFEATURE_system_{zlib,png,jpeg,harfbuzz,pcre2,doubleconversion}=OFF
# It takes the libwebp from above, which has Debian's fixes. Qt can find that only without its CMake package.
package qt6-imageformats -DBUILD_SHARED_LIBS=ON -DFEATURE_tiff=OFF -DFEATURE_system_webp=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_WebP=ON
