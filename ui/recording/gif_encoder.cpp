#include "engine/core/coords.hpp"
#include "engine/edit/colour_reduction.hpp"
#include "engine/volume/voxel.hpp"
#include "ui/recording/frame_encoder.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_map>

namespace tuff {
namespace {

constexpr int gifClearIndex = 255;

/// A frame's pixels within `box`, row by row.
struct GifFrame {
    Box box;
    std::array<GifColorType, 256> palette{};
    std::vector<GifPixelType> indices;
};

/// `paints` says, by a pixel's place in the image, whether it is to be painted. The others are clear.
template <class Paints>
Result<GifFrame> quantisedFrame(const Image& image, const Box& box, Paints paints) {
    const auto bitsOf = [](Rgb colour) { return Voxel(1, colour).bits(); };
    std::unordered_map<std::uint32_t, std::size_t> places;
    std::vector<WeightedColour> colours;
    forEachCell(box, [&](Int3 cell) {
        if (const Rgb colour = image.at(cell.x, cell.y).colour; paints(cell.x, cell.y)) {
            const auto [place, isNew] = places.try_emplace(bitsOf(colour), colours.size());
            if (isNew) {
                colours.push_back({colour, 0});
            }
            ++colours[place->second].weight;
        }
    });
    Progress unwatched;
    TUFF_TRY(reduced, reduceColours(colours, gifClearIndex, unwatched));

    GifFrame frame{box};
    std::map<std::uint32_t, GifPixelType> entries;
    std::vector<GifPixelType> indices;
    for (const Rgb colour : reduced) {
        const auto next = static_cast<GifPixelType>(entries.size());
        indices.push_back(entries.try_emplace(bitsOf(colour), next).first->second);
        frame.palette[indices.back()] = {colour.r, colour.g, colour.b};
    }
    forEachCell(box, [&](Int3 cell) {
        frame.indices.push_back(paints(cell.x, cell.y)
                                    ? indices[places.at(bitsOf(image.at(cell.x, cell.y).colour))]
                                    : GifPixelType{gifClearIndex});
    });
    return frame;
}

class GifEncoder : public FrameEncoder {
public:
    GifEncoder(FileReplacement& file, const EncoderOptions& options) : file_(file), options_(options) {}

    Status add(const Image& image, int milliseconds) override {
        const bool first = !gif_;
        TUFF_CHECK(first ? begin(image) : Status());
        // Painting only what changes keeps the file small, and the rest from flickering between palettes.
        const bool whole = first || options_.transparent;
        const auto paints = [&](int x, int y) {
            return whole ? image.at(x, y).alpha >= 128 : image.at(x, y) != previous_.at(x, y);
        };
        const Box all{Int3(0), {image.width, image.height, 1}};
        Box changed;
        forEachCell(whole ? Box() : all, [&](Int3 cell) {
            changed = paints(cell.x, cell.y) ? changed.joined({cell, cell + 1}) : changed;
        });
        changed = changed.empty() ? Box{Int3(0), Int3(1)} : changed;
        TUFF_TRY(frame, quantisedFrame(image, whole ? all : changed, paints));
        previous_ = image;
        constexpr int longestDelay = UINT16_MAX;
        for (int left = milliseconds / 10; left > 0; left -= longestDelay) {
            TUFF_CHECK(put(frame, std::min(left, longestDelay)));
        }
        return {};
    }

    Status finish() override {
        gif_.reset();
        return file_.status();
    }

private:
    struct Closer {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    Status encoded(bool succeeded) const {
        return succeeded ? file_.status() : fail("the GIF could not be encoded");
    }

    Status begin(const Image& image) {
        const auto write = [](GifFileType* gif, const GifByteType* bytes, int size) {
            static_cast<FileReplacement*>(gif->UserData)->write({bytes, static_cast<std::size_t>(size)});
            return size;
        };
        gif_.reset(EGifOpen(&file_, write, nullptr));
        TUFF_CHECK(encoded(gif_ != nullptr));
        EGifSetGifVersion(gif_.get(), true);
        TUFF_CHECK(
            encoded(EGifPutScreenDesc(gif_.get(), image.width, image.height, 8, 0, nullptr) == GIF_OK));
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
        return encoded(!options_.loops ||
                       (EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
                        EGifPutExtensionBlock(gif_.get(), application.size(), application.data()) == GIF_OK &&
                        EGifPutExtensionBlock(gif_.get(), forEver.size(), forEver.data()) == GIF_OK &&
                        EGifPutExtensionTrailer(gif_.get()) == GIF_OK));
    }

    Status put(GifFrame& frame, int hundredths) {
        const GraphicsControlBlock control{options_.transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                           hundredths, gifClearIndex};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        const ColorMapObject colours{static_cast<int>(frame.palette.size()), 8, false, frame.palette.data()};
        const Box& box = frame.box;
        return encoded(
            EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) ==
                GIF_OK &&
            EGifPutImageDesc(gif_.get(), box.min.x, box.min.y, box.size().x, box.size().y, false, &colours) ==
                GIF_OK &&
            EGifPutLine(gif_.get(), frame.indices.data(), static_cast<int>(frame.indices.size())) == GIF_OK);
    }

    FileReplacement& file_;
    EncoderOptions options_;
    std::unique_ptr<GifFileType, Closer> gif_;
    Image previous_;
};

} // namespace

std::unique_ptr<FrameEncoder> gifEncoder(FileReplacement& file, const EncoderOptions& options) {
    return std::make_unique<GifEncoder>(file, options);
}

} // namespace tuff
