# Compiles TARGET with the precompiled header cmake/precompiled/SET.hpp, at the optimisation flag LEVEL.
# The header is compiled once for each level, as it fits only code that is built with the same flags.
function(tuff_precompile target set level)
    set(standard_libraries fmt::fmt glm::glm tl::expected)
    set(widgets_libraries tuff_glad Qt6::Widgets Qt6::OpenGLWidgets)
    set(test_libraries Qt6::Gui Qt6::Test)
    set(window_test_libraries ${widgets_libraries} ${test_libraries})

    set(holder tuff_precompiled_${set}${level})
    if(NOT TARGET ${holder})
        file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
        add_library(${holder} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
        target_include_directories(${holder} PRIVATE ${PROJECT_SOURCE_DIR})
        target_link_libraries(${holder} PRIVATE ${standard_libraries} ${${set}_libraries})
        tuff_compile_flags(${holder} "${level}")
        target_precompile_headers(${holder} PRIVATE "\"cmake/precompiled/${set}.hpp\"")
    endif()
    target_precompile_headers(${target} REUSE_FROM ${holder})
endfunction()
