# Draco and meshoptimizer, which the programs load only when they meet a compressed glTF file.
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
find_package(meshoptimizer REQUIRED)
add_library(tuff_mesh_codecs MODULE mesh_codecs.cpp)
target_link_libraries(tuff_mesh_codecs PRIVATE PkgConfig::draco meshoptimizer::meshoptimizer)
set_target_properties(tuff_mesh_codecs PROPERTIES PREFIX "" OUTPUT_NAME mesh_codecs
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tuff/modules)
tuff_compile_rules(tuff_mesh_codecs PRECOMPILED none OPTIMISE lightly)
add_dependencies(tuff_formats tuff_mesh_codecs)
