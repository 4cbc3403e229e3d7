find_package(Qt6 REQUIRED COMPONENTS Gui Test)
find_package(rapidcheck REQUIRED)
find_package(ZLIB REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(draco REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_library(TUFF_TINYGLTF tinygltf REQUIRED)

# These name a target's own folders, so no two folders could share a precompiled header. No test uses them.
get_target_property(definitions Qt6::Test INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX QT_TESTCASE_)
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

# Tests spend their time in the engine, so their own code is built for a short compile.
function(tuff_test_rules target)
    tuff_compile_rules(${target} PRECOMPILED test OPTIMISE never ${ARGN})
    # GCC takes each file of a batch for a header, where a class may not hold a private type.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# These plain versions of the engine's work run for long, and the cave is also the benchmark's baseline.
add_library(tuff_plain STATIC support/plain_cave.cpp support/plain_grid.cpp)
target_link_libraries(tuff_plain PUBLIC tuff_volume)
tuff_compile_rules(tuff_plain)
# The benchmarks link the cave without the grid, which needs RapidCheck.
set_source_files_properties(support/plain_cave.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(tuff_test_support STATIC support/files.cpp support/glb.cpp support/property.cpp support/test_case.cpp)
target_link_libraries(tuff_test_support PUBLIC tuff_formats tuff_operations tuff_plain Qt6::Gui Qt6::Test
                                        PRIVATE rapidcheck)
tuff_test_rules(tuff_test_support)

add_library(tuff_test_main OBJECT support/main.cpp)
target_link_libraries(tuff_test_main PUBLIC tuff_test_support)
tuff_test_rules(tuff_test_main)

# All that must be generated before each source file can be compiled alone.
add_custom_target(tuff_generated)
add_dependencies(tuff_generated tuff_public_headers)

if(WIN32)
    set(system windows)
else()
    set(system posix)
endif()

# Makes the program FOLDER_tests, and a CTest entry for each FOLDER/*_test.cpp in it. Those for one kind of system
# are in FOLDER/posix and FOLDER/windows.
#
#   tuff_tests(FOLDER [WINDOWS] [OPTIMISE level] [LINK libraries...])
function(tuff_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "WINDOWS" "" "LINK")
    set(program ${folder}_tests)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp ${folder}/${system}/*_test.cpp)
    add_executable(${program} ${sources})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    set(environment QTEST_FUNCTION_TIMEOUT=880000 MESA_GL_VERSION_OVERRIDE=3.3 MESA_GLSL_VERSION_OVERRIDE=330)
    set(threadOptions "halt_on_error=1:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/thread-suppressions.txt'")
    if(TEST_WINDOWS)
        target_link_libraries(${program} PRIVATE tuff_test_window_main ${TEST_LINK})
        tuff_test_rules(${program} PRECOMPILED window_test)
        if(NOT WIN32)
            set(launcher ${CMAKE_CURRENT_SOURCE_DIR}/shell/on_own_display.sh)
            list(APPEND environment QT_QPA_PLATFORM=xcb)
        endif()
        # D-Bus and the OpenGL driver leak at exit, and the driver is unloaded too early for a suppression to name it.
        list(APPEND environment LSAN_OPTIONS=detect_leaks=0)
        # Qt and the driver share memory among their own threads, under locks that ThreadSanitizer cannot see.
        string(APPEND threadOptions ":ignore_noninstrumented_modules=1")
    else()
        target_link_libraries(${program} PRIVATE tuff_test_main ${TEST_LINK})
        tuff_test_rules(${program} ${TEST_UNPARSED_ARGUMENTS})
        list(APPEND environment
             "LSAN_OPTIONS=print_suppressions=0:suppressions='${CMAKE_CURRENT_SOURCE_DIR}/leak-suppressions.txt'")
    endif()
    # The status of a sanitizer's report must differ from tuff-cli's for a failure, which some tests expect.
    list(APPEND environment ASAN_OPTIONS=exitcode=66 UBSAN_OPTIONS=exitcode=66 TSAN_OPTIONS=${threadOptions})
    if(TUFF_PLAIN_THREADS)
        # This turns off Qt Test's watchdog thread, whose end ThreadSanitizer takes for a race.
        set(arguments -callgrindchild)
    else()
        add_dependencies(${program} tuff-cli)
    endif()

    set(generated ${CMAKE_CURRENT_BINARY_DIR}/moc)
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        add_custom_command(OUTPUT ${generated}/${name}.moc DEPENDS ${source}
                           COMMAND Qt6::moc -i ${source} -o ${generated}/${name}.moc VERBATIM)
        list(APPEND mocs ${generated}/${name}.moc)
        add_test(NAME ${folder}/${name} COMMAND ${launcher} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${program}> ${name} ${arguments})
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "${environment}")
    endforeach()
    target_include_directories(${program} SYSTEM PRIVATE ${generated})
    add_custom_target(${program}_moc DEPENDS ${mocs})
    add_dependencies(${program} ${program}_moc)
    add_dependencies(tuff_generated ${program}_moc)
endfunction()

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/moc)
# Tests find the programs and the sources beside their own executable, so that no path is compiled in.
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/tests/source SYMBOLIC)

foreach(folder core platform field volume document animation sprite fracture voxelize storage threads cli minecraft)
    tuff_tests(${folder})
endforeach()
# These work out their right answers by brute force.
foreach(folder mesh generate operations trace)
    tuff_tests(${folder} OPTIMISE fully)
endforeach()
if(NOT WIN32)
    # It replaces operator new, so it shares no program. A DLL would go on with its own.
    tuff_tests(memory)
    foreach(call open write fsync close link linkat rename)
        target_link_options(platform_tests PRIVATE LINKER:--wrap=${call})
    endforeach()
endif()
tuff_tests(formats LINK PkgConfig::stb draco::draco meshoptimizer::meshoptimizer)
# Draco exports an older tinygltf of its own. As an option, the real one comes before all libraries.
target_link_options(formats_tests PRIVATE ${TUFF_TINYGLTF})
tuff_tests(script LINK tuff_script)
tuff_tests(api LINK Tuff::engine)
add_subdirectory(fuzz)
tuff_tests(fuzz LINK tuff_parsers)
tuff_tests(image LINK ZLIB::ZLIB)

if(TUFF_EDITOR)
    add_dependencies(tuff_generated tuff_glad)
    tuff_tests(editor LINK tuff_commands)

    add_library(tuff_test_window STATIC support/window_rig.cpp)
    target_link_libraries(tuff_test_window PUBLIC tuff_test_support tuff_shell)
    add_dependencies(tuff_test_window tuff)
    tuff_test_rules(tuff_test_window PRECOMPILED window_test)
    add_library(tuff_test_window_main OBJECT support/window_main.cpp)
    target_link_libraries(tuff_test_window_main PUBLIC tuff_test_window)
    tuff_test_rules(tuff_test_window_main PRECOMPILED window_test)

    tuff_tests(shell WINDOWS)
    if(NOT TUFF_SANITIZED AND NOT WIN32)
        add_subdirectory(pictures)
    endif()
    get_property(windowTests DIRECTORY PROPERTY TESTS)
    list(FILTER windowTests INCLUDE REGEX "^shell/")
    # They run one at a time, so they start first.
    set_tests_properties(${windowTests} PROPERTIES RESOURCE_LOCK display COST 100)

    # ./dev threads runs these. Between them they start every kind of worker.
    set_tests_properties(threads/snapshots_test editor/workers_test editor/break_panel_test
                         PROPERTIES LABELS threads)
    set_tests_properties(shell/other_formats_test shell/recovery_test shell/scripting_test shell/sprites_test
                         trace/live_tracer_test
                         PROPERTIES LABELS threads)
endif()

if(WIN32)
    add_test(NAME windows/same_bytes COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/windows/same_bytes.py
             ${PROJECT_SOURCE_DIR}/build/bin/tuff-cli $<TARGET_FILE:tuff-cli>)
    add_test(NAME windows/installer COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/windows/installer.sh ${PROJECT_BINARY_DIR})
elseif(NOT TUFF_SANITIZED)
    add_subdirectory(bench)
    # The test builds it again, outside the tree. Here it is held to the warnings and the linter.
    add_executable(tower ${PROJECT_SOURCE_DIR}/examples/embedding/tower.cpp)
    target_link_libraries(tower PRIVATE Tuff::engine)
    set_target_properties(tower PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    tuff_compile_rules(tower OPTIMISE lightly)
    add_test(NAME packaging/install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/install.sh ${PROJECT_BINARY_DIR}
             "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}"
             "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}")
endif()
