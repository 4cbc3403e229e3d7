#include "engine/operations/picture_input.hpp"

#include "engine/image/decoder_module.hpp"
#include "engine/trace/lights/panorama.hpp"

namespace tuff {

bool takesSpriteFiles(const Operation& operation) {
    return operation.input == OperationInput::Kind::LinkedPictures || operation.name == "import-sprite";
}

bool needsSourceFile(const Operation& operation) {
    return operation.input != OperationInput::Kind::None &&
           operation.input != OperationInput::Kind::LinkedPictures && operation.name != "project-picture";
}

Result<OperationInput> readPictureInput(const Path& path, Progress& progress) {
    if (path.empty()) {
        return OperationInput();
    }
    TUFF_TRY(pictures, loadSources({{PictureRole::Main, path}}, decodeWithModule, progress));
    return OperationInput{.pictures = pictures};
}

Result<OperationInput> readSkyInput(const Path& path, Progress& progress) {
    TUFF_TRY(picture, trace::loadSkyPicture(path, progress));
    return OperationInput{.sky = picture};
}

} // namespace tuff
