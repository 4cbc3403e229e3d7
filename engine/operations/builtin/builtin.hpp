#pragma once

#include "engine/operations/operation.hpp"

namespace tuff {

// Each file here adds its operations with one function. This list both declares and calls them.
#define TUFF_OPERATION_FILES(EACH)                                                                           \
    EACH(addBrushOperations)                                                                                 \
    EACH(addShapeOperations)                                                                                 \
    EACH(addCurveOperations)                                                                                 \
    EACH(addSurfaceOperations)                                                                               \
    EACH(addSelectionOperations)                                                                             \
    EACH(addMovingOperations)                                                                                \
    EACH(addModelOperations)                                                                                 \
    EACH(addLengtheningOperations)                                                                           \
    EACH(addDeformingOperations)                                                                             \
    EACH(addBooleanOperations)                                                                               \
    EACH(addTextOperations)                                                                                  \
    EACH(addAdjustingOperations)                                                                             \
    EACH(addBreakingOperations)                                                                              \
    EACH(addLayerOperations)                                                                                 \
    EACH(addLayerTreeOperations)                                                                             \
    EACH(addObjectOperations)                                                                                \
    EACH(addCopyingOperations)                                                                               \
    EACH(addAligningOperations)                                                                              \
    EACH(addScatteringOperations)                                                                            \
    EACH(addParentingOperations)                                                                             \
    EACH(addBakingOperations)                                                                                \
    EACH(addClipOperations)                                                                                  \
    EACH(addPosingKeyOperations)                                                                             \
    EACH(addKeyRangeOperations)                                                                              \
    EACH(addMotionOperations)                                                                                \
    EACH(addRiggingOperations)                                                                               \
    EACH(addClipBakingOperations)                                                                            \
    EACH(addPaletteOperations)                                                                               \
    EACH(addBlockOperations)                                                                                 \
    EACH(addSpriteOperations)                                                                                \
    EACH(addImportOperations)                                                                                \
    EACH(addReferenceOperations)                                                                             \
    EACH(addGameDataOperations)                                                                              \
    EACH(addStageOperations)                                                                                 \
    EACH(addProjectingOperations)                                                                            \
    EACH(addGeneratingOperations)

#define TUFF_DECLARE(add) void add(OperationRegistry& registry);
TUFF_OPERATION_FILES(TUFF_DECLARE)
#undef TUFF_DECLARE

enum class Axis { X, Y, Z };

/// The axis of the layer's grid that lies along one of the world's.
inline int gridAxisOf(const OperationContext& context, Axis axis) {
    return context.toWorld().source[static_cast<int>(axis)];
}

inline Parameter axisParameter(const char* help) {
    return {.name = "axis", .help = help, .choices = {"x", "y", "z"}};
}
inline Parameter required(const char* name, const char* help) {
    return {.name = name, .help = help, .required = true};
}
inline Parameter voxelCount(const char* name, const char* help, int most, int slider) {
    return {.name = name,
            .help = help,
            .minimum = 1,
            .maximum = 1.0 * most,
            .sliderMaximum = slider,
            .unit = "voxels"};
}

/// The warning for a layer that `makeIndependent` has changed.
inline std::string unlinkedWarning(const Layer& layer) {
    return fmt::format("unlinked \"{}\" from its copies, which stay as they were", layer.name);
}

inline Status checkNormal(Int3 normal) {
    return glm::abs(normal) == unitStep(mainAxis(normal))
               ? Status()
               : failUsage("<normal> must be one step along an axis, such as 0,1,0");
}

} // namespace tuff
