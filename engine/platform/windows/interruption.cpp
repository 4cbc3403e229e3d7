#include "engine/platform/interruption.hpp"

#include "engine/platform/windows/calls.hpp"

namespace tuff {

/// The watchdog suspends the thread, and calls the interruption in its stead.
class Interruption::Target {
public:
    Target(void (*interrupt)(void*), void* argument) : interrupt_(interrupt), argument_(argument) {}

    void raise() {
        if (::SuspendThread(thread_.get()) == MAXDWORD) {
            return;
        }
        // SuspendThread only asks. This waits until the thread has stopped.
        CONTEXT context{};
        context.ContextFlags = CONTEXT_CONTROL;
        if (::GetThreadContext(thread_.get(), &context) != 0) {
            interrupt_(argument_);
        }
        ::ResumeThread(thread_.get());
    }

private:
    void (*interrupt_)(void*);
    void* argument_;
    native::File thread_{
        ::OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, FALSE, ::GetCurrentThreadId())};
};

std::shared_ptr<Interruption::Target> Interruption::thisThread(void (*interrupt)(void*), void* argument) {
    return std::make_shared<Target>(interrupt, argument);
}

void Interruption::deliverTo(Target& target) {
    target.raise();
}

} // namespace tuff
