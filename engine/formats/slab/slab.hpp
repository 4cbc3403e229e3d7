#pragma once

#include "engine/formats/format.hpp"

// The formats of Ken Silverman's Slab6. A file's cell (x, y, z) is Tuff's (x, height - 1 - z, y), and its
// columns run y fastest.
namespace tuff::slab {

inline constexpr std::string_view kv6Magic = "Kvxl";
inline constexpr int longestSide = 65'535;
inline constexpr int mostColumns = 1 << 24;

/// A cell's face bits mark the air beside it, in the order -x, +x, -y, +y, above, below.
inline constexpr std::uint8_t airBelow = 32;

struct Kv6Header {
    std::array<char, 4> magic{};
    Int3 size{0};
    glm::vec3 pivot{0};
    std::uint32_t recordCount = 0;
};

struct Kv6Record {
    std::uint8_t blue = 0;
    std::uint8_t green = 0;
    std::uint8_t red = 0;
    std::uint8_t shade = 0x80;
    std::uint16_t z = 0;
    std::uint8_t faces = 0;
    std::uint8_t normal = 0;
};

/// `size` is in the file's frame.
Status checkSize(Int3 size);

Status writeKv6(const WriteContext& context, const NoParameters&);

} // namespace tuff::slab
