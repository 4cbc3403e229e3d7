#pragma once

#include "engine/core/coords.hpp"

#include <functional>
#include <stdexcept>
#include <string>

// RapidCheck behind a small interface, which keeps its headers out of every test's compile.
namespace tuff::test {

/// Runs a property on many drawn inputs, and shrinks one that fails. The seed is fixed unless RC_PARAMS sets
/// it.
bool holds(const std::function<void()>& property, int cases = 60);

/// Inside a property: a value from `least` to `most`, both included.
int draw(int least, int most);
Int3 drawCell(const Box& within);
Box drawBox(const Box& within);

} // namespace tuff::test

/// Fails the property around it.
#define REQUIRE(...)                                                                                         \
    ((__VA_ARGS__) ? void()                                                                                  \
                   : throw std::logic_error(__FILE__ ":" + std::to_string(__LINE__) + ": " #__VA_ARGS__))
