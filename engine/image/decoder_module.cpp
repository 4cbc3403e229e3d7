#include "tuff/image/decoder_module.hpp"

#include "tuff/core/files.hpp"

#include <dlfcn.h>

namespace tuff {

Result<std::vector<ImageFrame>> decodeWithModule(ByteView file, const char* type) {
    static const Path path = programFolder().parent_path() / "lib" / "tuff" / "images.so";
    static void* const library = dlopen(path.c_str(), RTLD_LAZY);
    auto* decode = reinterpret_cast<DecodeImage*>(library ? dlsym(library, "tuffDecodeImage") : nullptr);
    if (!decode) {
        return fail("a {} file needs {}, which cannot be loaded; it is built with the editor", type,
                    path.string());
    }
    std::vector<ImageFrame> frames;
    if (const char* problem = decode(file, type, frames)) {
        return fail("the {} file cannot be read: {}", type, problem);
    }
    return frames;
}

} // namespace tuff
