# Draco and meshoptimizer, which the programs load only when they meet a compressed glTF file.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
tuff_module(mesh_codecs SOURCES mesh_codecs.cpp LINK draco::draco meshoptimizer::meshoptimizer)
add_dependencies(tuff_formats tuff_mesh_codecs)
