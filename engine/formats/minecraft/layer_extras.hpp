#pragma once

#include "engine/blocks/block_state.hpp"
#include "engine/document/layer.hpp"
#include "engine/formats/minecraft/nbt.hpp"
#include "engine/volume/selection.hpp"

// What a Minecraft file holds besides blocks. It stays with the layer, in that layer's grid.
namespace tuff::minecraft {

/// A mob, an item frame or the like.
struct Entity {
    /// The members of its compound, with `id` and `Pos`.
    Bytes members;
    /// The cell of the block that it stands or hangs on, and that block's state, which is empty for air.
    Int3 anchor{0};
    std::string anchorState;

    nbt::Tag tag() const { return nbt::Tag::ofMembers(members).value_or(nbt::Tag()); }
    Real3 position() const { return tag()["Pos"].vector().value_or(Real3(0)); }
};

/// An entity's members after a move, or a turn that keeps Y upright. `position` is its place before that.
Bytes movedEntity(const nbt::Tag& entity, Real3 position, const GridTransform& transform);

struct LayerExtras {
    /// The file's box, which may have air around the blocks, and the box of the blocks as they were read.
    Box box;
    Box filled;
    /// Where the player stood who copied it.
    std::optional<Int3> pastePoint;
    /// The cells of `box` where placing the build leaves the world as it is.
    Selection voids;
    std::vector<Entity> entities;
    /// The edition whose layout the entities have.
    Edition edition = Edition::Java;
    /// How many chests, signs and the like were read.
    std::size_t blocksWithData = 0;

    void storeIn(Layer& layer) const;
    /// Safe on any attachment.
    static std::optional<LayerExtras> of(const Attachments& attachments);
};

} // namespace tuff::minecraft
