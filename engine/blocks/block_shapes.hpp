#pragma once

#include "engine/blocks/catalogue.hpp"

namespace tuff {

/// A part of a block's shape, in one colour.
struct ShapePart {
    /// In the cells of the block, of which it has `detail` a side.
    Box cells;
    Rgb colour;
    BlockMaterial material = BlockMaterial::Solid;
};

/// The shape of a Java block, of which the later part wins an overlap. No part is thinner than one cell.
std::vector<ShapePart> shapeOfBlock(const BlockState& state, int detail);

} // namespace tuff
