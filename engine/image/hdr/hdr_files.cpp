#include "engine/image/hdr/hdr_files.hpp"

#include "engine/platform/process.hpp"

namespace tuff {
namespace {

template <class Function>
Result<Function*> exrFunction(const char* name) {
    const Path module = modulePath("exr");
    if (void* found = loadSymbol(module, name)) {
        return reinterpret_cast<Function*>(found);
    }
    return fail("an EXR file needs {}, which cannot be loaded", utf8Of(module));
}

} // namespace

Result<RgbeImage> decodeHdrPicture(ByteView file, const Progress& progress) {
    if (textOf(file).starts_with("#?")) {
        return decodeRadiance(file, progress);
    }
    if (!textOf(file).starts_with("v/1\x01")) {
        return fail("this is neither a Radiance .hdr nor an OpenEXR .exr file");
    }
    TUFF_TRY(decode, exrFunction<DecodeExr>("tuffDecodeExr"));
    RgbeImage image;
    std::string problem;
    decode(file, progress, image, problem);
    TUFF_CHECK(progress.status());
    if (!problem.empty()) {
        return fail("the EXR file cannot be read: {}", cleanText(problem));
    }
    return image;
}

Result<Bytes> encodeExr(const HalfImage& image, const Progress& progress) {
    TUFF_TRY(encode, exrFunction<EncodeExr>("tuffEncodeExr"));
    Bytes file;
    std::string problem;
    encode(image, progress, file, problem);
    TUFF_CHECK(progress.status());
    if (!problem.empty()) {
        return fail("the EXR file cannot be made: {}", cleanText(problem));
    }
    return file;
}

} // namespace tuff
