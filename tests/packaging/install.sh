#!/usr/bin/env bash
# install.sh BUILD [CMAKE_ARGS...] installs a build, moves it, and uses it as a user and a programmer would.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
expect() { [[ $1 == *"$2"* ]] || { echo "Expected \"$2\" in: $1" >&2 && exit 1; }; }

cmake --install "$1" --prefix "$work/first" >/dev/null
prefix="$work/moved to here"
mv "$work/first" "$prefix"
cli=$prefix/bin/tuff-cli
cd "$work"
export HOME=$work
unset XDG_CONFIG_HOME DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM

cp -r "$prefix/share/doc/tuff/examples/embedding" tower
# The promised headers may include no others.
(cd "$prefix/include" && find tuff -name '*.hpp' -printf '#include <%p>\n') >tower/headers.cpp
echo 'target_sources(tower PRIVATE headers.cpp)' >>tower/CMakeLists.txt
cmake -S tower -B tower/build -G Ninja "-DTuff_ROOT=$prefix" "${@:2}" >/dev/null
cmake --build tower/build
# 6 x 12 x 6, less 4 x 11 x 4. Its 5 sides, 4 inner walls, inner floor and the rim's 4 strips are 14 quads.
expect "$(tower/build/tower tower.vox)" "256 voxels, 28 triangles"
expect "$("$cli" info tower.vox)" "size: 6 x 12 x 6"

"$cli" sprite "$prefix/share/tuff/sprites/tree_oak.png" tree.glb
expect "$(head -c 4 tree.glb)" glTF
expect "$("$cli" list plugins)" maze
# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/tuff-cli"
export COMP_WORDS=(tuff-cli apply holl) COMP_CWORD=2
_tuff_cli "$cli"
expect "${COMPREPLY[*]}" hollow

if [[ -x $prefix/bin/tuff ]]; then
    expect "$("$prefix/bin/tuff" --help)" "Usage: tuff"
    expect "$("$prefix/bin/tuff" 2>&1 || echo "status $?")" "no display"
    # These need the renderer and the image module.
    "$cli" render tower.vox tower.png --width 64 --height 64
    "$cli" sprite "$prefix/share/tuff/docs/caves/islands.jpg" picture.tuff --hint flat
fi
