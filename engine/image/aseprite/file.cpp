#include "engine/image/aseprite/file.hpp"

#include "engine/core/text.hpp"
#include "engine/image/picture.hpp"

#include <algorithm>

namespace tuff::aseprite {
namespace {

constexpr std::size_t deepestNesting = 64;
constexpr std::size_t longestPalette = 8192;

class Parser {
public:
    Result<File> parse(ByteView bytes) {
        ByteReader reader(bytes);
        TUFF_TRY(frames, readHeader(reader));
        for (int number = 1; number <= frames; ++number) {
            const std::uint32_t length = reader.u32();
            ByteReader frame(reader.take(length - 4));
            if (reader.overrun()) {
                return fail("the file is cut short");
            }
            if (const Status status = readFrame(frame); !status) {
                return prefixed(status.error(), "frame {} ", number);
            }
        }
        return std::move(file_);
    }

private:
    /// Returns the number of frames.
    Result<int> readHeader(ByteReader& reader) {
        reader.take(6);
        const int frames = reader.u16();
        file_.width = reader.u16();
        file_.height = reader.u16();
        const int bits = reader.u16();
        flags_ = reader.u32();
        defaultMilliseconds_ = reader.u16();
        reader.take(8);
        file_.transparentIndex = reader.u8();
        reader.take(5);
        const auto [pixelWidth, pixelHeight] = reader.read<std::array<std::uint8_t, 2>>();
        reader.take(92);
        if (reader.overrun()) {
            return fail("the file is cut short");
        }
        if (bits != 8 && bits != 16 && bits != 32) {
            return fail("the header gives {} bits a pixel, and Aseprite has 8, 16 or 32", bits);
        }
        file_.bytesPerPixel = bits / 8;
        file_.squarePixels = pixelWidth == pixelHeight || pixelWidth * pixelHeight == 0;
        TUFF_CHECK(checkPixelCount(file_.width, file_.height, frames));
        return frames;
    }

    Status readFrame(ByteReader& reader) {
        const bool marked = reader.u16() == 0xF1FA;
        const std::uint32_t shortCount = reader.u16();
        const int milliseconds = reader.u16();
        reader.take(2);
        const std::uint32_t longCount = reader.u32();
        if (!marked || reader.overrun()) {
            return fail("is damaged");
        }
        file_.frames.push_back({milliseconds == 0 ? defaultMilliseconds_ : milliseconds});
        for (std::uint32_t left = longCount == 0 ? shortCount : longCount; left > 0; --left) {
            const std::uint32_t length = reader.u32();
            ByteReader chunk(reader.take(length - 4));
            const Status status = readChunk(chunk.u16(), chunk);
            if (reader.overrun() || chunk.overrun()) {
                return fail("has a chunk that is cut short");
            }
            TUFF_CHECK(status);
        }
        auto& indexed = file_.frames.back().palette;
        std::copy_n(palette_.begin(), std::min(palette_.size(), indexed.size()), indexed.begin());
        if (file_.frames.size() == 1) {
            file_.palette = palette_;
        }
        return {};
    }

    Status readChunk(int type, ByteReader& reader) {
        switch (type) {
        case 0x2004:
            return readLayer(reader);
        case 0x2005:
            return readCel(reader);
        case 0x2018:
            file_.tags = reader.rest();
            break;
        case 0x2019:
            readPalette(reader);
            break;
        case 0x0004:
        case 0x0011:
            readOldPalette(reader, type == 0x0011);
            break;
        case 0x2023:
            readTileset(reader);
            break;
        default:
            break;
        }
        return {};
    }

