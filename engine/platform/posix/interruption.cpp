#include "engine/platform/interruption.hpp"

#include <pthread.h>

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <vector>

namespace tuff {
namespace {

/// Nothing else here uses it, and debuggers pass it on.
constexpr int interruptingSignal = SIGURG;

thread_local std::atomic<Interruption*> innermost = nullptr;

} // namespace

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
    Watchdog() {
        struct sigaction action{};
        action.sa_handler = handleSignal;
        action.sa_flags = SA_RESTART;
        sigaction(interruptingSignal, &action, nullptr);
    }

    void run(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (!stop.stop_requested()) {
            asleep_ = true;
            changed_.wait(lock, stop, [this] { return !watched_.empty(); });
            asleep_ = false;
            changed_.wait_for(lock, stop, std::chrono::milliseconds(10), [] { return false; });
            for (Interruption* scope : watched_) {
                if (scope->due_()) {
                    scope->raised_ = true;
                    pthread_kill(scope->thread_, interruptingSignal);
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
    : due_(std::move(due)), interrupt_(interrupt), argument_(argument), thread_(pthread_self()),
      outer_(innermost) {
    Watchdog::instance().add(this);
    innermost = this;
}

Interruption::~Interruption() {
    innermost = outer_;
    Watchdog::instance().remove(this);
}

void Interruption::handleSignal(int) {
    for (const Interruption* scope = innermost; scope; scope = scope->outer_) {
        if (scope->raised_) {
            scope->interrupt_(scope->argument_);
        }
    }
}

} // namespace tuff
