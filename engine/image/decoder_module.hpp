#pragma once

#include "engine/image/picture.hpp"

namespace tuff {

/// What the images module exports as `tuffDecodeImage`. It stops once the frames would have more
/// than `mostPixels`. Returns null, or the cause of a failure as a string literal.
using DecodeImage = const char*(ByteView file, const char* type, const char* qtPlugins,
                                std::vector<ImageFrame>& frames);

/// Decodes with Qt's readers, from a module that is loaded at the first call. So a program that meets no
/// such picture never pays for loading Qt.
Result<std::vector<ImageFrame>> decodeWithModule(ByteView file, const char* type);

} // namespace tuff
