#pragma once

#include "engine/core/progress.hpp"
#include "ui/workspace/background_jobs.hpp"

#include <QObject>

#include <atomic>
#include <functional>
#include <future>
#include <optional>

namespace tuff {

/// On a worker: has `ask` called on the window's thread, and waits for the answer. Nothing if the work is
/// cancelled first, as when the window closes.
template <class Answer>
std::optional<Answer> askFromWorker(QObject& window, Progress& progress, std::function<Answer()> ask) {
    const auto answer = std::make_shared<std::promise<Answer>>();
    std::future<Answer> answered = answer->get_future();
    progress.start(waitingForAnswer);
    // Qt's queue orders the worker's writes before the question, but ThreadSanitizer sees only this.
    static std::atomic<int> handOvers;
    ++handOvers;
    QMetaObject::invokeMethod(
        &window,
        [answer, ask = std::move(ask)] {
            ++handOvers;
            answer->set_value(ask());
        },
        Qt::QueuedConnection);
    while (answered.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
        if (progress.cancelled()) {
            return std::nullopt;
        }
    }
    progress.start("Working");
    return answered.get();
}

} // namespace  tuff
