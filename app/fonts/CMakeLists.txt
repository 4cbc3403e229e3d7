# The installed fonts, which the programs load only when text asks for one. Raqm brings HarfBuzz and FriBiDi.
pkg_check_modules(typesetting REQUIRED IMPORTED_TARGET fontconfig freetype2 raqm)
add_library(tuff_fonts MODULE font_face.cpp font_module.cpp)
target_link_libraries(tuff_fonts PRIVATE PkgConfig::typesetting)
set_target_properties(tuff_fonts PROPERTIES PREFIX "" OUTPUT_NAME fonts
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tuff/modules)
tuff_compile_rules(tuff_fonts PRECOMPILED none OPTIMISE lightly)
add_dependencies(tuff_edit tuff_fonts)
