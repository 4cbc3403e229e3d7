#pragma once

// Four numbers side by side. GCC and Clang compile these to SSE or NEON, with no branches.
namespace tuff::trace {

using Floats = float __attribute__((vector_size(16)));
using Ints = int __attribute__((vector_size(16)));

inline Floats lesser(Floats a, Floats b) {
    return a < b ? a : b;
}

inline Floats greater(Floats a, Floats b) {
    return a > b ? a : b;
}

template <class Choose>
Floats acrossLanes(Floats values, Choose choose) {
    values = choose(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
    return choose(values, __builtin_shufflevector(values, values, 1, 0, 3, 2));
}

inline Floats toFloats(Ints values) {
    return __builtin_convertvector(values, Floats);
}

inline float sumOfLanes(Floats values) {
    return acrossLanes(values, [](Floats a, Floats b) { return a + b; })[0];
}

} // namespace tuff::trace
