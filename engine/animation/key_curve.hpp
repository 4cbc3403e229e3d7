#pragma once

#include "engine/document/clip.hpp"

namespace tuff {

/// A curve's value at any time. It may overshoot its channel's range.
Real3 valueAt(const KeyCurve& curve, double time);

/// A key's own slopes, or else the automatic ones. A curve that ends on its first value counts as a cycle.
Slopes slopesOf(const KeyCurve& curve, std::size_t index);

/// Null if there is no key at that time.
const Keyframe* keyAt(const KeyCurve& curve, double time);

/// Adds a key, in place of one at the same time.
void insertKey(KeyCurve& curve, const Keyframe& key);

/// The curve that plays the first `length` seconds backwards.
KeyCurve reversedCurve(const KeyCurve& curve, double length);

/// Linear keys without those that the rest pass within `tolerance` of, by the method of Douglas and Peucker.
KeyCurve simplifiedCurve(const KeyCurve& linear, double tolerance);

} // namespace tuff
