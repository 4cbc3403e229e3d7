#pragma once

#include "engine/image/blend.hpp"

#include <map>

// An Aseprite file's chunks, checked but not yet drawn. It points into the file's bytes.
namespace tuff::aseprite {

struct Layer {
    /// False also for a reference layer, and inside a hidden group.
    bool shown = true;
    bool background = false;
    /// A group whose layers are blended with each other first, and then as one with what lies below.
    bool isolated = false;
    BlendMode blend = BlendMode::Normal;
    int opacity = 255;
    std::uint32_t tileset = 0;
    /// The isolated group around it, or -1.
    int owner = -1;
    /// The group around it, or -1.
    int parent = -1;
    std::string name;
};

/// Rows of pixels or of tiles.
struct Grid {
    int width = 0;
    std::int64_t height = 0;
    ByteView bytes;
    bool compressed = true;
};

struct TileMasks {
    std::uint32_t number;
    std::uint32_t flipX;
    std::uint32_t flipY;
    std::uint32_t flipDiagonal;
};

struct Cel {
    int x = 0;
    int y = 0;
    int opacity = 255;
    int zIndex = 0;
    Grid grid;
    std::optional<TileMasks> tiles;
};

struct Tileset {
    int tileHeight = 0;
    /// The tiles, one below the other.
    Grid grid;
};

struct Frame {
    int milliseconds = 0;
    /// The frame's cels, by layer index.
    std::map<int, Cel> cels;
    std::array<Pixel, 256> palette{};
};

struct File {
    int width = 0;
    int height = 0;
    int bytesPerPixel = 0;
    int transparentIndex = 0;
    bool squarePixels = true;
    /// The layers and groups, bottom first.
    std::vector<Layer> layers;
    std::map<std::uint32_t, Tileset> tilesets;
    std::vector<Frame> frames;
    /// The first frame's, with all of its entries.
    std::vector<Pixel> palette;
    /// The chunk that `readFrameTags` takes.
    ByteView tags;
};

Result<File> parse(ByteView bytes);

} // namespace tuff::aseprite
