# The manifest, the icon and the version, which tuff_compile_rules links into every program.
enable_language(RC)
find_program(TUFF_RSVG rsvg-convert REQUIRED)
find_program(TUFF_ICOTOOL icotool REQUIRED)

set(icon ${PROJECT_BINARY_DIR}/tuff.ico)
foreach(size 16 24 32 48 256)
    list(APPEND drawIcons COMMAND ${TUFF_RSVG} --width ${size} --output icon-${size}.png ${PROJECT_SOURCE_DIR}/resources/icon.svg)
endforeach()
add_custom_command(OUTPUT ${icon} DEPENDS resources/icon.svg ${drawIcons} COMMENT "Drawing the programs' icon"
    COMMAND ${TUFF_ICOTOOL} --create --output ${icon} icon-16.png icon-24.png icon-32.png icon-48.png --raw=icon-256.png)

configure_file(${CMAKE_CURRENT_LIST_DIR}/program.rc.in program.rc @ONLY)
set_source_files_properties(${PROJECT_BINARY_DIR}/program.rc PROPERTIES
                            OBJECT_DEPENDS "${icon};${CMAKE_CURRENT_LIST_DIR}/program.manifest")
add_library(tuff_resources OBJECT ${PROJECT_BINARY_DIR}/program.rc)
