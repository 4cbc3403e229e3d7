find_package(benchmark REQUIRED)

add_executable(tuff-bench cave_bench.cpp journal_bench.cpp meshing_bench.cpp sprite_bench.cpp)
target_link_libraries(tuff-bench PRIVATE tuff_formats tuff_operations tuff_plain_cave benchmark::benchmark_main)
tuff_compile_rules(tuff-bench)
