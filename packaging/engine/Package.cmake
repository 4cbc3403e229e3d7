# The engine as a CMake package: find_package(Tuff), and link Tuff::engine.

# A program written against these must compile with every later release, so add to them sparingly.
set(promised
    api/meshing api/model
    core/bytes core/colour core/coords core/error core/progress core/version
    document/palette formats/pvox/record
    mesh/cubic_mesher mesh/greedy_mesher mesh/mesh_buffer mesh/mesher mesh/quad mesh/smooth/smooth_mesher
    volume/chunk volume/volume volume/volume_writer volume/voxel)
# Those include these, which are no part of the promise.
set(needed blocks/block_table mesh/face_merger volume/chunk_mask volume/node)
# Other programs know engine/NAME as tuff/NAME. The tests of the C++ API compile against these copies alone.
foreach(header IN LISTS promised needed)
    set(original ${source}/engine/${header}.hpp)
    set(copy ${PROJECT_BINARY_DIR}/include/tuff/${header}.hpp)
    add_custom_command(OUTPUT ${copy} DEPENDS ${original} engine/CopyHeader.cmake VERBATIM COMMENT "Copying ${header}.hpp"
        COMMAND ${CMAKE_COMMAND} -DFROM=${original} -DTO=${copy} -P ${CMAKE_CURRENT_LIST_DIR}/CopyHeader.cmake)
    list(APPEND copies ${copy})
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES ${copy} DESTINATION include/tuff/${folder} COMPONENT engine)
endforeach()
add_custom_target(tuff_public_headers DEPENDS ${copies})
add_dependencies(tuff_api tuff_public_headers)
target_include_directories(tuff_api INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)

get_property(rooms DIRECTORY ${source}/engine PROPERTY BUILDSYSTEM_TARGETS)
list(FILTER rooms EXCLUDE REGEX "script|precompiled|fonts")
set_target_properties(tuff_api PROPERTIES EXPORT_NAME engine)
target_compile_features(tuff_api INTERFACE cxx_std_20)
install(TARGETS ${rooms} EXPORT TuffTargets ARCHIVE DESTINATION lib/tuff COMPONENT engine INCLUDES DESTINATION include)
install(EXPORT TuffTargets NAMESPACE Tuff:: DESTINATION lib/cmake/Tuff COMPONENT engine)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(TuffConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES engine/TuffConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/TuffConfigVersion.cmake
        DESTINATION lib/cmake/Tuff COMPONENT engine)
install(DIRECTORY ${source}/examples/embedding DESTINATION share/doc/tuff/examples COMPONENT engine)
