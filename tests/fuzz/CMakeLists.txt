add_library(tuff_parsers STATIC parsers.cpp)
target_link_libraries(tuff_parsers PUBLIC tuff_formats)
tuff_compile_rules(tuff_parsers)

# Without libFuzzer it is still compiled, and so linted.
add_library(tuff_fuzzer OBJECT fuzzer.cpp)
target_link_libraries(tuff_fuzzer PUBLIC tuff_parsers)
tuff_compile_rules(tuff_fuzzer)
if(TUFF_FUZZER)
    add_executable(tuff-fuzz)
    target_link_libraries(tuff-fuzz PRIVATE tuff_fuzzer)
    target_link_options(tuff-fuzz PRIVATE -fsanitize=fuzzer)
endif()
