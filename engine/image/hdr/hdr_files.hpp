#pragma once

#include "engine/core/progress.hpp"
#include "engine/image/hdr/hdr_image.hpp"

#include <string>

namespace tuff {

/// Decodes a Radiance or an OpenEXR file, going by its content. Safe on untrusted bytes, and fails on a file
/// that is cut short.
Result<RgbeImage> decodeHdrPicture(ByteView file, const Progress& progress);

Result<RgbeImage> decodeRadiance(ByteView file, const Progress& progress);

Result<Bytes> encodeExr(const HalfImage& image, const Progress& progress);

/// What the module exr.so exports as `tuffDecodeExr` and `tuffEncodeExr`. Each leaves `problem` empty unless
/// it fails, and stops early once it is cancelled.
using DecodeExr = void(ByteView file, const Progress& progress, RgbeImage& image, std::string& problem);
using EncodeExr = void(const HalfImage& image, const Progress& progress, Bytes& file, std::string& problem);

} // namespace tuff
