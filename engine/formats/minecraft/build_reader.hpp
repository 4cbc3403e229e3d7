#pragma once

#include "engine/document/block_voxels.hpp"
#include "engine/formats/format.hpp"
#include "engine/formats/minecraft/layer_extras.hpp"
#include "engine/volume/volume_writer.hpp"

#include <set>

namespace tuff::minecraft {

inline constexpr Length blockSize{1'000'000};
/// In the boxes of one file together, air included.
inline constexpr double mostBoxCells = 1 << 30;
inline constexpr std::size_t mostPaletteEntries = 65'536;
inline constexpr std::size_t mostEntities = 100'000;
/// The document's attachment with the name, the author and the description that a file gave.
inline constexpr const char* descriptionAttachment = "minecraft-description";
inline constexpr std::array describedKeys{"Name", "Author", "Description"};

struct ReadOptions {
    enum class Detail { One, Four, Eight };
    Detail detail = Detail::One;
};

template <class Struct>
ParameterTable<Struct>& withDetail(ParameterTable<Struct>& table) {
    return table.add(&Struct::detail,
                     {.name = "detail",
                      .help = "With 4 or 8, stairs, fences and the like have their shapes, for a render or a "
                              "game. The voxels are then no blocks",
                      .choices = {"1", "4", "8"},
                      .label = "Voxels a block"});
}

/// The state in a palette of Java Edition: a compound with a name and properties, or a text.
Result<BlockState> stateOfEntry(const nbt::Tag& entry);

/// A layer while it is read.
struct BuildPart {
    std::string name = "Model";
    /// Empty for terrain, which has no box of its own.
    Box box;
    VolumeWriter blocks;
    VolumeWriter voids;
    std::optional<Int3> pastePoint;
    std::vector<Bytes> entities;
    Edition edition = Edition::Java;
    std::size_t blocksWithData = 0;
};

/// What the readers of Minecraft's files share: it gives blocks their voxels, and makes the document.
class BuildReader {
public:
    /// Stands for a structure void among the results of `voxelOf`. No block gets this value.
    static constexpr Voxel voidMark = Selection::mark;

    BuildReader(const ReadContext& readContext, const ReadOptions& options)
        : context(readContext), options_(options) {}

    /// Air gives no voxel, and a structure void `voidMark`.
    Result<Voxel> voxelOf(const BlockState& state);
    /// These remember what they have given.
    Result<Voxel> voxelOfEntry(const nbt::Tag& entry);
    Result<Voxel> voxelOfNumber(int id, int data);
    Result<std::vector<Voxel>> voxelsOfPalette(const nbt::Tag& list);

    /// Checks a box against the limits, and starts a part that has it. The size is not negative.
    Result<BuildPart> beginPart(Int3 low, Int3 size);
    /// Sets each cell of the part's box from `next`, with the first of `axes` fastest.
    Status fill(BuildPart& part, Int3 axes, const std::function<std::optional<Voxel>()>& next);
    static void place(BuildPart& part, Int3 cell, Voxel voxel);

    /// Gives the block in a cell the members of a block entity, apart from those that say where it is.
    void addBlockEntity(BuildPart& part, Int3 cell, const nbt::Tag& members, std::string_view id = {},
                        std::endian order = std::endian::big);
    /// `position` is in the part's grid.
    void addEntity(BuildPart& part, const nbt::Tag& members, Real3 position, std::string_view id = {});
    void describe(const nbt::Tag& metadata);

    /// Adds the part above the earlier ones.
    Status finishPart(BuildPart& part);
    /// With `toOrigin`, the low corner of the model goes to the origin.
    Result<Document> finish(int dataVersion, bool toOrigin = false);

    const ReadContext& context;
    /// Entities that could not be kept.
    std::size_t lostEntities = 0;

private:
    ReadOptions options_;
    Document document_;
    BlockVoxels voxels_{document_, context.warnings};
    std::unordered_map<std::uint32_t, std::string> states_;
    std::unordered_map<std::uint64_t, Voxel> byEntryHash_;
    std::unordered_map<int, Voxel> byNumber_;
    double boxCells_ = 0;
    std::size_t entities_ = 0;
};

/// A document whose blocks have their shapes, at `detail` voxels a side.
Result<Document> inDetail(const Document& blocks, int detail, Warnings& warnings, Progress& progress);

} // namespace tuff::minecraft
