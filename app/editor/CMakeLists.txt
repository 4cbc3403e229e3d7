add_executable(tuff WIN32 main.cpp)
target_link_libraries(tuff PRIVATE tuff_shell)
tuff_compile_rules(tuff PRECOMPILED widgets OPTIMISE lightly)
# Qt's entry point for Windows is not needed: MinGW has one, and the manifest makes its arguments UTF-8.
set_target_properties(tuff PROPERTIES qt_no_entrypoint ON)
# A crash report can then name Tuff's own functions, also in a stripped program.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(tuff PRIVATE LINKER:--export-dynamic-symbol=_ZN4tuff*,--export-dynamic-symbol=_ZNK4tuff*)
endif()
