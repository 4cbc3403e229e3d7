#pragma once

#include "tuff/formats/format.hpp"

// Voxlap and Ace of Spades maps. A file's cell (x, y, z) is Tuff's (x, height - 1 - z, y).
namespace tuff::vxl {

inline constexpr std::uint32_t voxlapSignature = 0x09072000;
inline constexpr std::size_t cameraBytes = 12 * sizeof(double);
inline constexpr int largestMap = 8192;
/// The colour of a cell that has none above it, and of an added floor.
inline constexpr Rgb grey{0x80, 0x80, 0x80};

struct Dialect {
    std::string_view format;
    int height;
    /// The side of every map, which then has no header; 0 if a header gives the size.
    int fixedSide;
};

inline constexpr Dialect voxlap{"voxlap-vxl", 256, 0};
inline constexpr Dialect aceOfSpades{"aos-vxl", 64, 512};

/// On a document that was opened as a map: "format", "size" and, as its bytes, Voxlap's camera.
inline constexpr std::string_view mapAttachment = "vxl-map";

struct WriteOptions {
    std::optional<int> mapSize;
    bool crop = false;
};

/// Safe on untrusted bytes.
Result<Document> readMap(const ReadContext& context, const Dialect& dialect);
Status writeMap(const WriteContext& context, const Dialect& dialect, const WriteOptions& options);

} // namespace tuff::vxl
