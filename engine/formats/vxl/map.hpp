#pragma once

#include "engine/formats/format.hpp"
#include "engine/formats/vxl/raw_map.hpp"

namespace tuff::vxl {

/// The colour of a cell that has none above it, and of an added floor.
inline constexpr Rgb grey{0x80, 0x80, 0x80};

/// On a document that was opened as a map: "format", "size" and, as its bytes, Voxlap's camera.
inline constexpr std::string_view mapAttachment = "vxl-map";
/// On the layer that was read from a map: "format" and, as its bytes, the whole file.
inline constexpr std::string_view sourceAttachment = "vxl-source";

bool wasOpenedAs(const Document& document, const Dialect& dialect);

/// Which colours of cells with no air beside them are stored. Needed ones are those that readers would guess
/// wrongly. Auto is None for a generated model, and Needed for any other.
enum class BuriedColours { Auto, None, Needed, All };

struct WriteOptions {
    std::optional<int> mapSize;
    bool crop = false;
    BuriedColours buriedColours = BuriedColours::Auto;
};

/// Fails only when cancelled.
Result<Volume> decodeMap(const RawMap& map, MaterialId material, Progress& progress);

/// Safe on untrusted bytes.
Result<Document> readMap(const ReadContext& context, const Dialect& dialect);
Status writeMap(const WriteContext& context, const Dialect& dialect, const WriteOptions& options);

} // namespace tuff::vxl
