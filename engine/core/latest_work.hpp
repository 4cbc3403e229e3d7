#pragma once

#include "engine/core/task.hpp"

#include <optional>

namespace tuff {

/// Keeps a background result up to date with an input that may change faster than the work can follow. Work
/// on an old input is cancelled, and never waited for.
template <class Input, class Output>
class LatestWork {
public:
    using Work = std::function<Result<Output>(const Input&, Progress&)>;

    LatestWork(Work work, Wake wake) : work_(std::move(work)), wake_(std::move(wake)) {}

    /// Call it after each wake and each change of the input. With no input, the result is dropped.
    void follow(const std::optional<Input>& input) {
        if (started_ != input) {
            started_.reset();
            current_ = false;
        }
        if (task_ && !started_) {
            task_->progress().cancel();
        }
        if (task_ && task_->finished()) {
            current_ = started_.has_value();
            if (current_) {
                result_ = task_->take();
            }
            task_.reset();
        }
        if (!input) {
            result_.reset();
        } else if (!task_ && !current_) {
            started_ = input;
            task_.emplace([work = work_, own = *input](Progress& progress) { return work(own, progress); },
                          wake_);
        }
    }

    /// The last finished result, which may be of an older input. Null if there is none.
    const Result<Output>* result() const { return result_ ? &*result_ : nullptr; }
    /// The value of the last finished result. Null if there is none, or if that failed.
    const Output* output() const { return result_ && *result_ ? &**result_ : nullptr; }
    /// The progress of the running work. Null if there is none.
    const Progress* progress() const { return task_ ? &task_->progress() : nullptr; }

private:
    Work work_;
    Wake wake_;
    /// The input of the task or the result, while that is still wanted.
    std::optional<Input> started_;
    bool current_ = false;
    std::optional<Result<Output>> result_;
    std::optional<Task<Output>> task_;
};

} // namespace tuff
