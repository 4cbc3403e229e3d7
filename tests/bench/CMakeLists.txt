find_package(benchmark REQUIRED)
pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET libzstd)

add_executable(tuff-bench cave_bench.cpp journal_bench.cpp meshing_bench.cpp region_bench.cpp script_bench.cpp
               sprite_bench.cpp storage_bench.cpp trace_bench.cpp world_bench.cpp)
target_link_libraries(tuff-bench PRIVATE tuff_script tuff_plain PkgConfig::lua PkgConfig::libzstd ZLIB::ZLIB
                                         benchmark::benchmark_main)
tuff_compile_rules(tuff-bench)

if(TUFF_EDITOR)
    target_sources(tuff-bench PRIVATE dab_bench.cpp)
    target_link_libraries(tuff-bench PRIVATE tuff_commands)
    add_executable(tuff-window-bench window_bench.cpp)
    target_link_libraries(tuff-window-bench PRIVATE tuff_test_window benchmark::benchmark)
    tuff_test_rules(tuff-window-bench PRECOMPILED window_test OPTIMISE lightly)
endif()

# OpenVDB is large and slow to compile, so only `./dev bench` installs it and builds this.
find_library(TUFF_OPENVDB openvdb)
if(TUFF_OPENVDB)
    find_package(TBB REQUIRED)
    add_executable(tuff-openvdb-bench EXCLUDE_FROM_ALL openvdb_bench.cpp)
    set_target_properties(tuff-openvdb-bench PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(tuff-openvdb-bench PRIVATE tuff_formats tuff_operations tuff_plain ${TUFF_OPENVDB} TBB::tbb
                                                     benchmark::benchmark_main)
    tuff_compile_rules(tuff-openvdb-bench PRECOMPILED none)
endif()

# The same goes for Embree.
find_library(TUFF_EMBREE embree3)
if(TUFF_EMBREE)
    add_executable(tuff-embree-bench EXCLUDE_FROM_ALL embree_bench.cpp)
    set_target_properties(tuff-embree-bench PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(tuff-embree-bench PRIVATE tuff_formats tuff_operations tuff_plain ${TUFF_EMBREE}
                                                    benchmark::benchmark_main)
    tuff_compile_rules(tuff-embree-bench)
endif()
