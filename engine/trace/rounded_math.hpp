#pragma once

#include <glm/exponential.hpp>
#include <glm/vec3.hpp>

#include <cmath>

// The last bit of these functions differs between C libraries. Taking them in double and rounding hides that,
// so baked light is the same on every platform.
namespace tuff::trace::rounded {

inline float exp(float x) {
    return static_cast<float>(std::exp(double{x}));
}
inline float log(float x) {
    return static_cast<float>(std::log(double{x}));
}
inline float pow(float x, float power) {
    return static_cast<float>(std::pow(double{x}, double{power}));
}
inline float sin(float x) {
    return static_cast<float>(std::sin(double{x}));
}
inline float cos(float x) {
    return static_cast<float>(std::cos(double{x}));
}
inline float acos(float x) {
    return static_cast<float>(std::acos(double{x}));
}
inline float atan2(float y, float x) {
    return static_cast<float>(std::atan2(double{y}, double{x}));
}
inline float hypot(float x, float y) {
    return static_cast<float>(std::hypot(double{x}, double{y}));
}

inline glm::vec3 exp(glm::vec3 x) {
    return glm::exp(glm::dvec3(x));
}
inline glm::vec3 log(glm::vec3 x) {
    return glm::log(glm::dvec3(x));
}
inline glm::vec3 pow(glm::vec3 x, glm::vec3 power) {
    return glm::pow(glm::dvec3(x), glm::dvec3(power));
}

} // namespace tuff::trace::rounded
