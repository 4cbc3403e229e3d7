#include "ui/recording/frame_encoder.hpp"

#include <webp/encode.h>
#include <webp/mux.h>

namespace tuff {
namespace {

class WebpEncoder : public FrameEncoder {
public:
    WebpEncoder(FileReplacement& file, const EncoderOptions& options) : file_(file), options_(options) {}

    Status add(const Image& image, int milliseconds) override {
        if (WebPAnimEncoderOptions settings; !encoder_ && WebPAnimEncoderOptionsInit(&settings) != 0) {
            settings.anim_params = {.bgcolor = 0, .loop_count = options_.loops ? 0 : 1};
            encoder_.reset(WebPAnimEncoderNew(image.width, image.height, &settings));
        }
        // Higher levels take several times as long, and save little on flat faces.
        constexpr int effort = 1;
        WebPConfig config;
        WebPPicture picture;
        TUFF_CHECK(encoded(encoder_ && WebPConfigInit(&config) != 0 &&
                           WebPConfigLosslessPreset(&config, effort) != 0 && WebPPictureInit(&picture) != 0));
        picture.use_argb = 1;
        picture.width = image.width;
        picture.height = image.height;
        const bool added =
            WebPPictureImportRGBA(&picture, bytesOf(image.pixels).data(), 4 * image.width) != 0 &&
            WebPAnimEncoderAdd(encoder_.get(), &picture, elapsed_, &config) != 0;
        WebPPictureFree(&picture);
        elapsed_ += milliseconds;
        return encoded(added);
    }

    Status finish() override {
        WebPData data{};
        TUFF_CHECK(encoded(WebPAnimEncoderAdd(encoder_.get(), nullptr, elapsed_, nullptr) != 0 &&
                           WebPAnimEncoderAssemble(encoder_.get(), &data) != 0));
        file_.write({data.bytes, data.size});
        WebPDataClear(&data);
        return file_.status();
    }

private:
    static Status encoded(bool succeeded) {
        return succeeded ? Status() : fail("the WebP could not be encoded; try a smaller size");
    }

    FileReplacement& file_;
    EncoderOptions options_;
    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_{nullptr,
                                                                                WebPAnimEncoderDelete};
    int elapsed_ = 0;
};

} // namespace

std::unique_ptr<FrameEncoder> webpEncoder(FileReplacement& file, const EncoderOptions& options) {
    return std::make_unique<WebpEncoder>(file, options);
}

} // namespace tuff
