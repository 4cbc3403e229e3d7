#include "engine/core/parallel.hpp"
#include "tests/fuzz/parsers.hpp"

#include <mutex>
#include <thread>

namespace {

/// Cancels a parser after a second, as a user would. A small file can rightly describe a huge model, so only
/// work that does not stop then counts as a hang.
class Impatience {
public:
    void watch(tuff::Progress* progress) {
        const std::scoped_lock lock(mutex_);
        watched_ = progress;
    }

private:
    std::mutex mutex_;
    tuff::Progress* watched_ = nullptr;
    std::jthread thread_{[this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            if (const std::scoped_lock lock(mutex_); watched_ && watched_->seconds() > 1) {
                watched_->cancel();
            }
        }
    }};
};

std::string setting(const char* name) {
    const char* value = std::getenv(name);
    TUFF_ASSERT(value);
    return value;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage): libFuzzer calls it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const tuff::test::Parser parser = [] {
        tuff::setThreadLimit(1);
        return tuff::test::parsers().at(setting("TUFF_PARSER"));
    }();
    static const tuff::Path scratch = setting("TUFF_SCRATCH");
    static Impatience impatience;
    tuff::Progress progress;
    impatience.watch(&progress);
    std::ignore = parser({data, size}, scratch, progress);
    impatience.watch(nullptr);
    return 0;
}
