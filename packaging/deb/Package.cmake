# The Debian package, which `./dev package` makes.
set(TUFF_MAINTAINER "The Tuff authors <tuff@example.org>" CACHE STRING "Who answers for the Debian package")

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};Tuff;tuff;/")
set(CPACK_PACKAGE_NAME tuff)
set(CPACK_PACKAGE_CONTACT "${TUFF_MAINTAINER}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "voxel editor for artists and game developers")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Tuff sculpts and paints voxels, turns sprites into models, generates caves
and worlds, and exports meshes with colliders for game engines. It opens and
writes the files of MagicaVoxel, Qubicle, Goxel and Voxlap.

tuff-cli does the same work in scripts and asset builds.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/FollowPolicy.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while the programs run, and so is not found from what they link.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, libgl1-mesa-dri, qt6-qpa-plugins, qt6-image-formats-plugins, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, qt6-xdgdesktopportal-platformtheme, qt6-gtk-platformtheme")
# For names in scripts that Inter lacks, and for MP4 files.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji, ffmpeg")
include(CPack)
