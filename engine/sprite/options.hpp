#pragma once

#include "engine/parameters/parameter_table.hpp"
#include "engine/sprite/shapes/tiles.hpp"
#include "engine/sprite/shapes/voxelizer.hpp"
#include "engine/sprite/sheets/view_guessing.hpp"
#include "engine/sprite/sources.hpp"
#include "engine/sprite/tidying.hpp"

namespace tuff {

inline constexpr int deepestSprite = 4096;

/// How pictures become a model. `spriteOptions` says what each member means.
struct SpriteOptions : ShapeOptions, SolidPixels {
    enum class Kind { Sprite, Character, Tiles, Views, Slices, Heightmap };
    enum class Into { Auto, Layers, Frames };
    enum class Facing { Left, Right };

    Kind as = Kind::Sprite;
    bool removeBackground = false;
    bool trueSize = false;
    int shrink = 1;

    std::optional<std::vector<Int3>> depths;
    std::optional<std::string> depthLayer;
    bool parts = false;
    std::optional<std::string> partDepths;

    std::optional<std::string> cell;
    bool gaps = false;
    bool ignoreAtlas = false;
    int margin = 0;
    int spacing = 0;
    int row = 0;
    int column = 0;
    int frame = 0;
    Into into = Into::Auto;
    int duration = 100;
    std::optional<std::string> clips;

    std::optional<std::string> views;
    std::optional<ViewsIn> viewsIn;
    TileShape tile = TileShape::Flat;
    Facing sideFaces = Facing::Left;
    int height = 32;
};

const ParameterTable<SpriteOptions>& spriteOptions();

/// Whether a kind of import takes a further file.
bool takesPicture(SpriteOptions::Kind kind, PictureRole role);
/// The value of `as` that a further file asks for, or null if it goes with the usual one.
const char* kindAskedBy(PictureRole role);

/// The rows that a form shows for these pictures. `values` are those that `settleSprite` leaves.
std::vector<Parameter> spriteRows(const SpriteSources& sources, const Values& values);

/// The names of the options that make no difference, given the pictures and the other values.
std::vector<std::string> optionsWithoutEffect(const SpriteSources& sources, const Values& values);

} // namespace tuff
