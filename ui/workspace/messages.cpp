#include "ui/workspace/messages.hpp"

#include "engine/core/text.hpp"
#include "engine/parameters/forms.hpp"

namespace tuff {

void Messages::inform(std::string text, Notice::Kind kind) {
    const std::chrono::milliseconds readingTime(2500 + 45 * text.size());
    notice_ = {std::move(text), kind, std::chrono::steady_clock::now() + readingTime};
    ++noticeCount_;
    wake_();
}

void Messages::report(const Error& error) {
    if (error.kind != Error::Kind::Cancelled) {
        inform(describeError(error), Notice::Kind::Problem);
    }
}

std::string describeError(const Error& error, std::span<const Parameter> parameters) {
    const std::string text = labelledError(error, parameters);
    return cleanText(error.file.empty() ? capitalised(text) : error.file + ": " + text);
}

std::string describeWarnings(const Warnings& warnings, std::span<const Parameter> parameters) {
    return cleanText(labelledWarning(joinText(warnings, "; "), parameters));
}

} // namespace tuff
