#pragma once

#include <fmt/core.h>
#include <tl/expected.hpp>

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tuff {

/// Gives a parameter's name as one front end shows it, such as "--tile-size" or "Tile size" for tile_size.
using ParameterWording = std::function<std::string(std::string_view name)>;

/// The engine's errors and warnings mention a parameter as its name between two of these. It is a control
/// character, so `fail`, `phrase` and `cleanText` each take it out of a user's text.
inline constexpr char mentionMark = '\x1F';

/// Finishes a warning for the user: words each parameter that it mentions, by default as its plain name.
std::string worded(std::string_view text, const ParameterWording& wording = {});

/// Something that went wrong because of data or the environment, worded for the user.
struct Error {
    /// Code tells errors apart by this, and never by their text.
    enum class Kind {
        Failure,
        /// The request is wrong whatever the data.
        Usage,
        Cancelled,
        OutOfMemory,
        /// An image was opened as if it were a model.
        NotAModel,
        /// A script failed, and the cause starts with the script's file and line.
        Script,
    };

    /// Lower case, no full stop. It may mention parameters, so show it through `text` or `message`.
    std::string cause;
    Kind kind = Kind::Failure;
    std::string file;
    /// The name of the parameter that the error is about, such as "tile_size". It may be empty.
    std::string parameter;
    /// What the user can do about it, written as the cause is. It may be empty.
    std::string remedy;

    /// "cause; remedy" with its mentions still marked, to become part of a warning.
    std::string asWarning() const { return remedy.empty() ? cause : cause + "; " + remedy; }
    /// "cause; remedy".
    std::string text(const ParameterWording& wording = {}) const { return worded(asWarning(), wording); }
    /// "file: cause; remedy".
    std::string message(const ParameterWording& wording = {}) const {
        return file.empty() ? text(wording) : file + ": " + text(wording);
    }
};

template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;
using Failure = tl::unexpected<Error>;
/// A warning is written as an error's cause is, and is shown through `worded`.
using Warnings = std::vector<std::string>;

namespace detail {
Error formatError(Error::Kind kind, fmt::string_view format, fmt::format_args args);
} // namespace detail

/// Makes an error. In the format, and never in an argument, the first "; " starts the remedy, and <tile_size>
/// or <{}> mentions a parameter. The error is about the first parameter that it mentions.
template <class... Args>
Failure fail(fmt::format_string<Args...> format, Args&&... args) {
    return Failure(detail::formatError(Error::Kind::Failure, format, fmt::make_format_args(args...)));
}

/// Makes an error as `fail` does, for a request that is wrong whatever the data, such as one with an unknown
/// parameter.
template <class... Args>
Failure failUsage(fmt::format_string<Args...> format, Args&&... args) {
    return Failure(detail::formatError(Error::Kind::Usage, format, fmt::make_format_args(args...)));
}

/// Formats a warning, or a part of an error, that mentions parameters as `fail` does.
template <class... Args>
std::string phrase(fmt::format_string<Args...> format, Args&&... args) {
    return detail::formatError(Error::Kind::Failure, format, fmt::make_format_args(args...)).asWarning();
}

/// Puts text before an error's cause, such as the line on which it arose, and keeps all the rest.
template <class... Args>
Failure prefixed(Error error, fmt::format_string<Args...> format, Args&&... args) {
    error.cause.insert(0, phrase(format, std::forward<Args>(args)...));
    return Failure(std::move(error));
}

/// Adds a remedy after any that an error has.
template <class... Args>
Failure withRemedy(Error error, fmt::format_string<Args...> format, Args&&... args) {
    error.remedy += (error.remedy.empty() ? "" : "; ") + phrase(format, std::forward<Args>(args)...);
    return Failure(std::move(error));
}

/// Adapts an error about a value that came from a file, such as a recipe. Parameters keep the names that the
/// file gives them in every front end, and wrong usage becomes bad data.
Error asFileError(Error error);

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

/// Aborts on a programmer error. It is active in every build.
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
