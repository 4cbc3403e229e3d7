#pragma once

#include <fmt/core.h>
#include <tl/expected.hpp>

#include <string>
#include <utility>
#include <vector>

namespace tuff {

/// Something that went wrong because of data or the environment, worded for the user.
struct Error {
    /// Code tells errors apart by this, and never by their text.
    enum class Kind {
        Failure,
        /// The request is wrong whatever the data.
        Usage,
        Cancelled,
        OutOfMemory,
        /// A picture was opened as if it were a model.
        NotAModel,
    };

    /// Lower case, no full stop. A remedy follows the cause after a semicolon.
    std::string cause;
    Kind kind = Kind::Failure;
    std::string file;

    /// "file: cause".
    std::string message() const { return file.empty() ? cause : file + ": " + cause; }
};

template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;
using Failure = tl::unexpected<Error>;
using Warnings = std::vector<std::string>;

template <class... Args>
Failure fail(fmt::format_string<Args...> format, Args&&... args) {
    return Failure(Error{fmt::format(format, std::forward<Args>(args)...)});
}

/// A request that is wrong whatever the data, such as an unknown parameter.
template <class... Args>
Failure failUsage(fmt::format_string<Args...> format, Args&&... args) {
    return Failure(Error{fmt::format(format, std::forward<Args>(args)...), Error::Kind::Usage});
}

/// Words an error anew, as to say on which line it arose, and keeps its kind and its file.
template <class... Args>
Failure reworded(Error error, fmt::format_string<Args...> format, Args&&... args) {
    error.cause = fmt::format(format, std::forward<Args>(args)...);
    return Failure(std::move(error));
}

/// Names the file in an error that does not name one yet.
template <class T>
Result<T> inFile(const std::string& file, Result<T> result) {
    if (!result && result.error().file.empty()) {
        result.error().file = file;
    }
    return result;
}

[[noreturn]] void assertionFailed(const char* condition, const char* file, int line);

} // namespace tuff

/// For programmer errors. Active in every build.
#define TUFF_ASSERT(condition)                                                                               \
    ((condition) ? void() : ::tuff::assertionFailed(#condition, __FILE__, __LINE__))

/// Returns the error of a failed Result from the calling function.
#define TUFF_CHECK(...)                                                                                      \
    do {                                                                                                     \
        if (auto checked = (__VA_ARGS__); !checked) {                                                        \
            return ::tuff::Failure(std::move(checked.error()));                                              \
        }                                                                                                    \
    } while (false)

/// Declares `name` as the value of a Result, or returns its error from the calling function.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator.
#define TUFF_TRY(name, ...)                                                                                  \
    auto name##Result = (__VA_ARGS__);                                                                       \
    if (!name##Result) {                                                                                     \
        return ::tuff::Failure(std::move(name##Result.error()));                                             \
    }                                                                                                        \
    auto& name = *name##Result
// NOLINTEND(bugprone-macro-parentheses)
