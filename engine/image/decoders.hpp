#pragma once

#include "engine/image/picture.hpp"

// The formats that the engine decodes itself. All are safe on untrusted bytes.
namespace tuff {

Result<Picture> decodePngPicture(ByteView file);
/// `notes` have keys of at most 79 Latin-1 characters.
Result<Bytes> encodePngWithNotes(const Image& image, const PictureNotes& notes);

/// Decodes each frame with its visible layers blended.
Result<Picture> decodeAseprite(ByteView file, const Progress& progress);
/// The same with only those of Picture::layers, and only one frame if that is given, from 0.
Result<Picture> decodeAsepriteLayers(ByteView file, const std::vector<bool>& shown, std::optional<int> frame,
                                     const Progress& progress);

/// A TGA has no signature, so this asks whether the header makes sense.
bool looksLikeTga(ByteView start);
Result<Picture> decodeTga(ByteView file);

/// A BMP of 16 or 32 bits a pixel.
bool isMaskedBmp(ByteView file);
Result<Picture> decodeMaskedBmp(ByteView file);

/// Programs that do not use a format's alpha bits leave them all zero.
Picture withUnusedAlphaOpaque(Image image);

} // namespace tuff
