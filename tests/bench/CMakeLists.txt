find_package(benchmark REQUIRED)

add_executable(tuff-bench cave_bench.cpp journal_bench.cpp meshing_bench.cpp script_bench.cpp sprite_bench.cpp
               world_bench.cpp)
target_link_libraries(tuff-bench PRIVATE tuff_script tuff_plain_cave PkgConfig::lua benchmark::benchmark_main)
tuff_compile_rules(tuff-bench)
