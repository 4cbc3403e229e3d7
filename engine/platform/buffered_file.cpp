#include "engine/platform/buffered_file.hpp"

namespace tuff {

void BufferedFile::write(ByteView bytes) {
    constexpr std::size_t bufferSize = 64 << 10;
    constexpr std::size_t largestWrite = 2 << 20;
    if (waiting_.size() + bytes.size() > bufferSize) {
        file_.write(stopped() ? ByteView() : ByteView(waiting_));
        progress_.advance(waiting_.size());
        waiting_.clear();
    }
    while (bytes.size() > bufferSize && !stopped()) {
        const std::size_t count = std::min(bytes.size(), largestWrite);
        file_.write(bytes.first(count));
        progress_.advance(count);
        bytes = bytes.subspan(count);
    }
    if (bytes.size() <= bufferSize) {
        appendBytes(waiting_, bytes);
    }
}

Status BufferedFile::finish() {
    TUFF_CHECK(progress_.status());
    file_.write(waiting_);
    return file_.sync();
}

} // namespace tuff
