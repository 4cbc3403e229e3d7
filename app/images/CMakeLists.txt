# Qt's image readers, which both programs load only when they meet a picture that the engine cannot decode.
tuff_module(images SOURCES qt_images.cpp LINK Qt6::Gui)
add_dependencies(tuff-cli tuff_images)
if(TUFF_EDITOR)
    add_dependencies(tuff tuff_images)
endif()

