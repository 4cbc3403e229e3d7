#include "engine/image/decoder_module.hpp"

#include "engine/platform/process.hpp"

namespace tuff {

Result<std::vector<ImageFrame>> decodeWithModule(ByteView file, const char* type) {
    static const Path path = modulePath("images");
    static auto* const decode = reinterpret_cast<DecodeImage*>(loadSymbol(path, "tuffDecodeImage"));
    if (!decode) {
        return fail("a {} file needs {}, which cannot be loaded; it is built with the editor", type,
                    utf8Of(path));
    }
    std::vector<ImageFrame> frames;
    if (const char* problem = decode(file, type, utf8Of(bundledQtPlugins()).c_str(), frames)) {
        return fail("the {} file cannot be read: {}", type, problem);
    }
    return frames;
}

} // namespace tuff
