#pragma once

#include "engine/document/object_motion.hpp"
#include "engine/operations/builtin/builtin.hpp"

#include <vector>

// What the operations that place whole layers share. Their lengths are voxels of the first layer, along the
// world's axes.

namespace tuff {

/// The layers that the operation moves: those of the call, without any that an ancestor takes along.
inline std::vector<LayerId> objectsOf(const OperationContext& context) {
    return outermostOf(context.document, context.layers);
}

/// The length of the operation's unit, in metres.
inline double unitOf(const OperationContext& context) {
    return context.document.find(context.layer)->voxelSize.metres();
}

/// Warns if a motion could only be approximated.
void noteFit(OperationContext& context, Fit fit);

/// Moves a layer through the world, with that warning.
Status moveInWorld(OperationContext& context, LayerId id, const AffineMap& motion);

inline Operation objectOperation(const char* name, const char* title, const char* help) {
    return takingLayersTogether({name, title, help, Target::Layer});
}

/// One whose moves become keys while a clip is on show.
inline Operation movingOperation(const char* name, const char* title, const char* help) {
    return keyedAs(Keying::Motions, objectOperation(name, title, help));
}

inline Parameter distanceParameter(const char* name, const char* help) {
    return {.name = name,
            .help = help,
            .minimum = -farthestPosePosition,
            .maximum = farthestPosePosition,
            .unit = "voxels"};
}

inline Parameter angleParameter(const char* name, const char* help) {
    return {.name = name,
            .help = help,
            .minimum = -largestPoseAngle,
            .maximum = largestPoseAngle,
            .sliderMinimum = -180,
            .sliderMaximum = 180,
            .unit = "°"};
}

inline Parameter scaleParameter(const char* help) {
    return {.name = "scale", .help = help, .minimum = smallestPoseScale, .maximum = largestPoseScale};
}

} // namespace tuff
