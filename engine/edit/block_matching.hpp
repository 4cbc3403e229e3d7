#pragma once

#include "engine/core/progress.hpp"
#include "engine/document/document.hpp"
#include "engine/parameters/forms.hpp"
#include "engine/parameters/parameter_table.hpp"

// Turns coloured voxels into Minecraft's blocks.
namespace tuff {

struct BlockMatching {
    enum class Set { All, Survival, Concrete, Wool, Own };

    Set blocks = Set::All;
    /// For Set::Own: blocks with commas between.
    std::string ownBlocks;
    bool dither = false;
};

template <class Struct>
ParameterTable<Struct>& withBlockMatching(ParameterTable<Struct>& table) {
    return table
        .add(&Struct::blocks,
             {.name = "blocks",
              .help = "The blocks that colours are matched to. Survival leaves out the rare ones",
              .choices = {"all", "survival", "concrete", "wool", "own"},
              .choiceLabels = {{"own", "Your own"}}})
        .add(&Struct::ownBlocks,
             {.name = "own_blocks",
              .help = "Your own set, with commas between, such as stone, oak_planks, sand",
              .label = "Names",
              .showsWhen = whileChosen("blocks", "own"),
              .droppedWhenHidden = true})
        .add(&Struct::dither,
             {.name = "dither", .help = "Mix two blocks for a colour that lies between them"});
}

struct MatchingJob {
    Volume voxels;
    /// The voxels that hold those up. It includes them.
    Volume surroundings;
    /// From their grid to the world's axes. Nothing for a grid that lies askew, where no block has a floor.
    std::optional<AxisMap> toWorld = AxisMap();
    /// Voxels that are blocks already are matched too.
    bool replacesBlocks = false;
};

/// Gives each voxel the block that is nearest in Oklab, among those of its material: glass, lamps or the
/// rest. A block that falls or flows goes only where it would stay. The blocks are added to the document's
/// table.
Result<Volume> matchBlocks(Document& document, const MatchingJob& job, const BlockMatching& options,
                           Warnings& warnings, Progress& progress);

} // namespace tuff
