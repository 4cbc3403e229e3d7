#pragma once

#include "engine/core/error.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>

namespace tuff {

/// Links long work to whoever watches it. Any thread may call any member, and a signal handler may cancel.
class Progress {
public:
    /// Begins a stage of `steps` steps, or of unknown length if 0. `stage` is a string literal.
    void start(const char* stage, std::size_t steps = 0) {
        done_ = 0;
        steps_ = steps;
        stage_ = stage;
        stageBegan_ = seconds();
    }
    void advance(std::size_t steps = 1) { done_.fetch_add(steps, std::memory_order_relaxed); }

    const char* stage() const { return stage_; }
    /// How much of the stage is done, from 0 to 1; negative if its length is unknown.
    double fraction() const {
        const auto steps = static_cast<double>(steps_);
        return steps == 0 ? -1 : std::min(1.0, static_cast<double>(done_) / steps);
    }

    /// Since the work began.
    double seconds() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
    }

    /// How long the stage should still take, going by its pace so far. Negative until that can be told.
    double secondsLeft() const {
        const double done = fraction();
        const double spent = seconds() - stageBegan_;
        return done > 0 && spent > 1 ? spent * (1 - done) / done : -1;
    }

    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }
    /// Fails once the work is cancelled.
    Status status() const {
        return cancelled() ? Failure(Error{"cancelled", Error::Kind::Cancelled}) : Status();
    }

private:
    std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
    std::atomic<const char*> stage_ = "";
    std::atomic<double> stageBegan_ = 0;
    std::atomic<std::size_t> done_ = 0;
    std::atomic<std::size_t> steps_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace tuff
