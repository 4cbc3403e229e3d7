#include "engine/image/hdr/hdr_files.hpp"

#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>

#include <stdexcept>

namespace {

constexpr int rowsAtOnce = 64;

class MemoryReader : public Imf::IStream {
public:
    explicit MemoryReader(tuff::ByteView bytes) : IStream("the file"), bytes_(bytes) {}

    bool read(char* to, int count) override {
        if (count < 0 || place_ > bytes_.size() || bytes_.size() - place_ < static_cast<std::size_t>(count)) {
            throw Iex::InputExc("It is cut short.");
        }
        std::copy_n(bytes_.begin() + static_cast<std::ptrdiff_t>(place_), count, to);
        place_ += count;
        return place_ < bytes_.size();
    }
    std::uint64_t tellg() override { return place_; }
    void seekg(std::uint64_t place) override { place_ = place; }

private:
    tuff::ByteView bytes_;
    std::uint64_t place_ = 0;
};

class MemoryWriter : public Imf::OStream {
public:
    explicit MemoryWriter(tuff::Bytes& bytes) : OStream("the file"), bytes_(bytes) {}

    void write(const char* from, int count) override {
        bytes_.resize(std::max<std::size_t>(bytes_.size(), place_ + count));
        std::copy_n(from, count, bytes_.begin() + static_cast<std::ptrdiff_t>(place_));
        place_ += count;
    }
    std::uint64_t tellp() override { return place_; }
    void seekp(std::uint64_t place) override { place_ = place; }

private:
    tuff::Bytes& bytes_;
    std::uint64_t place_ = 0;
};

/// It reads whole floats, as the sun in a panorama may be too bright for halves.
void decode(tuff::ByteView bytes, const tuff::Progress& progress, tuff::RgbeImage& image) {
    constexpr int longestSide = 32'768;
    Imf::Header::setMaxImageSize(longestSide, longestSide);
    Imf::Header::setMaxTileSize(longestSide / 8, longestSide / 8);
    MemoryReader stream(bytes);
    Imf::InputFile file(stream);
    const Imath::Box2i window = file.header().dataWindow();
    const Imath::V2i size = window.size() + Imath::V2i(1);
    if (std::uint64_t{1} * size.x * size.y > tuff::mostHdrPixels) {
        throw std::length_error("it has more pixels than a 16K panorama");
    }
    const bool grey = file.header().channels().findChannel("R") == nullptr;
    if (grey && !file.header().channels().findChannel("Y")) {
        throw std::invalid_argument("it has no channels R, G and B");
    }
    image = {size.x, size.y};
    std::vector<glm::vec3> rows;
    for (int top = 0; top < size.y && !progress.cancelled(); top += rowsAtOnce) {
        const int count = std::min(rowsAtOnce, size.y - top);
        rows.resize(std::size_t{1} * size.x * count);
        Imf::FrameBuffer buffer;
        for (int channel = 0; channel < (grey ? 1 : 3); ++channel) {
            buffer.insert(grey ? "Y" : std::array{"R", "G", "B"}[channel],
                          Imf::Slice::Make(Imf::FLOAT, &rows.front()[channel],
                                           window.min + Imath::V2i(0, top), size.x, count,
                                           sizeof(glm::vec3)));
        }
        file.setFrameBuffer(buffer);
        file.readPixels(window.min.y + top, window.min.y + top + count - 1);
        for (const glm::vec3 light : rows) {
            image.pixels.push_back(tuff::Rgbe::of(grey ? glm::vec3(light.r) : light));
        }
    }
}

void encode(const tuff::HalfImage& image, const tuff::Progress& progress, tuff::Bytes& bytes) {
    Imf::Header header(image.width, image.height);
    header.compression() = Imf::PIZ_COMPRESSION;
    MemoryWriter stream(bytes);
    Imf::RgbaOutputFile file(stream, header);
    file.setFrameBuffer(reinterpret_cast<const Imf::Rgba*>(image.pixels.data()), 1, image.width);
    for (int top = 0; top < image.height && !progress.cancelled(); top += rowsAtOnce) {
        file.writePixels(std::min(rowsAtOnce, image.height - top));
    }
}

} // namespace

extern "C" tuff::DecodeExr tuffDecodeExr;
extern "C" tuff::EncodeExr tuffEncodeExr;

void tuffDecodeExr(tuff::ByteView file, const tuff::Progress& progress, tuff::RgbeImage& image,
                   std::string& problem) {
    try {
        decode(file, progress, image);
    } catch (const Iex::InputExc&) {
        problem = "it is damaged or cut short";
    } catch (const std::exception& error) {
        problem = error.what();
    }
}

void tuffEncodeExr(const tuff::HalfImage& image, const tuff::Progress& progress, tuff::Bytes& file,
                   std::string& problem) {
    try {
        encode(image, progress, file);
    } catch (const std::exception& error) {
        problem = error.what();
    }
}
