#include "engine/platform/memory.hpp"

#include "engine/platform/native.hpp"

#include <algorithm>

namespace tuff {
namespace {

constexpr std::int64_t bytesBetweenLooks = 16 << 20;

thread_local std::int64_t untilNextLook = bytesBetweenLooks;

} // namespace

void claimMemory(std::size_t bytes) {
    untilNextLook -= static_cast<std::int64_t>(bytes);
    if (untilNextLook > 0) {
        return;
    }
    untilNextLook = bytesBetweenLooks;
    const auto reserve = static_cast<std::int64_t>(std::min<std::uint64_t>(usableMemory() / 8, 512 << 20));
    if (native::memoryLeft() >= reserve) {
        return;
    }
    native::releaseFreedMemory();
    if (native::memoryLeft() < reserve) {
        throw std::bad_alloc();
    }
}

void exemptFromMemoryClaims() {
    untilNextLook = INT64_MAX;
}

} // namespace tuff
