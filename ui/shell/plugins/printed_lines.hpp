#pragma once

#include "engine/core/task.hpp"
#include "engine/script/host.hpp"

#include <deque>
#include <mutex>

namespace tuff {

struct PrintedLine {
    ScriptLine kind = ScriptLine::Output;
    std::string text;
};

/// Carries what scripts print from their threads to the window's. Of a flood it keeps the end.
class PrintedLines {
public:
    static constexpr int mostLines = 2000;

    /// The function that scripts print with. It may outlive this object.
    ScriptOutput printer(const Wake& wake) const {
        return [queue = queue_, wake](ScriptLine kind, std::string_view text) {
            constexpr std::size_t longest = 10'000;
            const std::scoped_lock lock(queue->mutex);
            queue->lines.push_back(
                {kind, fmt::format("{}{}", shortened(text, longest), text.size() > longest ? "…" : "")});
            if (queue->lines.size() > mostLines) {
                queue->lines.pop_front();
            } else if (queue->lines.size() == 1) {
                wake();
            }
        };
    }

    std::deque<PrintedLine> take() {
        const std::scoped_lock lock(queue_->mutex);
        return std::exchange(queue_->lines, {});
    }

private:
    struct Queue {
        std::mutex mutex;
        std::deque<PrintedLine> lines;
    };

    std::shared_ptr<Queue> queue_ = std::make_shared<Queue>();
};

} // namespace tuff
