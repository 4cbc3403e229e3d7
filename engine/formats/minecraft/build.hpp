#pragma once

#include "engine/blocks/indexed_blocks.hpp"
#include "engine/edit/block_matching.hpp"
#include "engine/formats/format.hpp"
#include "engine/formats/minecraft/layer_extras.hpp"
#include "engine/formats/minecraft/nbt_writer.hpp"

// What the writers of Minecraft's files share.
namespace tuff::minecraft {

/// A document as Minecraft's blocks, in the world's grid.
struct Build {
    /// What one layer has become.
    struct Part {
        std::string name;
        Box box;
        Volume voxels;
        bool fromMinecraft = false;
    };

    /// In the edition that was asked for. Each block's `data` is fit to be written, or null.
    IndexedBlocks blocks;
    /// Holds all the blocks and entities. It is never empty.
    Box box;
    /// Bottom first.
    std::vector<Part> parts;
    std::vector<Entity> entities;
    Selection voids;
    /// Where the player stands when it is pasted.
    Int3 pastePoint{0};
    int dataVersion = 0;
    /// By the keys of `describedKeys`, of which the name is always there.
    std::map<std::string, std::string> description;

    /// 0 for air, and otherwise one more than the index of the block's entry.
    static std::size_t numberOf(Voxel voxel) { return voxel.solid() ? IndexedBlocks::indexOf(voxel) + 1 : 0; }
    bool hasData(std::size_t number) const { return number != 0 && blocks.entries[number - 1].data; }
    /// The members of an entry's block entity, which is absent if it has none.
    nbt::Tag dataOf(std::size_t number) const;
};

/// Voxels that are no blocks get the nearest ones. Whatever the edition cannot hold is reported.
Result<Build> buildOf(const WriteContext& context, const BlockMatching& matching, Edition edition);

/// Visits the cells of a box with x fastest, then z, then y, and gives the Build::numberOf each.
Status forEachBlock(const Volume& cells, const Box& within, Progress& progress,
                    const std::function<void(Int3 cell, std::size_t number)>& visit);

/// The distinct states among some cells of a build, after air, which is the first.
struct BuildPalette {
    std::vector<BlockState> states;
    /// By Build::numberOf.
    std::vector<int> indices;

    static BuildPalette of(const Build& build, const Volume& cells);
    /// Writes the states as Java Edition's list of names and properties.
    void write(nbt::Writer& out, std::string_view name) const;
};

/// The entities with their places counted from a cell.
std::vector<Entity> entitiesFrom(std::vector<Entity> entities, Int3 origin);

/// These fail for what is too large for a file that lists every cell.
Status checkCellsFit(double cells, double most = 1 << 28);
Status checkBoxFits(const Box& box);

Status writeGzipped(const WriteContext& context, ByteView file);

} // namespace tuff::minecraft
