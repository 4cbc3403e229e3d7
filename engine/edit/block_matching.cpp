#include "engine/edit/block_matching.hpp"

#include "engine/blocks/editions.hpp"
#include "engine/blocks/indexed_blocks.hpp"
#include "engine/blocks/turning.hpp"
#include "engine/core/oklab.hpp"
#include "engine/core/parallel.hpp"
#include "engine/core/text.hpp"
#include "engine/document/block_voxels.hpp"
#include "engine/volume/combine.hpp"
#include "engine/volume/measure.hpp"
#include "engine/volume/per_cell.hpp"

#include <glm/geometric.hpp>

namespace tuff {
namespace {

constexpr std::size_t mostOwnBlocks = 2048;
/// How much a mix of two blocks counts against itself for their distance, as the eye sees that as grain.
constexpr double grainWeight = 0.1;

enum class BlockLook { Opaque, Clear, Glowing, Water, Lava };

struct Candidate {
    BlockState state;
    Real3 lab{0};
    BlockLook look = BlockLook::Opaque;
    bool falls = false;
};

BlockLook lookOfKind(const BlockKind& kind) {
    switch (kind.material) {
    case BlockMaterial::Glass:
    case BlockMaterial::Ice:
        return BlockLook::Clear;
    case BlockMaterial::Lamp:
        return BlockLook::Glowing;
    case BlockMaterial::Water:
        return BlockLook::Water;
    case BlockMaterial::Lava:
        return BlockLook::Lava;
    default:
        return BlockLook::Opaque;
    }
}

/// The look of a palette entry where a liquid would run away.
BlockLook standingLookOf(const PaletteEntry& entry) {
    if (entry.surface.glowShare() >= 0.3F) {
        return BlockLook::Glowing;
    }
    return entry.surface.transparency >= 0.2F ? BlockLook::Clear : BlockLook::Opaque;
}

/// Splits at the commas that are not between a block's properties.
std::vector<std::string> splitBlockList(std::string_view list) {
    std::vector<std::string> names(1);
    bool inProperties = false;
    for (const char letter : list) {
        inProperties = letter == '[' || (inProperties && letter != ']');
        letter == ',' && !inProperties ? void(names.emplace_back()) : names.back().push_back(letter);
    }
    std::erase_if(names, [](const std::string& name) { return splitText(name, " \t\r\n").empty(); });
    return names;
}

std::vector<std::string> namesInSet(const BlockMatching& options) {
    using Set = BlockMatching::Set;
    if (options.blocks == Set::Own || !options.ownBlocks.empty()) {
        return splitBlockList(options.ownBlocks);
    }
    std::vector<std::string> names;
    for (const auto& [name, kind] : blockCatalogue()) {
        const bool isLiquid = name == "water" || name == "lava";
        const std::array member{kind.use != BlockKind::Use::None || isLiquid,
                                kind.use == BlockKind::Use::Survival || isLiquid, name.ends_with("_concrete"),
                                name.ends_with("_wool")};
        // Builds open in any version from 1.20 on.
        if (member[static_cast<int>(options.blocks)] && !kind.recent) {
            names.push_back(name);
        }
    }
    return names;
}

Result<std::vector<Candidate>> candidatesOf(const BlockMatching& options) {
    const std::vector<std::string> names = namesInSet(options);
    if (names.empty() || names.size() > mostOwnBlocks) {
        return failUsage("<own_blocks> must name 1 to {} blocks, such as stone, oak_planks",
                         groupDigits(mostOwnBlocks));
    }
    std::vector<Candidate> candidates;
    for (const std::string& name : names) {
        TUFF_TRY(state, chosenBlock(name));
        const BlockKind kind = kindOf(asJava(state));
        using enum BlockShape;
        if (std::ranges::count(std::array{Cube, Slab, Stairs, Fence, Wall, Pane, Liquid}, kind.shape) == 0) {
            return failUsage("{} cannot stand by itself; take it out of <own_blocks>", state.name);
        }
        candidates.push_back({state, toOklab(kind.colour), lookOfKind(kind), kind.falls});
    }
    if (std::ranges::all_of(candidates,
                            [](const Candidate& one) { return one.falls || one.look >= BlockLook::Water; })) {
        return failUsage("each of those blocks falls or flows; add one that does not to <own_blocks>");
    }
    return candidates;
}

/// Two candidates, and the share of the second in 65,536ths.
struct BlockMix {
    std::uint16_t first = 0;
    std::uint16_t second = 0;
    std::uint16_t share = 0;
};

/// What one voxel value becomes.
struct BlockChoice {
    BlockMix onFloor;
    BlockMix inAir;
    /// For a liquid that is held in on all sides.
    std::optional<std::uint16_t> pooled;
    /// A block that falls can lie on it.
    bool bears = true;
};

class BlockChooser {
public:
    BlockChooser(const std::vector<Candidate>& candidates, bool dither)
        : candidates_(candidates), dither_(dither) {}

