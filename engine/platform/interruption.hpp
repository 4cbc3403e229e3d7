#pragma once

#include <atomic>
#include <functional>
#include <thread>

namespace tuff {

/// Interrupts code that never checks for a cancel, by a signal and at no cost to that code. While this object
/// lives and `due` says so, `interrupt` is called every few milliseconds on the thread that made it, between
/// any two instructions. So it may do only what a signal handler may. `due` is called on another thread.
class Interruption {
public:
    Interruption(std::function<bool()> due, void (*interrupt)(void*), void* argument);
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

private:
    class Watchdog;
    static void handleSignal(int);

    std::function<bool()> due_;
    void (*interrupt_)(void*);
    void* argument_;
    std::thread::native_handle_type thread_;
    Interruption* outer_;
    std::atomic<bool> raised_ = false;
};

} // namespace tuff
