#include "engine/image/decoder_module.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QImageReader>

extern "C" tuff::DecodeImage tuffDecodeImage;

const char* tuffDecodeImage(tuff::ByteView file, const char* type, const char* qtPlugins,
                            std::vector<tuff::ImageFrame>& frames) {
    constexpr int megabytesOfMostPixels = 257;
    QCoreApplication::addLibraryPath(QString::fromUtf8(qtPlugins));
    QByteArray bytes = QByteArray::fromRawData(tuff::textOf(file).data(), std::ssize(file));
    QBuffer buffer(&bytes);
    QImageReader::setAllocationLimit(megabytesOfMostPixels);
    if (!QImageReader::supportedImageFormats().contains(type)) {
        return "Qt has no plugin for it; on Debian, install qt6-image-formats-plugins";
    }
    QImageReader reader(&buffer, type);
    reader.setAutoTransform(true);
    const int count = std::max(1, reader.supportsAnimation() ? reader.imageCount() : 1);
    // A header may understate the size, so the first frame is asked too.
    QSize size = reader.size();
    for (int frame = 0; frame < count; ++frame) {
        if (1.0 * size.width() * size.height() * count > tuff::mostPixels) {
            return "it has more than 67,108,864 pixels; save a smaller copy";
        }
        const QImage read = reader.read().convertToFormat(QImage::Format_RGBA8888);
        if (read.isNull() || (frame > 0 && read.size() != size)) {
            return "it is damaged";
        }
        size = read.size();
        const auto* first = reinterpret_cast<const tuff::Pixel*>(read.constBits());
        // Browsers show a frame that asks for next to no time for a tenth of a second.
        const int delay = reader.nextImageDelay();
        frames.push_back(
            {{read.width(), read.height(), {first, first + qsizetype{1} * read.width() * read.height()}},
             delay > 10 ? delay : 100});
    }
    return nullptr;
}
