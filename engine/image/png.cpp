#include "engine/core/text.hpp"
#include "engine/image/decoders.hpp"

#include <png.h>

namespace tuff {
namespace {

constexpr png_alloc_size_t largestNote = 16 << 20;

// libpng leaves a failed call by longjmp, so all that has a destructor lives in these structs, outside the
// jump.
void failed(png_structp png, const char* message) {
    *static_cast<std::string*>(png_get_error_ptr(png)) = message;
    png_longjmp(png, 1);
}

void ignore(png_structp, const char*) {}

struct Decoder {
    ByteReader reader;
    std::string problem;
    Image image;
    Picture picture;
    std::vector<std::array<std::uint16_t, 4>> deepPixels;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &problem, failed, ignore);
    png_infop info = png_create_info_struct(png);

    explicit Decoder(ByteView file) : reader(file) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

    static void input(png_structp png, png_bytep out, std::size_t count) {
        const ByteView bytes = static_cast<Decoder*>(png_get_io_ptr(png))->reader.take(count);
        if (bytes.size() != count) {
            png_error(png, "it is cut short");
        }
        std::memcpy(out, bytes.data(), count);
    }

    bool readHeader() {
        if (!info || setjmp(png_jmpbuf(png)) != 0) {
            return false;
        }
        png_set_read_fn(png, this, input);
        png_set_chunk_malloc_max(png, largestNote);
        png_set_chunk_cache_max(png, 32);
        png_read_info(png, info);
        image.width = static_cast<int>(png_get_image_width(png, info));
        image.height = static_cast<int>(png_get_image_height(png, info));
        return true;
    }

    bool readPixels() {
        image.pixels.resize(std::size_t{1} * image.width * image.height);
        deepPixels.resize(png_get_bit_depth(png, info) == 16 ? image.pixels.size() : 0);
        if (setjmp(png_jmpbuf(png)) != 0) {
            return false;
        }
        png_set_expand(png);
        png_set_swap(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        for (int row = 0; row < passes * image.height; ++row) {
            const std::size_t first = std::size_t{1} * image.width * (row % image.height);
            png_read_row(png,
                         deepPixels.empty() ? reinterpret_cast<png_bytep>(&image.pixels[first])
                                            : reinterpret_cast<png_bytep>(&deepPixels[first]),
                         nullptr);
        }
        return true;
    }

    Picture finish() {
        const auto byte = [](std::uint16_t value) { return static_cast<std::uint8_t>((value + 128) / 257); };
        for (std::size_t i = 0; i < deepPixels.size(); ++i) {
            const auto [red, green, blue, alpha] = deepPixels[i];
            image.pixels[i] = {{byte(red), byte(green), byte(blue)}, byte(alpha)};
            picture.fineBrightness.push_back(static_cast<std::uint16_t>(brightnessOf(red, green, blue)));
        }
        png_textp texts = nullptr;
        const int count = png_get_text(png, info, &texts, nullptr);
        for (const png_text& text : std::span(texts, count)) {
            picture.notes[text.key] = text.text ? text.text : "";
        }
        picture.frames.push_back({std::move(image)});
        return std::move(picture);
    }
};

struct Encoder {
    std::string problem;
    Bytes file;
    PictureNotes notes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &problem, failed, ignore);
    png_infop info = png_create_info_struct(png);

    explicit Encoder(PictureNotes texts) : notes(std::move(texts)) {}
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() { png_destroy_write_struct(&png, &info); }

    static void take(png_structp png, png_bytep bytes, std::size_t count) {
        appendBytes(static_cast<Encoder*>(png_get_io_ptr(png))->file, {bytes, count});
    }

    bool encode(const Image& image) {
        if (!info || setjmp(png_jmpbuf(png)) != 0) {
            return false;
        }
        png_set_write_fn(png, this, take, [](png_structp) {});
        png_set_IHDR(png, info, image.width, image.height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
        for (auto& [key, value] : notes) {
            const png_text text{PNG_TEXT_COMPRESSION_zTXt, const_cast<char*>(key.c_str()), value.data()};
            png_set_text(png, info, &text, 1);
        }
        png_write_info(png, info);
        for (int row = 0; row < image.height; ++row) {
            png_write_row(png, reinterpret_cast<png_const_bytep>(&image.at(0, row)));
        }
        png_write_end(png, nullptr);
        return true;
    }
};

} // namespace

Result<Picture> decodePngPicture(ByteView file) {
    Decoder decoder(file);
    if (decoder.readHeader()) {
        TUFF_CHECK(checkPixelCount(decoder.image.width, decoder.image.height));
        if (decoder.readPixels()) {
            return decoder.finish();
        }
    }
    return fail("the PNG cannot be read: {}", cleanText(decoder.problem));
}

Result<Image> decodePng(ByteView file) {
    TUFF_TRY(picture, decodePngPicture(file));
    return std::move(picture.frames.front().image);
}

Result<Bytes> encodePngWithNotes(const Image& image, const PictureNotes& notes) {
    Encoder encoder(notes);
    if (!encoder.encode(image)) {
        return fail("the picture cannot be encoded: {}", encoder.problem);
    }
    return std::move(encoder.file);
}

Result<Bytes> encodePng(const Image& image) {
    return encodePngWithNotes(image, {});
}

} // namespace tuff
