# The libraries whose own builds do not cross-compile with CMake. Each is a list of source files.
cmake_minimum_required(VERSION 3.22)
project(TuffLibraries LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
include_directories(SYSTEM ${CMAKE_INSTALL_PREFIX}/include ${CMAKE_INSTALL_PREFIX}/include/freetype2)

# Builds and installs a static library and its pkg-config file. Paths are patterns within the source package.
#
#   library(NAME FROM package SOURCES patterns... HEADERS patterns... [EXCEPT regex] [INTO folder]
#           [FLAGS for its users...] [REQUIRES libraries...])
function(library name)
    cmake_parse_arguments(PARSE_ARGV 1 LIB "" "FROM;EXCEPT;INTO" "SOURCES;HEADERS;FLAGS;REQUIRES")
    foreach(kind SOURCES HEADERS)
        list(TRANSFORM LIB_${kind} REPLACE "^[^/].*" "${SOURCES}/${LIB_FROM}/\\0")
        file(GLOB LIB_${kind} ${LIB_${kind}})
    endforeach()
    if(LIB_EXCEPT)
        list(FILTER LIB_SOURCES EXCLUDE REGEX ${LIB_EXCEPT})
    endif()
    string(REGEX REPLACE "^lib" "" target ${name})
    add_library(${target} STATIC ${LIB_SOURCES})
    list(TRANSFORM LIB_HEADERS REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
    target_include_directories(${target} PUBLIC ${folders})
    target_compile_options(${target} PUBLIC ${LIB_FLAGS})
    target_link_libraries(${target} PUBLIC ${LIB_REQUIRES})
    if(name STREQUAL "lua5.4-c++")
        set_source_files_properties(${LIB_SOURCES} PROPERTIES LANGUAGE CXX)
    endif()

    list(JOIN LIB_FLAGS " " flags)
    list(JOIN LIB_REQUIRES " " requires)
    file(CONFIGURE OUTPUT ${name}.pc CONTENT "Name: ${name}\nDescription:\nVersion:\nRequires: ${requires}
Cflags: -I${CMAKE_INSTALL_PREFIX}/include/${LIB_INTO} ${flags}\nLibs: -L${CMAKE_INSTALL_PREFIX}/lib -l${target}\n")
    install(TARGETS ${target})
    install(FILES ${LIB_HEADERS} DESTINATION include/${LIB_INTO})
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION lib/pkgconfig)
endfunction()

library(libgif FROM giflib SOURCES dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c
        HEADERS gif_lib.h)
library(libdeflate FROM libdeflate SOURCES lib/*.c lib/x86/*.c HEADERS libdeflate.h)
library(libz FROM zlib SOURCES *.c HEADERS zconf.h zlib.h)
library(liblz4 FROM lz4 SOURCES lib/lz4.c HEADERS lib/lz4.h)
library(libxxhash FROM xxhash SOURCES xxhash.c HEADERS xxhash.h)
library(libzstd FROM libzstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c HEADERS lib/zstd*.h
        FLAGS -DZSTD_DISABLE_ASM)
library(lua5.4-c++ FROM lua5.4 SOURCES src/*.c EXCEPT "/luac?\\.c$" INTO lua5.4
        HEADERS src/lua.h src/lua.hpp src/luaconf.h src/lualib.h src/lauxlib.h)
# As in Debian's build, so that scripts find the same functions.
target_compile_definitions(lua5.4-c++ PRIVATE LUA_COMPAT_5_3)
library(tinyobjloader_double FROM tinyobjloader SOURCES tiny_obj_loader.cc HEADERS tiny_obj_loader.h)
target_compile_definitions(tinyobjloader_double PRIVATE TINYOBJLOADER_USE_DOUBLE)
library(tomlplusplus FROM tomlplusplus SOURCES src/toml.cpp HEADERS include/none FLAGS -DTOML_HEADER_ONLY=0)
target_include_directories(tomlplusplus PRIVATE ${SOURCES}/tomlplusplus/include)
install(DIRECTORY ${SOURCES}/tomlplusplus/include/ DESTINATION include)

foreach(part dxt rect_pack truetype)
    string(TOUPPER ${part} macro)
    string(APPEND stb "#define STB_${macro}_IMPLEMENTATION\n#include \"stb_${part}.h\"\n")
endforeach()
file(CONFIGURE OUTPUT stb.c CONTENT "#include <string.h>\n${stb}")
library(stb FROM libstb SOURCES ${PROJECT_BINARY_DIR}/stb.c HEADERS *.h INTO stb)
library(tinygltf FROM tinygltf SOURCES tiny_gltf.cc HEADERS tiny_gltf.h REQUIRES stb)
library(imgui FROM imgui SOURCES imgui*.cpp backends/imgui_impl_opengl3.cpp EXCEPT demo HEADERS *.h INTO imgui
        REQUIRES stb)
target_compile_definitions(imgui PRIVATE
    IMGUI_DISABLE_STB_RECT_PACK_IMPLEMENTATION "IMGUI_STB_RECT_PACK_FILENAME=<stb_rect_pack.h>"
    IMGUI_DISABLE_STB_TRUETYPE_IMPLEMENTATION "IMGUI_STB_TRUETYPE_FILENAME=<stb_truetype.h>")
install(FILES ${SOURCES}/imgui/backends/imgui_impl_opengl3.h DESTINATION include/imgui/backends)

library(harfbuzz FROM harfbuzz SOURCES src/harfbuzz.cc HEADERS src/*.h INTO harfbuzz)
target_compile_definitions(harfbuzz PRIVATE HAVE_FREETYPE)
library(fribidi FROM fribidi SOURCES lib/*.c HEADERS lib/fribidi*.h INTO fribidi
        FLAGS -DFRIBIDI_LIB_STATIC -DDONT_HAVE_FRIBIDI_CONFIG_H)
target_compile_definitions(fribidi PRIVATE HAVE_STDLIB_H HAVE_STRING_H STDC_HEADERS HAVE_STRINGIZE)
library(raqm FROM raqm SOURCES src/raqm.c HEADERS src/raqm*.h REQUIRES harfbuzz fribidi freetype2)
