#pragma once

#include "engine/core/bytes.hpp"
#include "engine/core/coords.hpp"
#include "engine/core/error.hpp"
#include "engine/core/length.hpp"
#include "engine/document/palette.hpp"

namespace tuff::pvox {

/// The Polyphase colours for all ids.
Palette polyphasePalette();

/// What NAME.pvox.json says about the records in NAME.pvox.
struct Index {
    /// Each record's position, in chunks from `origin`.
    std::vector<Int3> chunks;
    Int3 origin{0};
    Length voxelSize = defaultVoxelSize;
    Palette palette = polyphasePalette();
    /// The checksum of the data file. Empty if it is unknown.
    std::string checksum;
    /// A JSON object of the members that Tuff does not know, or nothing.
    std::string others;
};

std::string checksumOf(ByteView data);

std::string writeIndex(const Index& index);
/// Safe on untrusted text. Only `chunks` is required.
Result<Index> readIndex(std::string_view text);

} // namespace tuff::pvox
