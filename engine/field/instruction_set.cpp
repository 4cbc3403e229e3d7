#include "engine/field/instruction_set.hpp"

#include <algorithm>
#include <atomic>

namespace tuff {
namespace {

std::atomic<InstructionSet>& inUse() {
    static std::atomic<InstructionSet> set = bestInstructionSet();
    return set;
}

} // namespace

InstructionSet bestInstructionSet() {
#ifdef __x86_64__
    const bool sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
    const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                      __builtin_cpu_supports("fma");
    const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                        __builtin_cpu_supports("avx512bw");
    return static_cast<InstructionSet>(int{sse4} + int{avx2} + int{avx512});
#else
    return InstructionSet::Portable;
#endif
}

InstructionSet instructionSetInUse() {
    return inUse().load(std::memory_order_relaxed);
}

void useInstructionSet(InstructionSet set) {
    inUse() = std::min(set, bestInstructionSet());
}

} // namespace tuff
