#pragma once

#include "engine/parameters/parameter_table.hpp"

#include <array>

namespace tuff {

/// How the Object tool drags.
struct ObjectOptions {
    enum class Axes { World, Local };
    enum class Snap { Voxel, Half, Module, Off };

    Axes axes = Axes::World;
    Snap snap = Snap::Voxel;
    int moduleSize = 16;
    double angleStep = 15;
    bool faces = true;

    static const ParameterTable<ObjectOptions>& table();
    /// Values that are no options of this tool are passed over.
    static ObjectOptions from(const Values& values);

    /// How far one step moves, in voxels. Without snapping it is one voxel.
    double step() const { return std::array{1.0, 0.5, 1.0 * moduleSize, 1.0}[static_cast<int>(snap)]; }
};

} // namespace tuff
