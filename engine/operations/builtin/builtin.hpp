#pragma once

#include "tuff/operations/operation.hpp"

namespace tuff {

void addBrushOperations(OperationRegistry& registry);
void addShapeOperations(OperationRegistry& registry);
void addSurfaceOperations(OperationRegistry& registry);
void addSelectionOperations(OperationRegistry& registry);
void addMovingOperations(OperationRegistry& registry);
void addModelOperations(OperationRegistry& registry);
void addAdjustingOperations(OperationRegistry& registry);
void addLayerOperations(OperationRegistry& registry);
void addLayerTreeOperations(OperationRegistry& registry);
void addPaletteOperations(OperationRegistry& registry);
void addSpriteOperations(OperationRegistry& registry);
void addImportOperations(OperationRegistry& registry);
void addGeneratingOperations(OperationRegistry& registry);
void addBreakingOperations(OperationRegistry& registry);

enum class Axis { X, Y, Z };

inline Parameter axisParameter(const char* help) {
    return {.name = "axis", .help = help, .choices = {"x", "y", "z"}};
}
inline Parameter fraction(const char* name, const char* help) {
    return {.name = name, .help = help, .minimum = 0, .maximum = 1};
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

inline Status checkNormal(Int3 normal) {
    return glm::abs(normal) == unitStep(mainAxis(normal))
               ? Status()
               : failUsage("--normal must be one step along an axis, such as 0,1,0");
}

} // namespace tuff
