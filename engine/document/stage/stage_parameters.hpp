#pragma once

#include "engine/document/stage/stage.hpp"
#include "engine/parameters/parameter_table.hpp"

namespace tuff {

/// All of a stage but its cameras and its sky picture.
const ParameterTable<Stage>& stageTable();
const ParameterTable<StageCamera>& cameraTable();

/// What a user may change: "preset", and then the stage's parameters without their defaults.
const std::vector<Parameter>& stageChangeParameters();

/// Applies values of those parameters. A value also turns on what it needs to have any effect, unless that is
/// given too: a sky colour the even sky, and an aperture or a focus the depth of field.
Result<Stage> changedStage(const Stage& stage, Values changes);

/// Lights a stage by a panorama at its own strength, and turns off the sun, as the panorama has its own.
Stage withSkyPicture(Stage stage, SkyPicture picture);

} // namespace tuff
