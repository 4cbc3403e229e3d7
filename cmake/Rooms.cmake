# Declares the folder NAME as the library tuff_NAME, whose headers are included as "tuff/NAME/...".
#
#   tuff_room(NAME [USES rooms...] [PUBLIC libraries...] [PRIVATE libraries...])
#
# Each room has an include root of its own, and may use only rooms declared before it. So including
# a header from any other room fails to compile.
function(tuff_room name)
    cmake_parse_arguments(PARSE_ARGV 1 ROOM "" "" "USES;PUBLIC;PRIVATE")
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    set(root ${PROJECT_BINARY_DIR}/rooms/${name})
    file(MAKE_DIRECTORY ${root}/tuff)
    file(CREATE_LINK ${folder} ${root}/tuff/${name} SYMBOLIC)

    list(TRANSFORM ROOM_USES PREPEND tuff_)
    foreach(used IN LISTS ROOM_USES)
        if(NOT TARGET ${used})
            message(FATAL_ERROR "tuff_${name} may not use ${used}, which is not declared above it")
        endif()
    endforeach()

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(tuff_${name} STATIC ${sources})
    target_include_directories(tuff_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
    target_link_libraries(tuff_${name} PUBLIC ${ROOM_USES} ${ROOM_PUBLIC} PRIVATE ${ROOM_PRIVATE})
    tuff_compile_rules(tuff_${name})
endfunction()

# Makes resources/PATH available to TARGET as a string literal: #include "PATH.inc".
function(tuff_embed target)
    foreach(path IN LISTS ARGN)
        set(source ${PROJECT_SOURCE_DIR}/resources/${path})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
        file(READ ${source} text)
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${path}.inc
             CONTENT "R\"resource(@text@)resource\"\n" @ONLY)
    endforeach()
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
