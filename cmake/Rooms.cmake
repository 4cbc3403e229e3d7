# Declares the folder NAME as the library tuff_NAME. Its headers are included by their path in the checkout.
#
#   tuff_room(NAME [USES rooms...] [PUBLIC libraries...] [PRIVATE libraries...] [WITHOUT folders...] [rules...])
#
# WITHOUT leaves some of its folders out. The rules are those of tuff_compile_rules.
#
# A room may use only rooms declared before it. rooms.txt in the build folder lists those that each one reaches,
# and .ci/includes.py refuses an include from any other.
function(tuff_room name)
    cmake_parse_arguments(PARSE_ARGV 1 ROOM "" "PRECOMPILED;OPTIMISE" "USES;PUBLIC;PRIVATE;WITHOUT")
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
    foreach(inner IN LISTS ROOM_WITHOUT)
        list(FILTER sources EXCLUDE REGEX "/${name}/${inner}/[^/]*$")
    endforeach()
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

# Declares a part of Tuff that its programs load only when they need it, as lib/tuff/modules/NAME.
# It takes only headers from the engine, whose objects are not built to go into a module.
#
#   tuff_module(NAME SOURCES files... LINK libraries...)
function(tuff_module name)
    cmake_parse_arguments(PARSE_ARGV 1 MODULE "" "" "SOURCES;LINK")
    add_library(tuff_${name} MODULE ${MODULE_SOURCES})
    target_link_libraries(tuff_${name} PRIVATE ${MODULE_LINK})
    target_include_directories(tuff_${name} SYSTEM PRIVATE $<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>)
    set_target_properties(tuff_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tuff/modules)
    tuff_compile_rules(tuff_${name} PRECOMPILED none OPTIMISE lightly)
endfunction()
