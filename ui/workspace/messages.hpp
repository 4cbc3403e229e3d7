#pragma once

#include "engine/core/task.hpp"
#include "engine/parameters/parameter.hpp"

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace tuff {

/// A short message over the views, which goes by itself.
struct Notice {
    enum class Kind { Information, Problem };

    std::string text;
    Kind kind = Kind::Information;
    std::chrono::steady_clock::time_point expiry;
};

/// A message over the views that stays until its cause is gone or the user answers. Editing goes on.
struct Banner {
    struct Choice {
        std::string label;
        std::function<void()> take;
    };

    std::string text;
    std::vector<Choice> choices;
};

/// Files to begin with, offered over the views.
struct StartScreen {
    struct Offer {
        std::string title;
        std::string detail;
        std::function<void()> open;
    };

    std::vector<Offer> recent;
    std::vector<Offer> examples;
};

/// What the editor is telling the user without a dialog.
class Messages {
public:
    explicit Messages(Wake wake) : wake_(std::move(wake)) {}

    /// Shows a notice in place of the last one.
    void inform(std::string text, Notice::Kind kind = Notice::Kind::Information);
    void dismissNotice() { notice_.expiry = {}; }
    /// Shows why something failed, unless the user cancelled it.
    void report(const Error& error);
    /// Null once the last notice has expired.
    const Notice* notice() const {
        return std::chrono::steady_clock::now() < notice_.expiry ? &notice_ : nullptr;
    }
    /// Rises with each notice.
    std::uint64_t noticeCount() const { return noticeCount_; }

    /// Each is under the name of what raised it. They go when the document does.
    std::map<std::string, Banner> banners;
    std::optional<StartScreen> startScreen;

private:
    Wake wake_;
    Notice notice_;
    std::uint64_t noticeCount_ = 0;
};

/// The editor's wording, which names each parameter by its label. Any that is not among `parameters` gets a
/// label made from its name.
std::string describeError(const Error& error, std::span<const Parameter> parameters = {});
std::string describeWarnings(const Warnings& warnings, std::span<const Parameter> parameters = {});

} // namespace tuff
