#pragma once

#include <functional>
#include <memory>

namespace tuff {

/// Interrupts code that never checks for a cancel, at no cost to that code. While this object lives and `due`
/// says so, the thread that made it is held up every few milliseconds, between any two instructions, for
/// `interrupt`. So that may do only what a signal handler may. `due` is called on another thread.
class Interruption {
public:
    Interruption(std::function<bool()> due, void (*interrupt)(void*), void* argument);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    /// The thread, which each system holds up in its own way.
    class Target;

private:
    class Watchdog;

    static std::shared_ptr<Target> thisThread(void (*interrupt)(void*), void* argument);
    static void deliverTo(Target& target);

    std::function<bool()> due_;
    std::shared_ptr<Target> target_;
};

} // namespace tuff