    Status readLayer(ByteReader& reader) {
        const int flags = reader.u16();
        const int kind = reader.u16();
        const std::size_t depth = reader.u16();
        reader.take(4);
        const int blend = reader.u16();
        const int opacity = reader.u8();
        reader.take(3);
        const std::string name = cleanText(reader.text(reader.u16()));
        Layer layer{.shown = (flags & 1) != 0 && (flags & 64) == 0,
                    .background = (flags & 8) != 0,
                    .isolated = kind == 1 && (flags_ & 2) != 0,
                    .tileset = kind == 2 ? reader.u32() : 0,
                    .name = name};
        if (depth > deepestNesting || blend > static_cast<int>(BlendMode::Divide)) {
            return fail("has a layer with {}",
                        depth > deepestNesting ? "too many groups around it" : "an unknown blend mode");
        }
        if (!layer.background) {
            layer.blend = static_cast<BlendMode>(blend);
            layer.opacity = (flags_ & 1) != 0 ? opacity : 255;
        }
        while (!around_.empty() && around_.back().depth >= depth) {
            around_.pop_back();
        }
        if (!around_.empty()) {
            const Layer& parent = file_.layers[around_.back().layer];
            layer.shown = layer.shown && parent.shown;
            layer.owner = parent.isolated ? around_.back().layer : parent.owner;
            layer.parent = around_.back().layer;
        }
        around_.push_back({static_cast<int>(file_.layers.size()), depth});
        file_.layers.push_back(layer);
        return {};
    }

    Status readCel(ByteReader& reader) {
        const int layer = reader.u16();
        Cel cel{reader.read<std::int16_t>(), reader.read<std::int16_t>(), reader.u8()};
        const int kind = reader.u16();
        const int zIndex = reader.read<std::int16_t>();
        reader.take(5);
        if (layer >= std::ssize(file_.layers) || kind > 3) {
            return fail("has a cel of an unknown {}", kind > 3 ? "kind" : "layer");
        }
        if (kind == 1) {
            const std::size_t frame = reader.u16();
            if (frame >= file_.frames.size() || !file_.frames[frame].cels.contains(layer)) {
                return fail("links to a cel that is not there");
            }
            cel = file_.frames[frame].cels[layer];
        } else {
            cel.grid = {reader.u16(), reader.u16(), {}, kind != 0};
            if (kind == 3) {
                if (reader.u16() != 32) {
                    return fail("has tiles that are not 32 bits each");
                }
                cel.tiles = reader.read<TileMasks>();
                reader.take(10);
            }
            cel.grid.bytes = reader.rest();
        }
        cel.zIndex = zIndex;
        file_.frames.back().cels[layer] = cel;
        return {};
    }

    void setEntry(std::size_t index, Pixel colour) {
        palette_.resize(std::max(palette_.size(), index + 1));
        palette_[index] = colour;
    }

    void readPalette(ByteReader& reader) {
        const std::size_t size = reader.u32();
        const std::uint64_t first = reader.u32();
        const std::uint64_t last = reader.u32();
        reader.take(8);
        for (std::uint64_t index = first; index <= last && index < longestPalette && !reader.overrun();
             ++index) {
            const bool named = (reader.u16() & 1) != 0;
            setEntry(index, reader.read<Pixel>());
            reader.take(named ? reader.u16() : 0);
        }
        if (size > last && size < palette_.size()) {
            palette_.resize(size);
        }
        hasNewPalette_ = true;
    }

    void readOldPalette(ByteReader& reader, bool sixBits) {
        const auto channel = [&] { return sixBits ? fromSixBits(reader.u8()) : reader.u8(); };
        std::size_t index = 0;
        for (int packets = hasNewPalette_ ? 0 : reader.u16(); packets > 0; --packets) {
            index += reader.u8();
            const std::size_t end = index + (reader.u8() + 255) % 256 + 1;
            for (; index < std::min(end, longestPalette) && !reader.overrun(); ++index) {
                setEntry(index, {{channel(), channel(), channel()}});
            }
        }
    }

    /// One that is kept in another file is left out.
    void readTileset(ByteReader& reader) {
        const std::uint32_t id = reader.u32();
        const std::uint32_t flags = reader.u32();
        const std::int64_t count = reader.u32();
        const int width = reader.u16();
        const int height = reader.u16();
        reader.take(16);
        reader.take(reader.u16());
        reader.take((flags & 1) != 0 ? 8 : 0);
        if ((flags & 2) != 0 && width > 0 && height > 0) {
            file_.tilesets[id] = {height, {width, count * height, reader.take(reader.u32())}};
        }
    }

    struct Ancestor {
        int layer;
        std::size_t depth;
    };

    File file_;
    std::uint32_t flags_ = 0;
    int defaultMilliseconds_ = 0;
    std::vector<Ancestor> around_;
    std::vector<Pixel> palette_;
    bool hasNewPalette_ = false;
};

} // namespace

Result<File> parse(ByteView bytes) {
    return Parser().parse(bytes);
}

} // namespace tuff::aseprite
