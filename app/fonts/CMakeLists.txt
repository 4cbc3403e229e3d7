# The installed fonts, which the programs load only when text asks for one. Raqm brings HarfBuzz and FriBiDi.
pkg_check_modules(typesetting REQUIRED IMPORTED_TARGET raqm freetype2)
tuff_module(fonts SOURCES font_face.cpp font_module.cpp LINK PkgConfig::typesetting tuff_installed_fonts)
add_dependencies(tuff_edit tuff_fonts)
