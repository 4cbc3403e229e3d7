#pragma once

#include "engine/core/task.hpp"

#include <deque>
#include <memory>
#include <optional>

namespace tuff {

/// The stage of a job that has asked the user a question. It gets no progress bar, as the dialog says it all.
inline constexpr const char* waitingForAnswer = "Waiting for your answer";

/// Runs file work off the UI thread, one job at a time and in order.
class BackgroundJobs {
public:
    explicit BackgroundJobs(Wake wake) : wake_(std::move(wake)) {}

    /// `done` is called from `poll`, also after a failure or a cancel.
    template <class T>
    void add(const Task<T>::Work& work, const std::function<void(Result<T>)>& done) {
        const auto result = std::make_shared<std::optional<Result<T>>>();
        waiting_.push_back({[=](Progress& progress) {
                                *result = catchingExceptions([&] { return work(progress); });
                                return Status();
                            },
                            [=] { done(std::move(result->value())); }});
        wake_();
    }

    /// Calls `action` from `poll` once the jobs so far are over.
    void afterAll(const std::function<void()>& action) {
        add<void>([](Progress&) { return Status(); }, [action](const Status&) { action(); });
    }

    void poll() {
        // A `done` may open a dialog, whose event loop comes back here.
        if (task_ && task_->finished()) {
            task_.reset();
            const std::function<void()> done = std::move(waiting_.front().done);
            waiting_.pop_front();
            wake_();
            done();
        } else if (!task_ && !waiting_.empty()) {
            task_.emplace(waiting_.front().work, wake_);
        }
    }

    bool busy() const { return !waiting_.empty(); }
    const Progress* progress() const { return task_ ? &task_->progress() : nullptr; }
    void cancelCurrent() {
        if (task_) {
            task_->progress().cancel();
        }
    }

private:
    struct Job {
        Task<void>::Work work;
        std::function<void()> done;
    };

    Wake wake_;
    /// The first is the one that runs.
    std::deque<Job> waiting_;
    std::optional<Task<void>> task_;
};

} // namespace tuff
