# Draco and meshoptimizer, which the programs load only when they meet a compressed glTF file.
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
find_package(meshoptimizer REQUIRED)
tuff_module(mesh_codecs SOURCES mesh_codecs.cpp LINK PkgConfig::draco meshoptimizer::meshoptimizer)
add_dependencies(tuff_formats tuff_mesh_codecs)
