#include "engine/platform/interruption.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace tuff {

class Interruption::Watchdog {
public:
    static Watchdog& instance() {
        static Watchdog watchdog;
        return watchdog;
    }

    void add(Interruption* scope) {
        const std::scoped_lock lock(mutex_);
        watched_.push_back(scope);
        if (asleep_) {
            changed_.notify_one();
        }
    }
    void remove(Interruption* scope) {
        const std::scoped_lock lock(mutex_);
        std::erase(watched_, scope);
    }

private:
    void run(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (!stop.stop_requested()) {
            asleep_ = true;
            changed_.wait(lock, stop, [this] { return !watched_.empty(); });
            asleep_ = false;
            changed_.wait_for(lock, stop, std::chrono::milliseconds(10), [] { return false; });
            for (const Interruption* scope : watched_) {
                if (scope->due_()) {
                    deliverTo(*scope->target_);
                }
            }
        }
    }

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<Interruption*> watched_;
    bool asleep_ = false;
    std::jthread thread_{[this](const std::stop_token& stop) { run(stop); }};
};

Interruption::Interruption(std::function<bool()> due, void (*interrupt)(void*), void* argument)
    : due_(std::move(due)), target_(thisThread(interrupt, argument)) {
    Watchdog::instance().add(this);
}

Interruption::~Interruption() {
    Watchdog::instance().remove(this);
}

} // namespace tuff
