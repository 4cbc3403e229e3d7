# OpenEXR, which the programs load only when they read or write an .exr file.
find_package(OpenEXR REQUIRED)
tuff_module(exr SOURCES exr.cpp LINK OpenEXR::OpenEXR)
add_dependencies(tuff_formats tuff_exr)
