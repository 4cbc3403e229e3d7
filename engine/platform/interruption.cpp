#include "engine/platform/interruption.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace tuff {

class Interruption::Watchdog {
public:
    static Watchdog& instance() {
        // It is never destroyed: on Windows, waiting for a thread while the program exits can deadlock.
        static auto* const watchdog = new Watchdog();
        return *watchdog;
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
    [[noreturn]] void run() {
        std::unique_lock lock(mutex_);
        while (true) {
            asleep_ = true;
            changed_.wait(lock, [this] { return !watched_.empty(); });
            asleep_ = false;
            changed_.wait_for(lock, std::chrono::milliseconds(10), [] { return false; });
            for (const Interruption* scope : watched_) {
                if (scope->due_()) {
                    deliverTo(*scope->target_);
                }
            }
        }
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Interruption*> watched_;
    bool asleep_ = false;
    std::thread thread_{[this] { run(); }};
};

Interruption::Interruption(std::function<bool()> due, void (*interrupt)(void*), void* argument)
    : due_(std::move(due)), target_(thisThread(interrupt, argument)) {
    Watchdog::instance().add(this);
}

Interruption::~Interruption() {
    Watchdog::instance().remove(this);
}

} // namespace tuff
