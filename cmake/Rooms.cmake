# Declares the folder NAME as the library tuff_NAME. Its headers are included by their path in the checkout.
#
#   tuff_room(NAME [USES rooms...] [PUBLIC libraries...] [PRIVATE libraries...] [rules...])
#
# The rules are those of tuff_compile_rules.
#
# A room may use only rooms declared before it. rooms.txt in the build folder lists those that each one reaches,
# and .ci/includes.py refuses an include from any other.
function(tuff_room name)
    cmake_parse_arguments(PARSE_ARGV 1 ROOM "" "PRECOMPILED;OPTIMISE" "USES;PUBLIC;PRIVATE")
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${name})
    file(RELATIVE_PATH reach ${PROJECT_SOURCE_DIR} ${folder})

    list(TRANSFORM ROOM_USES PREPEND tuff_)
    foreach(used IN LISTS ROOM_USES)
        if(NOT TARGET ${used})
            message(FATAL_ERROR "tuff_${name} may not use ${used}, which is not declared above it")
        endif()
        get_target_property(further ${used} TUFF_REACH)
        list(APPEND reach ${further})
    endforeach()
    list(REMOVE_DUPLICATES reach)
    list(JOIN reach " " line)
    file(APPEND ${PROJECT_BINARY_DIR}/rooms.txt "${line}\n")

    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_library(tuff_${name} STATIC ${sources})
    set_target_properties(tuff_${name} PROPERTIES TUFF_REACH "${reach}")
    target_include_directories(tuff_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_link_libraries(tuff_${name} PUBLIC ${ROOM_USES} ${ROOM_PUBLIC} PRIVATE ${ROOM_PRIVATE})
    tuff_compile_rules(tuff_${name} PRECOMPILED ${ROOM_PRECOMPILED} OPTIMISE ${ROOM_OPTIMISE})
endfunction()
file(WRITE ${PROJECT_BINARY_DIR}/rooms.txt "")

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
