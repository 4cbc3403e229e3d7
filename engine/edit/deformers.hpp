#pragma once

#include "engine/edit/warp.hpp"

#include <optional>

// The deformers of Barr, "Global and Local Deformations of Solid Primitives" (1984).
namespace tuff {

/// The part of a model that stays in place, along an axis.
enum class AxisAnchor { Low, Middle, High };

/// What a deformer is fitted to. It works about the line through the middle of the box.
struct DeformerFrame {
    Box box;
    int axis = 1;
    AxisAnchor anchor = AxisAnchor::Low;
};

/// The high end turns anticlockwise against the low end, as seen from above it.
Warp twistWarp(const DeformerFrame& frame, double degrees);

/// The axis becomes an arc of up to a full circle, whose free ends curl along the axis `towards`. A box that
/// is too wide for the arc fans out about its inner side. `degrees` is not zero.
Warp bendWarp(const DeformerFrame& frame, int towards, double degrees);

/// The width is multiplied by `factor` at the free ends: along both other axes, or only along `across`.
Warp taperWarp(const DeformerFrame& frame, std::optional<int> across, double factor);

/// Slices slide along `towards`, so that the axis leans by less than a right angle.
Warp shearWarp(const DeformerFrame& frame, int towards, double degrees);

} // namespace tuff
