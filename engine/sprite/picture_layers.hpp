#pragma once

#include "engine/sprite/sources.hpp"

// Takes an Aseprite file apart by its layers, which are given by their places in Picture::layers.
namespace tuff {

/// The layer that holds depths. Without a name it is one called "depth", in any case, and an empty name means
/// none. It is -1 if there is none.
Result<int> depthLayerOf(const PictureFile& file, const std::optional<std::string>& name);

/// The visible layers and groups that make up a figure, top first: the outermost ones, or those in the one
/// group that holds all.
std::vector<int> partLayersOf(const PictureFile& file, int depthLayer);

/// What shows of `layer`, or with -1 of the whole file, without the depth layer. A hidden `layer` shows too.
/// `frame` counts from 0; without it there are all.
Result<Picture> paintLayer(const PictureFile& file, int layer, int depthLayer, std::optional<int> frame,
                           const Progress& progress);

} // namespace tuff
