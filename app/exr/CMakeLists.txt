# OpenEXR, which the programs load only when they read or write an .exr file.
find_package(OpenEXR REQUIRED)
add_library(tuff_exr MODULE exr.cpp)
target_link_libraries(tuff_exr PRIVATE OpenEXR::OpenEXR)
set_target_properties(tuff_exr PROPERTIES PREFIX "" OUTPUT_NAME exr
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tuff/modules)
tuff_compile_rules(tuff_exr PRECOMPILED none OPTIMISE lightly)
add_dependencies(tuff_formats tuff_exr)
