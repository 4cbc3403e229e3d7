find_package(Qt6 REQUIRED COMPONENTS Gui Test)
find_package(rapidcheck REQUIRED)

# Tests spend their time in the engine, so their own code is built for a short compile.
function(tuff_test_rules target)
    tuff_compile_rules(${target})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# Also the benchmark's baseline, so it is optimised as the engine is.
add_library(tuff_plain_cave STATIC support/plain_cave.cpp)
target_include_directories(tuff_plain_cave PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
tuff_compile_rules(tuff_plain_cave)

add_library(tuff_test_support STATIC support/files.cpp support/glb.cpp support/plain_grid.cpp support/property.cpp)
target_include_directories(tuff_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tuff_test_support PUBLIC tuff_formats tuff_operations tuff_plain_cave Qt6::Gui Qt6::Test
                                        PRIVATE rapidcheck)
tuff_test_rules(tuff_test_support)

# tuff_tests(FOLDER [ONLY name] [LINK libraries...] [LAUNCHER command...]) makes a test of each FOLDER/*_test.cpp.
function(tuff_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "" "ONLY" "LINK;LAUNCHER")
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/${TEST_ONLY}*_test.cpp)
    foreach(source IN LISTS sources)
        get_filename_component(name ${source} NAME_WE)
        add_executable(${name} ${source})
        set(generated ${CMAKE_CURRENT_BINARY_DIR}/moc)
        add_custom_command(OUTPUT ${generated}/${name}.moc DEPENDS ${source}
                           COMMAND Qt6::moc -i ${source} -o ${generated}/${name}.moc VERBATIM)
        target_sources(${name} PRIVATE ${generated}/${name}.moc)
        target_include_directories(${name} SYSTEM PRIVATE ${generated})
        target_link_libraries(${name} PRIVATE tuff_test_support ${TEST_LINK})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
        tuff_test_rules(${name})
        if(NOT TUFF_PLAIN_THREADS)
            add_dependencies(${name} tuff-cli)
        endif()
        add_test(NAME ${folder}/${name} COMMAND ${TEST_LAUNCHER} $<TARGET_FILE:${name}>)
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
            "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;QT_QPA_PLATFORM=xcb;QTEST_FUNCTION_TIMEOUT=880000")
    endforeach()
endfunction()

file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/moc)
# Tests find the programs and the sources beside their own executable, so that no path is compiled in.
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/tests/source SYMBOLIC)

foreach(folder core field volume document mesh sprite generate fracture voxelize formats operations threads cli)
    tuff_tests(${folder})
endforeach()
foreach(call open write fsync close link linkat rename)
    target_link_options(safe_save_test PRIVATE LINKER:--wrap=${call})
endforeach()
tuff_tests(script LINK tuff_script)
tuff_tests(api LINK Tuff::engine)
add_subdirectory(fuzz)
tuff_tests(fuzz LINK tuff_parsers)
find_package(ZLIB REQUIRED)
tuff_tests(image LINK ZLIB::ZLIB)

if(TUFF_EDITOR)
    if(TUFF_SANITIZED)
        set(only ONLY monkey)
    else()
        tuff_tests(viewport LINK tuff_viewport)
    endif()

    add_library(tuff_test_editor STATIC support/editor.cpp)
    target_link_libraries(tuff_test_editor PUBLIC tuff_test_support tuff_shell)
    add_dependencies(tuff_test_editor tuff)
    tuff_test_rules(tuff_test_editor)
    tuff_tests(shell ${only} LINK tuff_test_editor LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/shell/on_own_display.sh)
    if(NOT TUFF_SANITIZED)
        add_subdirectory(pictures)
    endif()
    get_property(windowTests DIRECTORY PROPERTY TESTS)
    list(FILTER windowTests INCLUDE REGEX "^shell/")
    # They run one at a time, so they start first.
    set_tests_properties(${windowTests} PROPERTIES RESOURCE_LOCK display COST 100)
    # D-Bus and the OpenGL driver leak at exit, and the driver is unloaded too early for a suppression to name it.
    set_property(TEST ${windowTests} APPEND PROPERTY ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

if(NOT TUFF_SANITIZED)
    add_subdirectory(bench)
    # The test builds it again, outside the tree. Here it is held to the warnings and the linter.
    add_executable(tower ${PROJECT_SOURCE_DIR}/examples/embedding/tower.cpp)
    target_link_libraries(tower PRIVATE Tuff::engine)
    set_target_properties(tower PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    tuff_test_rules(tower)
    add_test(NAME packaging/install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/install.sh ${PROJECT_BINARY_DIR}
             "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}"
             "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}")
endif()
