set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# An installed program finds libraries that are not the system's where the build found them.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Paths are hashed relative to the checkout, so that clones share what GCC compiles. Clang names its precompiled
# headers by full paths, so its results serve only one checkout.
find_program(TUFF_CCACHE ccache)
if(TUFF_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros ${TUFF_CCACHE})
    set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

if(WIN32)
    # A program finds its libraries only beside it.
    set(TUFF_HELPER_FOLDER bin)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    # The stack is as large as on Linux, which the limits on nesting count on.
    add_link_options(LINKER:--stack,8388608)
    # GCC aligns the stack to only 16 bytes there, which is too little for AVX.
    add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move;-Wa,-mbig-obj>")
else()
    set(TUFF_HELPER_FOLDER libexec)
    include(CheckLinkerFlag)
    check_linker_flag(CXX -fuse-ld=mold TUFF_HAS_MOLD)
    if(TUFF_HAS_MOLD)
        add_link_options(-fuse-ld=mold)
    endif()
endif()

# The flags that a target and its precompiled header must share. LEVEL overrides the build type's -O flag.
function(tuff_compile_flags target level)
    target_compile_options(${target} PRIVATE ${level}
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
        -Woverloaded-virtual -Wimplicit-fallthrough -Wno-sign-conversion -Wno-missing-field-initializers
        # Fused multiply-add would make results depend on the processor.
        -ffp-contract=off
        # This lets loops with square roots vectorise, and changes no result.
        -fno-math-errno
        # A batch includes its files by their full paths, which would otherwise show in assertions.
        -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
        # Clang would refuse a precompiled header whose inputs have other dates, as after a package's upgrade.
        "$<$<CXX_COMPILER_ID:Clang,AppleClang>:SHELL:-Xclang -fno-pch-timestamp>")
    # Another compiler may know new warnings, which must not stop a user's build.
    if(TUFF_WARNINGS_AS_ERRORS AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    # GCC's optimiser raises these inside correct uses of std::string, std::vector and std::invoke.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-array-bounds -Wno-stringop-overflow)
        # Later versions also doubt std::optional, and any reference that a call with a temporary returns.
        if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
            target_compile_options(${target} PRIVATE -Wno-maybe-uninitialized -Wno-dangling-reference)
        endif()
    endif()
    # Every read of a packed chunk counts bits.
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        target_compile_options(${target} PRIVATE -mpopcnt)
    endif()
    target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS)
endfunction()

# A linker keeps the first copy that it meets of a template or an inline function. This names the engine's
# libraries before a program's own objects, whose copies are less optimised.
function(tuff_prefer_optimised_code program)
    get_target_property(rooms tuff_formats TUFF_REACH)
    list(TRANSFORM rooms REPLACE "engine/(.*)" "$<TARGET_FILE:tuff_\\1>")
    target_link_options(${program} PRIVATE ${rooms})
endfunction()

# Applies the project's warnings and code generation rules to one of its own targets.
#
#   tuff_compile_rules(TARGET [PRECOMPILED standard|widgets|test|window_test|none]
#                      [OPTIMISE fully|unless_sanitized|lightly|never])
#
# The first of each is the default. Code that spends its time in other libraries is optimised less, to compile
# sooner: `lightly` is -O1 in a release, and under the sanitizers only `fully` is optimised at all.
function(tuff_compile_rules target)
    cmake_parse_arguments(PARSE_ARGV 1 RULE "" "PRECOMPILED;OPTIMISE" "")
    set(level "")
    if(RULE_OPTIMISE STREQUAL "never" OR (TUFF_SANITIZED AND RULE_OPTIMISE MATCHES "lightly|unless_sanitized"))
        set(level -O0)
    elseif(RULE_OPTIMISE STREQUAL "lightly" AND CMAKE_BUILD_TYPE STREQUAL "Release")
        set(level -O1)
    endif()
    tuff_compile_flags(${target} "${level}")
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    get_target_property(type ${target} TYPE)
    if(WIN32 AND type STREQUAL "EXECUTABLE")
        target_link_libraries(${target} PRIVATE tuff_resources)
    endif()
    if(level AND type STREQUAL "EXECUTABLE")
        tuff_prefer_optimised_code(${target})
    endif()
    if(NOT RULE_PRECOMPILED)
        set(RULE_PRECOMPILED standard)
    endif()
    if(TUFF_BATCH_SIZE GREATER 1)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${TUFF_BATCH_SIZE})
        if(NOT RULE_PRECOMPILED STREQUAL "none")
            tuff_precompile(${target} ${RULE_PRECOMPILED} "${level}")
        endif()
    endif()
endfunction()
