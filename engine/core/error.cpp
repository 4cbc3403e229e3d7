#include "engine/core/error.hpp"

#include <cstdlib>

namespace tuff {

void assertionFailed(const char* condition, const char* file, int line) {
    fmt::print(stderr, "{}:{}: assertion failed: {}\n", file, line, condition);
    std::abort();
}

} // namespace tuff
