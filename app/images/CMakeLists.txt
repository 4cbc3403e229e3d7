# Qt's image readers, which both programs load only when they meet a picture that the engine cannot decode.
add_library(tuff_images MODULE qt_images.cpp)
# It takes only headers from the engine, whose objects are not built to go into a module.
target_include_directories(tuff_images PRIVATE $<TARGET_PROPERTY:tuff_image,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(tuff_images PRIVATE Qt6::Gui)
set_target_properties(tuff_images PROPERTIES PREFIX "" OUTPUT_NAME images
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/tuff/modules)
tuff_compile_rules(tuff_images PRECOMPILED none)
add_dependencies(tuff-cli tuff_images)
if(TUFF_EDITOR)
    add_dependencies(tuff tuff_images)
endif()

