#pragma once

#include "engine/core/progress.hpp"
#include "engine/core/text.hpp"

#include <chrono>
#include <functional>
#include <future>
#include <new>
#include <thread>

namespace tuff {

/// Tells the owner of background work to look at it. Called on the worker's thread.
using Wake = std::function<void()>;

inline Failure outOfMemory() {
    return Failure(Error{"there is not enough memory", Error::Kind::OutOfMemory});
}

/// Runs `work`, and reports whatever it throws as an error, so that a fault in one job loses no document.
template <class Work>
auto catchingExceptions(Work work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return outOfMemory();
    } catch (const std::exception& exception) {
        return fail("a fault in Tuff stopped the work ({})", cleanText(exception.what()));
    } catch (...) {
        return fail("a fault in Tuff stopped the work");
    }
}

/// Work on a thread of its own. Destroying the task cancels the work and waits for it.
template <class T>
class Task {
public:
    using Work = std::function<Result<T>(Progress&)>;

    Task(Work work, const Wake& wake) : result_(promise_.get_future()) {
        try {
            thread_ = std::jthread([this, work = std::move(work), wake] {
                promise_.set_value(catchingExceptions([&] { return work(progress_); }));
                wake();
            });
        } catch (const std::system_error&) {
            promise_.set_value(outOfMemory());
            wake();
        }
    }
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task() { progress_.cancel(); }

    Progress& progress() { return progress_; }
    const Progress& progress() const { return progress_; }
    bool finished() const { return finishesWithin({}); }
    bool finishesWithin(std::chrono::milliseconds time) const {
        return result_.wait_for(time) == std::future_status::ready;
    }
    /// Waits for the result. Call it once.
    Result<T> take() { return result_.get(); }

private:
    Progress progress_;
    std::promise<Result<T>> promise_;
    std::future<Result<T>> result_;
    std::jthread thread_;
};

} // namespace tuff