    BlockChoice choose(Voxel voxel, const PaletteEntry& entry) const {
        const Real3 lab = toOklab(voxel.colour());
        const BlockLook look = standingLookOf(entry);
        BlockChoice choice{mix(lab, poolOf(look, true)), mix(lab, poolOf(look, false))};
        // The standard palette has a matte swatch named Water, which is a colour like any other.
        if (entry.isLiquid() && look != BlockLook::Opaque) {
            const auto liquid = std::ranges::find(
                candidates_, look == BlockLook::Glowing ? BlockLook::Lava : BlockLook::Water,
                &Candidate::look);
            choice.pooled = liquid == candidates_.end()
                                ? std::nullopt
                                : std::optional(static_cast<std::uint16_t>(liquid - candidates_.begin()));
            choice.bears = false;
        }
        return choice;
    }

private:
    /// Those of that look if the set has any, and otherwise the opaque ones, or else all that stand.
    std::vector<std::uint16_t> poolOf(BlockLook look, bool mayFall) const {
        std::vector<std::uint16_t> pool;
        for (const BlockLook wanted : {look, BlockLook::Opaque, BlockLook::Clear, BlockLook::Glowing}) {
            for (std::size_t i = 0; i < candidates_.size(); ++i) {
                if (candidates_[i].look == wanted && (mayFall || !candidates_[i].falls)) {
                    pool.push_back(static_cast<std::uint16_t>(i));
                }
            }
            if (!pool.empty()) {
                break;
            }
        }
        return pool;
    }

    BlockMix mix(Real3 lab, const std::vector<std::uint16_t>& pool) const {
        const std::uint16_t nearest = std::ranges::min(
            pool, {}, [&](std::uint16_t i) { return glm::distance(candidates_[i].lab, lab); });
        const Real3 miss = lab - candidates_[nearest].lab;
        BlockMix best{nearest, nearest};
        double least = glm::length(miss);
        for (const std::uint16_t other : dither_ ? std::span(pool) : std::span<const std::uint16_t>()) {
            const Real3 step = candidates_[other].lab - candidates_[nearest].lab;
            const double share = std::clamp(glm::dot(miss, step) / (glm::dot(step, step) + 1e-12), 0.0, 0.5);
            const double cost = glm::distance(miss, share * step) + grainWeight * glm::length(step);
            if (cost < least) {
                least = cost;
                best = {nearest, other, static_cast<std::uint16_t>(share * 65'536)};
            }
        }
        return best;
    }

    const std::vector<Candidate>& candidates_;
    bool dither_;
};

/// An even pattern on any face, from Roberts's R3 sequence.
std::uint16_t ditherThreshold(Int3 cell) {
    const glm::uvec3 own(cell);
    return static_cast<std::uint16_t>(own.x * 53'685U + own.y * 43'977U + own.z * 36'025U);
}

/// Gives each cell the index of its candidate.
struct BlockPlacer {
    const MatchingJob& job;
    const std::vector<Candidate>& candidates;
    std::unordered_map<std::uint32_t, BlockChoice> choices;

    bool bears(Int3 cell) const {
        const Voxel voxel = job.surroundings.at(cell);
        return voxel.solid() && choices.at(voxel.bits()).bears;
    }

    bool isPooled(Int3 cell, const AxisMap& toGrid) const {
        return std::ranges::all_of(directionNames, [&](std::string_view side) {
            return side == "up" ||
                   job.surroundings.at(cell + toGrid(stepOfDirection(side).value_or(Int3(0)))).solid();
        });
    }

    Voxel operator()(Int3 cell, Voxel voxel) const {
        const BlockChoice& choice = choices.at(voxel.bits());
        if (choice.pooled && job.toWorld && isPooled(cell, job.toWorld->inverse())) {
            return IndexedBlocks::voxelOf(*choice.pooled);
        }
        const auto pick = [&](const BlockMix& mix) {
            return ditherThreshold(cell) < mix.share ? mix.second : mix.first;
        };
        const std::uint16_t index = pick(choice.onFloor);
        const bool stays =
            !candidates[index].falls || (job.toWorld && bears(cell - job.toWorld->inverse()(unitStep(1))));
        return IndexedBlocks::voxelOf(stays ? index : pick(choice.inAir));
    }
};

} // namespace

Result<Volume> matchBlocks(Document& document, const MatchingJob& job, const BlockMatching& options,
                           Warnings& warnings, Progress& progress) {
    TUFF_TRY(candidates, candidatesOf(options));
    const Shared<Palette> palette = document.palette;
    const auto isMatched = [&](Voxel voxel) { return job.replacesBlocks || !palette->blocks.find(voxel); };
    TUFF_TRY(
        plain,
        mapVoxels(job.voxels, [&](Voxel voxel) { return isMatched(voxel) ? voxel : Voxel(); }, progress));
    if (plain.empty()) {
        return job.voxels;
    }

    const std::vector<Voxel> values = distinctVoxels(job.surroundings);
    std::vector<BlockChoice> choices(values.size());
    const BlockChooser chooser(candidates, options.dither);
    TUFF_CHECK(parallelFor("Matching blocks", values.size(), progress, [&](std::size_t i) {
        choices[i] = chooser.choose(values[i], palette->entries[values[i].material()]);
        if (const MinecraftBlock* block = palette->blocks.find(values[i])) {
            choices[i].bears =
                kindOf(asJava(BlockState::parse(block->state).value())).shape == BlockShape::Cube;
        }
    }));
    BlockPlacer placer{job, candidates};
    for (std::size_t i = 0; i < values.size(); ++i) {
        placer.choices.emplace(values[i].bits(), choices[i]);
    }
    TUFF_TRY(indices, mapCells(plain, std::cref(placer), progress));

    BlockVoxels voxels(document, warnings);
    std::vector<Voxel> chosen(candidates.size());
    for (const Voxel index : distinctVoxels(indices)) {
        const std::size_t own = IndexedBlocks::indexOf(index);
        chosen[own] = voxels.voxelOf(
            {turnedState(candidates[own].state, job.toWorld.value_or(AxisMap()).inverse()).text()});
    }
    TUFF_CHECK(voxels.finish());
    TUFF_TRY(
        blocks,
        mapVoxels(indices, [&](Voxel index) { return chosen[IndexedBlocks::indexOf(index)]; }, progress));
    return overlay(blocks, job.voxels, progress);
}

} // namespace tuff
