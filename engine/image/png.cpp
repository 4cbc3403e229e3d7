#include "tuff/core/text.hpp"
#include "tuff/image/image.hpp"

#include <png.h>

namespace tuff {
namespace {

/// libpng leaves a failed call by longjmp, so all that has a destructor lives here, outside the jump.
struct Decoder {
    ByteReader reader;
    std::string problem;
    Image image;
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, this, failed, [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);

    explicit Decoder(ByteView file) : reader(file) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

    static void failed(png_structp png, const char* message) {
        static_cast<Decoder*>(png_get_error_ptr(png))->problem = message;
        png_longjmp(png, 1);
    }

    static void supply(png_structp png, png_bytep out, std::size_t count) {
        const ByteView bytes = static_cast<Decoder*>(png_get_io_ptr(png))->reader.take(count);
        if (bytes.size() != count) {
            png_error(png, "it is cut short");
        }
        std::memcpy(out, bytes.data(), count);
    }

    bool decode() {
        if (!info || setjmp(png_jmpbuf(png)) != 0) {
            return false;
        }
        png_set_read_fn(png, this, supply);
        png_read_info(png, info);
        if (std::uint64_t{png_get_image_width(png, info)} * png_get_image_height(png, info) > mostPixels) {
            png_error(png, "it has more than 67,108,864 pixels");
        }
        image.width = static_cast<int>(png_get_image_width(png, info));
        image.height = static_cast<int>(png_get_image_height(png, info));
        image.pixels.resize(std::size_t{1} * image.width * image.height);
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        for (int row = 0; row < passes * image.height; ++row) {
            png_read_row(png,
                         reinterpret_cast<png_bytep>(
                             &image.pixels[std::size_t{1} * image.width * (row % image.height)]),
                         nullptr);
        }
        return true;
    }
};

} // namespace

Result<Image> decodePng(ByteView file) {
    Decoder decoder(file);
    if (!decoder.decode()) {
        return fail("the PNG cannot be read: {}", cleanText(decoder.problem));
    }
    return std::move(decoder.image);
}

Result<Bytes> encodePng(const Image& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Bytes file(size);
    if (png_image_write_to_memory(&png, file.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
        return fail("the picture cannot be encoded: {}", png.message);
    }
    file.resize(size);
    return file;
}

} // namespace tuff
