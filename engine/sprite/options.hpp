#pragma once

#include "engine/parameters/parameter_table.hpp"
#include "engine/sprite/shapes/voxelizer.hpp"
#include "engine/sprite/sources.hpp"
#include "engine/sprite/tidying.hpp"

namespace tuff {

/// How pictures become a model. `spriteOptions` says what each member means.
struct SpriteOptions : ShapeOptions, SolidPixels {
    enum class Kind { Sprite, Views, Slices, Heightmap };
    enum class Into { Auto, Layers, Frames };
    enum class Facing { Left, Right };

    Kind as = Kind::Sprite;
    bool removeBackground = false;
    bool trueSize = false;
    int shrink = 1;

    std::optional<std::string> cell;
    bool gaps = false;
    int margin = 0;
    int spacing = 0;
    int row = 0;
    int column = 0;
    int frame = 0;
    Into into = Into::Auto;
    int duration = 100;

    Facing sideFaces = Facing::Left;
    int height = 32;
};

const ParameterTable<SpriteOptions>& spriteOptions();

/// The rows that a form shows for this image. `values` hold the hint that the rules chose, in place of auto.
std::vector<Parameter> spriteRows(const PictureFile& file, const Values& values);

/// The names of the options that make no difference, given the image and the other values.
std::vector<std::string> optionsWithoutEffect(const PictureFile& file, const Values& values);

/// Says that a picture is a slice stack, if Tuff wrote it as one and nothing else is asked for.
void recogniseSlices(const PictureFile& file, Values& options);

/// A change that a picture seems to want.
struct SpriteOffer {
    /// The switch that makes it.
    std::string option;
    /// What was noticed, such as "the picture is pixel art enlarged 4 times".
    std::string finding;
};

/// The changes that a picture seems to want, and that the options do not make yet.
std::vector<SpriteOffer> offersFor(const PictureFile& file, const SpriteOptions& options);

} // namespace tuff
