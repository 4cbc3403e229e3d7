# Cross-compiles for 64-bit Windows with Debian's MinGW. The libraries are in the folder that
# TUFF_WINDOWS_PREFIX names, where libraries/build.sh puts them.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(CMAKE_FIND_ROOT_PATH $ENV{TUFF_WINDOWS_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)
set(ENV{PKG_CONFIG_LIBDIR} $ENV{TUFF_WINDOWS_PREFIX}/lib/pkgconfig:$ENV{TUFF_WINDOWS_PREFIX}/share/pkgconfig)

# Qt's code generators are those of this system, which has the same version.
execute_process(COMMAND gcc -print-multiarch OUTPUT_VARIABLE multiarch OUTPUT_STRIP_TRAILING_WHITESPACE)
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /lib/${multiarch}/cmake)
set(QT_HOST_PATH /usr CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR /usr/lib/${multiarch}/cmake CACHE PATH "")
