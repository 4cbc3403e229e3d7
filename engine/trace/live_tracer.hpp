#pragma once

#include "engine/core/task.hpp"
#include "engine/image/image.hpp"
#include "engine/trace/scene.hpp"

#include <mutex>

namespace tuff::trace {

/// Keeps a picture refining on a worker, and starts it again when what it shows changes. Use it on one
/// thread.
class LiveTracer {
public:
    struct Request {
        Subject subject;
        /// For each volume, the cells that show. It is empty if all do.
        std::vector<Box> shownCells;
        /// Its size is that of the live picture.
        Stage stage;
        StageCamera camera;

        bool operator==(const Request&) const = default;
    };
    struct Picture {
        /// It is smaller than asked for while `samples` is 0.
        Shared<Image> image;
        int samples = 0;
        /// The number of the request that it shows.
        std::uint64_t request = 0;
        bool byOpenImageDenoise = false;
    };

    explicit LiveTracer(Wake wake) : wake_(std::move(wake)) {}

    /// Call it after each wake and each change. It never waits. A request's first, coarse picture is always
    /// finished, so that pictures keep coming during a drag.
    void follow(const Request& request);

    /// The latest picture, which may be of an earlier request.
    const std::optional<Picture>& picture() const { return picture_; }
    /// Counts the distinct requests.
    std::uint64_t requestNumber() const { return number_; }
    /// Why the latest request cannot be traced.
    const Status& status() const { return status_; }
    bool finished() const { return !task_; }

private:
    Status refine(Request request, std::uint64_t number, Progress& progress);

    Wake wake_;
    std::optional<Request> request_;
    std::uint64_t number_ = 0;
    std::uint64_t started_ = 0;
    std::optional<Picture> picture_;
    Status status_;

    /// While there is a task, only it touches this.
    SceneBuilder builder_;
    std::mutex outboxMutex_;
    std::optional<Picture> outbox_;
    std::optional<Task<void>> task_;
};

} // namespace tuff::trace
