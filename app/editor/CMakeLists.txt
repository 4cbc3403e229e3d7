add_executable(tuff main.cpp)
target_link_libraries(tuff PRIVATE tuff_shell)
tuff_compile_rules(tuff)
install(TARGETS tuff)

# The editor looks for these in ../share/tuff, both when it is installed and in the build folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tuff)
foreach(folder examples palettes)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/${folder} ${PROJECT_BINARY_DIR}/share/tuff/${folder} SYMBOLIC)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/${folder} DESTINATION share/tuff)
endforeach()
