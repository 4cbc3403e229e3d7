find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(tuff_cli OBJECT asset_build.cpp build_record.cpp check.cpp convert.cpp folders.cpp
            fracture.cpp game_data_info.cpp generating.cpp grammar.cpp help.cpp info.cpp input.cpp
            listing.cpp main.cpp output.cpp recover.cpp scripts.cpp sprites.cpp terminal.cpp worlds.cpp)
target_link_libraries(tuff_cli PUBLIC tuff_script PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
tuff_compile_rules(tuff_cli OPTIMISE lightly)

add_executable(tuff-cli render_elsewhere.cpp)
target_link_libraries(tuff-cli PRIVATE tuff_cli)
tuff_compile_rules(tuff-cli OPTIMISE lightly)

# The same command line with OpenGL linked in, which tuff-cli starts for `render`.
if(TUFF_EDITOR)
    if(WIN32)
        find_package(OpenGL REQUIRED)
        set(context wgl OpenGL::GL)
    elseif(APPLE)
        find_package(OpenGL REQUIRED)
        set(context cgl OpenGL::GL)
    else()
        find_package(OpenGL REQUIRED COMPONENTS EGL)
        set(context egl OpenGL::EGL)
    endif()
    list(POP_FRONT context interface)
    add_executable(tuff-render render.cpp windowless/${interface}.cpp)
    target_link_libraries(tuff-render PRIVATE tuff_cli tuff_recording tuff_viewport ${context})
    tuff_compile_rules(tuff-render OPTIMISE lightly)
    add_dependencies(tuff-cli tuff-render)
    set_target_properties(tuff-render PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${TUFF_HELPER_FOLDER})
endif()
