find_package(GIF REQUIRED)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp libwebpmux)
# Dear ImGui has no build of its own, so each packager describes it differently.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
    add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()
find_program(TUFF_GLAD glad REQUIRED)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
    COMMAND ${TUFF_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions GL_KHR_debug --out-path ${glad} c
    COMMENT "Generating the OpenGL loader")
add_library(tuff_glad STATIC ${glad}/src/gl.c)
target_include_directories(tuff_glad SYSTEM PUBLIC ${glad}/include)

tuff_room(render USES asset PUBLIC tuff_glad OPTIMISE unless_sanitized)
tuff_embed(tuff_render
    shaders/asset.frag shaders/asset.vert shaders/backplate.frag shaders/contacts.frag
    shaders/blur.frag shaders/ground.frag shaders/ground.vert shaders/overlay.frag shaders/overlay.vert
    shaders/reference.frag shaders/reference.vert
    shaders/screen.vert shaders/shadow.glsl shaders/sky.frag shaders/voxel.frag shaders/voxel.vert)
tuff_room(recording USES render PRIVATE GIF::GIF PkgConfig::webp OPTIMISE unless_sanitized)
tuff_room(workspace USES operations OPTIMISE unless_sanitized)
tuff_room(viewport USES workspace render OPTIMISE unless_sanitized)
tuff_room(tools USES viewport OPTIMISE unless_sanitized)
tuff_room(editor USES tools formats OPTIMISE lightly)
tuff_room(library USES editor OPTIMISE lightly)
tuff_room(modes USES library recording OPTIMISE unless_sanitized)
tuff_room(commands USES modes OPTIMISE lightly)
tuff_room(panels USES library PRIVATE imgui::imgui tuff_installed_fonts utf8cpp OPTIMISE lightly)
# Qt's code is the slowest to compile, and a change to one file compiles its whole batch.
math(EXPR TUFF_BATCH_SIZE "(${TUFF_BATCH_SIZE} + 1) / 2")
tuff_room(shell USES panels commands recording script PUBLIC Qt6::Widgets Qt6::OpenGLWidgets
          PRECOMPILED widgets OPTIMISE lightly)
tuff_embed(tuff_shell theme.qss)

# The window scales this picture down to the screen's resolution.
find_program(TUFF_RSVG rsvg-convert REQUIRED)
set(icons ${PROJECT_BINARY_DIR}/share/tuff/icons.png)
add_custom_command(OUTPUT ${icons} DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons.svg COMMENT "Drawing the icons"
                   COMMAND ${TUFF_RSVG} --zoom 6 --output ${icons} ${PROJECT_SOURCE_DIR}/resources/icons.svg)
add_custom_target(tuff_icons DEPENDS ${icons})
add_dependencies(tuff_shell tuff_icons)
