#pragma once

namespace tuff {

/// The same on every system, unlike std::tolower. What is no capital stays as it is.
char32_t smallLetterOf(char32_t letter);

} // namespace tuff
