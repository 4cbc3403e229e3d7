#pragma once

#include <type_traits>

// Vector code is compiled by Highway for each of these, and gives the same bits with all of them. The choice
// is made here because Highway's own needs its shared library, which in 1.0 takes 5 ms to load.
namespace tuff {

enum class InstructionSet { Portable, Sse4, Avx2, Avx512 };

/// The processor has this one, and all before it.
InstructionSet bestInstructionSet();
InstructionSet instructionSetInUse();
/// Forces an instruction set, for tests and benchmarks. One that the processor lacks gives the best that it
/// has.
void useInstructionSet(InstructionSet set);

/// A version that was not compiled is null.
template <class Function>
Function* chooseVersion(Function* portable, std::type_identity_t<Function>* sse4,
                        std::type_identity_t<Function>* avx2, std::type_identity_t<Function>* avx512) {
    const InstructionSet set = instructionSetInUse();
    Function* chosen = sse4 && set >= InstructionSet::Sse4 ? sse4 : portable;
    chosen = avx2 && set >= InstructionSet::Avx2 ? avx2 : chosen;
    return avx512 && set >= InstructionSet::Avx512 ? avx512 : chosen;
}

} // namespace tuff

/// The version of a function in HWY_NAMESPACE that should run.
#define TUFF_VECTOR_VERSION(function)                                                                        \
    ::tuff::chooseVersion(&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSE4(function),                         \
                          HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function))
