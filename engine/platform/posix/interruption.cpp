#include "engine/platform/interruption.hpp"

#include <pthread.h>

#include <atomic>
#include <csignal>

namespace tuff {
namespace {

/// Nothing else here uses it, and debuggers pass it on.
constexpr int interruptingSignal = SIGURG;

thread_local std::atomic<Interruption::Target*> innermost = nullptr;

} // namespace

/// A signal has the thread call its own interruptions.
class Interruption::Target {
public:
    Target(void (*interrupt)(void*), void* argument) : interrupt_(interrupt), argument_(argument) {
        [[maybe_unused]] static const int installed = [] {
            struct sigaction action{};
            action.sa_handler = handleSignal;
            action.sa_flags = SA_RESTART;
            return sigaction(interruptingSignal, &action, nullptr);
        }();
        innermost = this;
    }
    Target(const Target&) = delete;
    Target& operator=(const Target&) = delete;
    ~Target() { innermost = outer_; }

    void raise() {
        raised_ = true;
        pthread_kill(thread_, interruptingSignal);
    }

private:
    static void handleSignal(int) {
        for (const Target* scope = innermost; scope; scope = scope->outer_) {
            if (scope->raised_) {
                scope->interrupt_(scope->argument_);
            }
        }
    }

    void (*interrupt_)(void*);
    void* argument_;
    pthread_t thread_ = pthread_self();
    Target* outer_ = innermost;
    std::atomic<bool> raised_ = false;
};

std::shared_ptr<Interruption::Target> Interruption::thisThread(void (*interrupt)(void*), void* argument) {
    return std::make_shared<Target>(interrupt, argument);
}

void Interruption::deliverTo(Target& target) {
    target.raise();
}

} // namespace tuff
