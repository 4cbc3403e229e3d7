add_executable(tuff main.cpp)
target_link_libraries(tuff PRIVATE tuff_shell)
tuff_compile_rules(tuff PRECOMPILED widgets OPTIMISE lightly)
